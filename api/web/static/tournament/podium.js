// The first three places of a finished tournament.

import { h } from "../core/dom.js";
import { figure } from "../ui/words.js";
import { nameOf, ordinal } from "./labels.js";

/** @import {Standing, Tournament} from "./types.js" */

const PLACES = [1, 2, 3];
const MOST_NAMES = 4;

/**
 * @param {Standing[]} sharing
 * @param {boolean} showsPoints
 */
function step(sharing, showsPoints) {
  const { rank, points } = sharing[0];
  const named = sharing.length > MOST_NAMES ? sharing.slice(0, MOST_NAMES - 1) : sharing;
  return h(
    "li",
    { class: `podium-step medal-${rank}` },
    h(
      "div",
      { class: "podium-names" },
      named.map(nameOf),
      named.length < sharing.length && h("span", {}, `and ${sharing.length - named.length} more`),
    ),
    h(
      "div",
      { class: "podium-block" },
      h("b", {}, ordinal(rank)),
      sharing.length > 1 && h("span", {}, "Shared"),
      showsPoints && h("span", {}, points === 1 ? "1 point" : `${figure(points)} points`),
    ),
  );
}

/**
 * Null before the end, and where nobody has a place. Two who share first place leave no second.
 * @param {Tournament} tournament
 */
export function podium({ status, standings, format, rounds }) {
  if (status !== "FINISHED") return null;
  const placed = standings.filter((standing) => standing.ranked && standing.status !== "DISQUALIFIED");
  const steps = PLACES.map((place) => placed.filter(({ rank }) => rank === place)).filter((step) => step.length);
  if (!steps.length) return null;
  // Where a final decided the places, points would seem to contradict them.
  const showsPoints = format !== "KNOCKOUT" && !rounds.at(-1)?.final;
  return h(
    "section",
    { class: "podium", "aria-label": "Podium" },
    h(
      "ol",
      {},
      steps.map((sharing) => step(sharing, showsPoints)),
    ),
  );
}
