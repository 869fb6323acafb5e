// The dialog in which a referee takes play back.

import { get } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { _ } from "../core/language.js";
import { field, select } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { reasonField, rule, tableLine, warning } from "./ruling-form.js";

/** @typedef {import("./ruling-form.js").Subject} Subject */
/** @typedef {{version: number, text: string, goesBackTo: number}} Line */

const PAGE = 200;
/** The slider may stand inside a move, whose first lines go too. */
const LINES_BEFORE = 30;

/**
 * One page of the log around the slider, or its last page: the lines that a rollback can cancel.
 * @param {Subject} subject
 * @returns {Promise<{lines: Line[], hasMore: boolean}>}
 */
async function readMoves({ match, at }) {
  // Moves that were made since `match` was read must fit on the page too.
  const start = at === null ? match.version - PAGE + LINES_BEFORE : at - LINES_BEFORE;
  const { edges, pageInfo } = await get(`matches/${match.id}/log`, { first: PAGE, after: start > 0 ? start : null });
  /** @type {Line[]} */
  const lines = edges.map((/** @type {{node: Line}} */ edge) => edge.node);
  return { lines: lines.filter((line) => Number.isInteger(line.goesBackTo)), hasMore: pageInfo.hasNextPage };
}

/**
 * @param {Line[]} lines
 * @param {number} step
 */
function linesAfter(lines, step) {
  const first = lines.find((line) => line.version > step);
  return first ? lines.filter((line) => line.goesBackTo >= first.goesBackTo) : [];
}

/** @param {Line} line */
const item = ({ version, text }) => h("li", { value: version }, text);

/**
 * Where there is no slider, the referee picks the first move that goes.
 * @param {Line[]} lines
 */
function stepField(lines) {
  const firsts = lines.filter((line, index) => line.goesBackTo !== lines[index - 1]?.goesBackTo).reverse();
  const choices = firsts.map(({ goesBackTo, version, text }) => [goesBackTo, `${version}. ${text}`]);
  /** @param {{currentTarget: any}} event */
  const onchange = ({ currentTarget: { form, value } }) =>
    patch(form.querySelector(".ruled-lines"), linesAfter(lines, Number(value)).map(item));
  return field(_("Go back to just before"), select("step", choices, firsts[0].goesBackTo, { onchange }), null);
}

/** @param {Subject} subject */
export async function rollBack(subject) {
  const { match, at } = subject;
  const { lines, hasMore } = await readMoves(subject);
  const going = linesAfter(lines, at ?? lines.at(-1)?.goesBackTo ?? 0);
  if (!going.length && !hasMore) throw new Error(_("There is no move to undo here. Set the slider to an earlier step."));
  const fields = [
    tableLine(subject),
    at === null && lines.length > 0 && stepField(lines),
    h("p", {}, _("These moves are undone, and the same cards come again:")),
    h("ol", { class: "ruled-lines", tabindex: 0, "aria-label": _("Moves that go") }, going.map(item)),
    hasMore && h("p", {}, _("So is every later move.")),
    match.result && warning(_("The match reopens, unrated, because its players may have seen every card.")),
    warning(_("This cannot be undone, and any move made before you confirm goes too.")),
    reasonField([_("A slip of the finger"), _("A lost connection"), _("The players agree")]),
  ];
  /** @param {Record<string, string>} values */
  const submit = ({ step, reason }) => rule(subject, "rollback", { toVersion: at ?? Number(step), reason });
  return ask(at === null ? _("Roll back") : _("Roll back to step {step}?", { step: at }), fields, _("Roll back"), submit);
}
