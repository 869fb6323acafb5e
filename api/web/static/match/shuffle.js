// A fair deal before its start. To a player, revealing entropy is "adding your part of the shuffle".

import { kifu } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled, ngettext, pgettext } from "../core/language.js";
import { noFairDeal, shuffleProblem } from "../core/fair-deals.js";
import { button, panel, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { listed, moment, seatName, timeSpan } from "../ui/words.js";
import { countdown } from "./clocks.js";

/** @typedef {import("../kifu/types.js").Match} Match */

const WHAT_IT_IS = _("Every player's browser adds a secret part to the shuffle, so that not even this site's host can choose the cards.");
const ELSEWHERE = _("This browser does not have your part of the shuffle. If you took this seat in another browser, open this site there.");

/** The library drops a secret once it is sent, which is a moment before the page sees that. */
const seenHere = new Set();

/** @param {Match} match */
function hasOwnPart(match) {
  const hash = match.you && match.seats[match.you.seat].entropyHash;
  if (kifu.holdsEntropy(match)) seenHere.add(hash);
  return seenHere.has(hash);
}

/** @param {string} text */
const warning = (text) => h("p", { class: "warning", role: "alert" }, text);

/**
 * What a fair deal will ask of a player, while there are seats to fill.
 * @param {Match} match
 */
export function fairDealNote(match) {
  if (!match.fairDeal) return null;
  return h("div", { class: "fair-note" }, h("p", {}, h("b", {}, _("Fair deal.")), " ", WHAT_IT_IS), whatToDo(match));
}

/** @param {Match} match */
function whatToDo(match) {
  if (match.you && !hasOwnPart(match)) {
    return warning([ELSEWHERE, _("If not, leave before the table is full, and sit down again.")].join(" "));
  }
  const obstacle = noFairDeal();
  if (obstacle) return warning(obstacle);
  const within = _("Just have this site open in this browser within {time} of the table filling.", { time: timeSpan(match.revealSeconds ?? 0) });
  const otherwise = match.private ? _("Otherwise the match is called off.") : _("Otherwise the match is called off, and your profile says so.");
  return h("p", {}, within, " ", otherwise);
}

/** @param {any} table */
function ownPart(table) {
  const { match } = table;
  if (match.seats[match.you.seat].revealed) {
    return h("p", {}, _("Your part is in. You keep your seat if you close this page, and you cannot give it up now."));
  }
  const cost = match.private
    ? _("Leaving now calls the match off, and its record will say that you did not finish the shuffle.")
    : _("Leaving now calls the match off, and your profile will say that you did not finish the shuffle.");
  const leave = () => ask(_("Leave the table?"), h("p", {}, cost), _("Leave"), () => table.command("leave"));
  const problem = hasOwnPart(match) ? shuffleProblem(match.id) : ELSEWHERE;
  return [
    problem ? warning(problem) : h("p", {}, _("This browser is adding your part…")),
    h("p", {}, cost),
    button(_("Leave"), leave),
  ];
}

/**
 * A full table that waits for its players' parts.
 * @param {any} table
 */
export function shufflePanel(table) {
  /** @type {{match: Match}} */
  const { match } = table;
  const awaited = match.seats.filter((seat) => seat.revealed === false);
  const names = awaited.map(({ index }) => (index === match.you?.seat ? pgettext("one who is waited for", "you") : seatName(match, index)));
  return panel(_("The table is full"),
    quiet(WHAT_IT_IS),
    h("p", {}, filled(_("Waiting for {names} until {time}"), { names: h("b", {}, listed(names)), time: moment(match.revealBy ?? "") }), " ", countdown(match.revealBy ?? "", table)),
    h("p", {}, _("The game starts once every part is in. If one is still missing then, the match is called off.")),
    match.you && ownPart(table));
}

/**
 * Who kept a fair deal from starting.
 * @param {{match: Match, missedReveals: number[]}} table
 */
export function missedShuffle({ match, missedReveals }) {
  const names = missedReveals.map((seat) => seatName(match, seat));
  const text = ngettext("{names} did not take part in the shuffle, so no cards were dealt.", "{names} did not take part in the shuffle, so no cards were dealt.", names.length, { names: listed(names) });
  return names.length > 0 && h("p", {}, text);
}
