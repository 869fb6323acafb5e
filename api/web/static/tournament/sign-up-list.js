// The dialog that enters the players of a sign-up list: paste or choose it, check the preview, confirm.

import { h, patch } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { button, field, form, input, PRIMARY, submitButton } from "../ui/controls.js";
import { cancelButton, dialog } from "../ui/dialog.js";
import { Draft } from "./sign-up-list-draft.js";
import { readingSettings } from "./sign-up-list-reading.js";
import { rowList } from "./sign-up-list-rows.js";

/** @typedef {import("./sign-up-list-draft.js").Source} Source */
/** @typedef {(entered?: boolean) => void} Close */

// Enough of a file for the server to say that it is too large, and little enough to fit a request.
const MOST_BYTES_SENT = 750_000;

/**
 * The server decodes the file, since it knows more encodings than a guess here would.
 * @type {(file: File) => Promise<string>}
 */
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(_("That file cannot be read.")));
    reader.readAsDataURL(file.slice(0, MOST_BYTES_SENT));
  });

/**
 * A chosen file is previewed at once.
 * @param {(source: Source) => Promise<void>} preview
 * @param {Close} close
 */
function sourceForm(preview, close) {
  /** @type {File | undefined} */
  let chosen;
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    chosen = target.files?.[0];
    // So that the same file can be chosen again once it is mended.
    target.value = "";
    if (chosen) target.form?.requestSubmit();
  };
  const submit = async (/** @type {{pasted: string}} */ { pasted }) => {
    const file = chosen;
    chosen = undefined;
    if (!file && !pasted.trim()) throw new Error(_("Paste some names, or choose a file."));
    if (file && !file.size) throw new Error(_("That file is empty."));
    await preview(file ? { csvBase64: await base64Of(file) } : { pasted });
  };
  const box = h("textarea", { name: "pasted", rows: 8, spellcheck: "false", autocapitalize: "words" });
  const picker = input("file", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.ods", onchange });
  const fields = [
    field(
      _("Paste names or rows"),
      box,
      _("One player to a line. Rows copied from a spreadsheet may have other columns."),
    ),
    field(_("Or choose a file"), picker, _("CSV, Excel (xlsx) or OpenDocument (ods). Only the names are kept.")),
  ];
  return form(submit, fields, [submitButton(_("Preview")), cancelButton(close)]);
}

/** @param {Draft} draft */
function tally({ preview: { rows, questions }, entering }) {
  if (questions.length) return _("Answer the question above first.");
  const known = rows.filter(({ outcome }) => outcome === "ALREADY_INVITED").length;
  const leftOut = rows.length - entering.length - known;
  const counts = [
    _("To enter: {count}", { count: entering.length }),
    known && _("Already invited: {count}", { count: known }),
    leftOut && _("Left out: {count}", { count: leftOut }),
  ];
  return counts.filter(Boolean).join(" · ");
}

/**
 * @param {Draft} draft
 * @param {() => void} goBack
 * @param {Close} close
 */
function footer(draft, goBack, close) {
  const { questions, cannotEnter } = draft.preview;
  const count = draft.entering.length;
  const disabled = !draft.isCurrent || questions.length > 0 || Boolean(cannotEnter) || count === 0;
  const enter = async () => {
    if (await draft.enter()) close(true);
  };
  return h(
    "footer",
    {},
    h("p", { class: "problem", role: "alert" }, draft.problem || cannotEnter),
    h("p", { role: "status" }, tally(draft)),
    h(
      "div",
      { class: "row" },
      button(ngettext("Enter {count} player", "Enter {count} players", count), enter, {
        ...PRIMARY,
        disabled,
        "data-key": "enter",
      }),
      button(_("Back"), goBack),
      cancelButton(close),
    ),
  );
}

/**
 * A control that someone has touched no longer follows its attributes, but the server may overrule a change.
 * @param {Element} root
 */
function resetControls(root) {
  for (const box of root.querySelectorAll("input")) box.checked = box.defaultChecked;
  for (const option of root.querySelectorAll("option")) if (option.defaultSelected) option.selected = true;
}

/**
 * Resolves true if anyone was entered.
 * @param {{id: string}} tournament
 * @returns {Promise<boolean>}
 */
export async function importPlayers(tournament) {
  /** @type {{draft: Draft, rows: () => unknown} | null} */
  let step = null;
  /** @type {() => unknown[]} */
  let sketch = () => [];

  function redraw() {
    if (!root) return;
    patch(root, sketch());
    if (step?.draft.isCurrent) resetControls(root);
  }

  /** @param {Source} source */
  async function preview(source) {
    const draft = await Draft.open(tournament.id, source, redraw);
    step = { draft, rows: rowList(draft, redraw) };
    redraw();
    root?.querySelector("section")?.focus();
  }

  function goBack() {
    step = null;
    redraw();
    root?.querySelector("textarea")?.focus();
  }

  const answer = dialog(_("Add players from a list"), (/** @type {Close} */ close) => {
    // It stays in the page while the preview shows, so that going back finds what was pasted.
    const source = sourceForm(preview, close);
    sketch = () => [
      h("div", { hidden: Boolean(step) }, source),
      step &&
        h(
          "section",
          {
            class: "sign-up-preview",
            "aria-label": _("Preview"),
            "aria-busy": String(!step.draft.isCurrent),
            tabindex: -1,
          },
          h("div", { class: "sign-up-body" }, readingSettings(step.draft), step.rows()),
          footer(step.draft, goBack, close),
        ),
    ];
    return h("div", { class: "sign-up-list" }, sketch());
  });
  const root = document.querySelector("dialog:last-of-type .sign-up-list");
  return Boolean(await answer);
}
