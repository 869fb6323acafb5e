// Lets the library finish fair deals on every page, for whoever is signed in.

import { notify } from "../ui/notice.js";
import { kifu } from "./api.js";
import { _ } from "./language.js";
import { problemText } from "./problems.js";
import { onSessionChange } from "./session.js";

/** Why this page can have no fair deal, if it cannot. */
export const noFairDeal = () => (crypto.subtle ? null : _("A fair deal needs HTTPS, and this page came over plain HTTP."));

/** @type {Map<string, string>} By match id. */
const problems = new Map();

/**
 * Why this browser's part of a match's shuffle was held back, if it was.
 * @param {string} matchId
 */
export const shuffleProblem = (matchId) => problems.get(matchId);

/** @param {import("../kifu/index.js").Refusal} refusal */
function sentenceOf(refusal) {
  switch (refusal.key) {
    case "no-receipt-for-table":
    case "unknown-key":
    case "not-a-fair-table":
    case "stale-view":
      return _("This browser is holding back its part of the shuffle, because the host has not shown that the deal is fair. It keeps trying.");
    case "table-changed":
      return _("This browser has stopped its part of the shuffle, because the host changed the table. The deal may not be fair.");
    case "cannot-keep-receipt":
      return _("This browser cannot add its part of the shuffle while its storage is full or blocked.");
    case "too-late-to-reveal":
      return _("This browser's part of the shuffle came too late.");
    default:
      return _("This browser could not add its part of the shuffle. {reason}", { reason: problemText(refusal) });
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
