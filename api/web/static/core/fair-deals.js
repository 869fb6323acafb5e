// Lets the library finish fair deals on every page, for whoever is signed in.

import { notify } from "../ui/notice.js";
import { kifu } from "./api.js";
import { onSessionChange } from "./session.js";

/** Why this page can have no fair deal, if it cannot. */
export const noFairDeal = () => (crypto.subtle ? null : "A fair deal needs HTTPS, and this page came over plain HTTP.");

/** @type {Map<string, string>} By match id. */
const problems = new Map();

/**
 * Why this browser's part of a match's shuffle was held back, if it was.
 * @param {string} matchId
 */
export const shuffleProblem = (matchId) => problems.get(matchId);

/** @param {import("../kifu/index.js").Refusal} refusal */
function sentenceOf({ key, detail }) {
  switch (key) {
    case "no-receipt-for-table":
    case "unknown-key":
    case "not-a-fair-table":
    case "stale-view":
      return "This browser is holding back its part of the shuffle, because the host has not shown that the deal is fair. It keeps trying.";
    case "table-changed":
      return "This browser has stopped its part of the shuffle, because the host changed the table. The deal may not be fair.";
    case "cannot-keep-receipt":
      return "This browser cannot add its part of the shuffle while its storage is full or blocked.";
    case "too-late-to-reveal":
      return "This browser's part of the shuffle came too late.";
    default:
      return `This browser could not add its part of the shuffle. ${detail}`;
  }
}

export function startFairDeals() {
  kifu.onRevealProblem = (refusal, matchId) => {
    problems.set(matchId, sentenceOf(refusal));
    notify(sentenceOf(refusal));
    dispatchEvent(new Event("kifu:shuffle-problem"));
  };
  onSessionChange(() => {
    // The library would go on with the token that took the seat. What it has stored stays, for the next sign-in.
    kifu.stopFairDeals();
    problems.clear();
    kifu.resumeFairDeals();
  });
  kifu.resumeFairDeals();
}
