// A fair deal before its start. To a player, revealing entropy is "adding your part of the shuffle".

import { kifu } from "../core/api.js";
import { h } from "../core/dom.js";
import { noFairDeal, shuffleProblem } from "../core/fair-deals.js";
import { button, panel, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { listed, moment, seatName, timeSpan } from "../ui/words.js";
import { countdown } from "./seats.js";

/** @typedef {import("../kifu/types.js").Match} Match */

const WHAT_IT_IS = "Every player's browser adds a secret part to the shuffle, so that not even this site's host can choose the cards.";
const ELSEWHERE = "This browser does not have your part of the shuffle. If you took this seat in another browser, open this site there.";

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
  return h("div", { class: "fair-note" }, h("p", {}, h("b", {}, "Fair deal. "), WHAT_IT_IS), whatToDo(match));
}

/** @param {Match} match */
function whatToDo(match) {
  if (match.you && !hasOwnPart(match)) {
    return warning(`${ELSEWHERE} If not, leave before the table is full, and sit down again.`);
  }
  const obstacle = noFairDeal();
  if (obstacle) return warning(obstacle);
  const within = `within ${timeSpan(match.revealSeconds)} of the table filling`;
  const otherwise = `Otherwise the match is called off${match.private ? "" : ", and your profile says so"}.`;
  return h("p", {}, `Just have this site open in this browser ${within}. ${otherwise}`);
}

/** @param {any} table */
function ownPart(table) {
  const { match } = table;
  if (match.seats[match.you.seat].revealed) {
    return h("p", {}, "Your part is in. You keep your seat if you close this page, and you cannot give it up now.");
  }
  const cost = `Leaving now calls the match off, and ${match.private ? "its record" : "your profile"} will say that you did not finish the shuffle.`;
  const leave = () => ask("Leave the table?", h("p", {}, cost), "Leave", () => table.command("leave"));
  const problem = hasOwnPart(match) ? shuffleProblem(match.id) : ELSEWHERE;
  return [
    problem ? warning(problem) : h("p", {}, "This browser is adding your part…"),
    h("p", {}, cost),
    button("Leave", leave),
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
  const names = awaited.map(({ index }) => (index === match.you?.seat ? "you" : seatName(match, index)));
  return panel("The table is full",
    quiet(WHAT_IT_IS),
    h("p", {}, h("b", {}, `Waiting for ${listed(names)}`), ` until ${moment(match.revealBy)} `, countdown(match.revealBy, table)),
    h("p", {}, "The game starts once every part is in. If one is still missing then, the match is called off."),
    match.you && ownPart(table));
}

/**
 * Who kept a fair deal from starting.
 * @param {{match: Match, missedReveals: number[]}} table
 */
export function missedShuffle({ match, missedReveals }) {
  const names = missedReveals.map((seat) => seatName(match, seat));
  return names.length > 0 && h("p", {}, `${listed(names)} did not take part in the shuffle, so no cards were dealt.`);
}
