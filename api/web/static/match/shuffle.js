// A fair deal before its start. To a player, revealing entropy is "adding your part of the shuffle".

import { kifu } from "../core/api.js";
import { h } from "../core/dom.js";
import { shuffleProblem } from "../core/fair-deals.js";
import { button, panel, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { listed, moment, seatName, timeSpan } from "../ui/words.js";
import { countdown } from "./seats.js";

/** @typedef {import("../kifu/types.js").Match} Match */

const WHAT_IT_IS = "Every player's browser adds a secret part to the shuffle, so that not even the host can choose the cards.";
const ELSEWHERE = "You took this seat in another browser, and only that one has your part of the shuffle.";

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
  const within = `within ${timeSpan(match.revealSeconds)} of the table filling`;
  const otherwise = "Otherwise the match is called off, and your profile may say so.";
  return h("div", { class: "fair-note" },
    h("p", {}, h("b", {}, "Fair deal. "), WHAT_IT_IS),
    match.you && !hasOwnPart(match)
      ? warning(`${ELSEWHERE} Open this site there ${within}. ${otherwise}`)
      : h("p", {}, `It does that by itself, if you have any page of this site open in this browser ${within}. ${otherwise}`),
    match.you && h("p", {}, "Until the table is full, leaving does not count against you."));
}

/** @param {any} table */
function ownPart(table) {
  const { match } = table;
  if (match.seats[match.you.seat].revealed) {
    return h("p", {}, "Your part is in. You keep your seat if you close this page, and you cannot give it up now.");
  }
  const cost = "Leaving now calls the match off, and your profile will say that you did not finish the shuffle.";
  const leave = () => ask("Leave the table?", h("p", {}, cost), "Leave", () => table.command("leave"));
  const problem = hasOwnPart(match) ? shuffleProblem(match.id) : `${ELSEWHERE} Open this site there, and it finishes by itself.`;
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
