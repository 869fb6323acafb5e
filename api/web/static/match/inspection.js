// A referee's look at every seat's secrets.

import { get } from "../core/api.js";
import { create, h, patch } from "../core/dom.js";
import { _ } from "../core/language.js";
import { drawingOf } from "../games/index.js";
import { button, panel, quiet } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { reasonField, rule, tableLine, warning } from "./ruling-form.js";

/** @typedef {import("./ruling-form.js").Subject} Subject */
/** @typedef {{version: number, text: string}} Line */

/**
 * The events that read differently with the secrets open, newest first.
 * @param {string} matchId
 * @param {Line[]} events
 */
async function secretsAmong(matchId, events) {
  /** @type {{events: Line[]}} */
  const open = await get(`matches/${matchId}/events`, { after: events[0].version - 1, limit: events.length });
  return events.filter((event, index) => event.text !== open.events[index]?.text).reverse();
}

/**
 * Draws the game as its own page does, with no move to make.
 * @param {Element} root
 * @param {any} match
 */
function showBoard(root, match) {
  /** @type {unknown[]} */
  let around = [];
  const scene = {
    match,
    view: match.view,
    seat: null,
    moves: [],
    proposed: null,
    recent: [],
    narrow: innerWidth <= 700,
    picked: {},
    kept: {},
    redraw,
    /** @param {import("./bar.js").Parts} parts */
    bar({ lead, prompt, notes, buttons } = {}) {
      around.unshift(h("div", { class: "row" }, lead, h("div", {}, h("div", {}, prompt), h("small", {}, notes)), buttons));
    },
    /** @type {(key: string, label: string, content: unknown) => void} */
    drawer(_key, label, content) {
      around.push(panel(label, typeof content === "function" ? content() : content));
    },
    openDrawer() {},
    play() {},
  };
  function redraw() {
    around = [];
    const board = drawingOf(match.game).draw(scene);
    patch(root, [h("div", { class: "stage", tabindex: 0 }, board), around]);
  }
  redraw();
}

/**
 * @param {Subject} subject
 * @param {{match: any, events: Line[]}} inspection
 */
async function showSecrets(subject, { match, events }) {
  // The look is already logged, so a failed read must not cost the referee what it showed.
  const secrets = await secretsAmong(match.id, events).catch(() => events.toReversed());
  const lines = secrets.map(({ version, text }) => h("li", { value: version }, text));
  const closed = dialog(_("Secrets at step {step}", { step: match.version }), (/** @type {() => void} */ close) => [
    button(_("Close"), close, { class: "inspection" }),
    tableLine(subject),
    h("h3", {}, _("What the log hides from spectators")),
    lines.length ? h("ol", { class: "ruled-lines", tabindex: 0, "aria-label": _("Secrets") }, lines) : quiet(_("Nothing so far.")),
  ]);
  if (match.view) {
    const board = create(h("div", { class: "play", "data-game": match.game }));
    document.querySelector("dialog:has(.inspection)")?.append(board);
    showBoard(board, match);
  }
  await closed;
}

/** @param {Subject} subject */
export async function inspect(subject) {
  const { at } = subject;
  const fields = [
    tableLine(subject),
    h("p", {}, _("You will see every hand and every sealed move, but not the order of the decks.")),
    warning(_("The look is logged for good, with your name and reason, where the players can read it.")),
    reasonField([_("A dispute"), _("A check for fair play"), _("A player asked")]),
  ];
  /** @param {{reason: string}} values */
  const submit = ({ reason }) => rule(subject, "inspect", { reason, at });
  const inspection = await ask(at === null ? _("Inspect the game?") : _("Inspect step {step}?", { step: at }), fields, _("Inspect"), submit);
  if (!inspection) return;
  dispatchEvent(new Event("kifu:inspected"));
  await showSecrets(subject, inspection);
}
