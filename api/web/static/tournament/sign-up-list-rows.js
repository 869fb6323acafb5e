// The rows of a sign-up list's preview, to tick, untick and correct.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, field, input, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";

/** @typedef {import("./sign-up-list-draft.js").Draft} Draft */
/** @typedef {import("./sign-up-list-draft.js").Row} Row */

const SHORT_LIST = 12;
const ROWS_AT_ONCE = 100;

/** @type {(text: string) => string} */
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @type {(draft: Draft, row: Row) => Promise<void>} */
async function correct(draft, row) {
  const box = field(_("Name"), input("name", { value: row.name, required: true, dir: "auto" }), _("Everyone sees it."));
  const typed = await ask(
    _("Correct line {line}", { line: row.line }),
    box,
    _("Use this name"),
    (/** @type {object} */ values) => values,
  );
  if (typed) draft.correct(row, typed.name);
}

/** @type {(draft: Draft, row: Row) => unknown} */
function rowItem(draft, row) {
  const checked = draft.isTicked(row);
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => draft.tick(row, target.checked);
  const isKnown = row.outcome === "ALREADY_INVITED";
  return h(
    "li",
    { class: classes(!checked && "left-out", isKnown && "known", row.unsure && "unsure"), "data-key": row.line },
    h(
      "label",
      {},
      h("input", { type: "checkbox", checked, disabled: !row.canKeep, onchange }),
      h("small", { "aria-hidden": "true" }, row.line),
      row.name ? h("bdi", {}, row.name) : h("i", {}, _("No name")),
    ),
    button(_("Edit"), () => correct(draft, row), { "aria-label": _("Edit line {line}", { line: row.line }) }),
    row.warnings.map(({ text }) => h("p", {}, text)),
  );
}

/**
 * Gives a function that sketches the rows. A long list opens on the rows that are unsure or left out, if it has any.
 * @param {Draft} draft
 * @param {() => void} redraw
 */
export function rowList(draft, redraw) {
  const { rows: first } = draft.preview;
  let onlyWarnings = first.length > SHORT_LIST && first.some(({ outcome }) => outcome === "LEFT_OUT");
  let search = "";
  let most = ROWS_AT_ONCE;

  /** @type {(label: string, wanted: boolean, pressed: boolean) => unknown} */
  function filter(label, wanted, pressed) {
    const choose = () => {
      onlyWarnings = wanted;
      most = ROWS_AT_ONCE;
      redraw();
    };
    return button(label, choose, { "aria-pressed": String(pressed), "data-key": String(wanted) });
  }

  function oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
    search = searchable(target.value);
    redraw();
  }

  function showMore() {
    most += 5 * ROWS_AT_ONCE;
    redraw();
  }

  return () => {
    const { rows } = draft.preview;
    // A list that is sent again would bury its few real warnings under those who are already invited.
    const warned = rows.filter(
      (row) => (row.warnings.length && row.outcome !== "ALREADY_INVITED") || draft.isCorrected(row),
    );
    const isLong = rows.length > SHORT_LIST;
    const isFiltered = isLong && onlyWarnings && warned.length > 0 && !search;
    const found = isLong && search ? rows.filter(({ name }) => searchable(name).includes(search)) : rows;
    const shown = isFiltered ? warned : found;
    return [
      isLong &&
        h(
          "div",
          { class: "row sign-up-filters" },
          warned.length > 0 && filter(_("Warnings ({count})", { count: warned.length }), true, isFiltered),
          warned.length > 0 && filter(_("All ({count})", { count: rows.length }), false, !isFiltered),
          input("search", { type: "search", placeholder: _("Find a name"), "aria-label": _("Find a name"), oninput }),
        ),
      h(
        "ul",
        { class: "sign-up-rows", "aria-label": _("Rows") },
        shown.slice(0, most).map((row) => rowItem(draft, row)),
      ),
      !shown.length && quiet(_("No name on the list matches.")),
      shown.length > most &&
        button(_("Show more ({count} to go)", { count: shown.length - most }), showMore, { "data-key": "more" }),
    ];
  };
}
