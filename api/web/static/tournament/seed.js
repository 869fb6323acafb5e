// What fixes a tournament's deals: the commitment, the organiser's entropy and, at the end, the seed.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { panel, quiet } from "../ui/controls.js";
import { fact } from "./labels.js";

/** @import {Tournament} from "./types.js" */

/**
 * All that the organiser has added, newest first, so that a projector shows the last throw at once.
 * @param {Tournament} tournament
 */
function entropyList({ entropy, rounds }) {
  const given = [
    { when: _("At the start:"), text: entropy },
    ...rounds.map((round) => ({ when: _("Round {round}:", { round: round.number }), text: round.entropy })),
  ].filter(({ text }) => text);
  if (!given.length) return null;
  const items = given.reverse().map(({ when, text }) => h("li", {}, h("small", {}, when), " ", h("bdi", {}, text)));
  // The key makes a new list for a new throw, which starts at its first page.
  return h("ul", { class: "turns", "data-key": given.length }, items);
}

/**
 * In groups, so that a room can read it. The gaps are not spaces, so a copy is the plain hex.
 * @param {string | null | undefined} hex
 */
const grouped = (hex) =>
  hex &&
  h(
    "code",
    {},
    hex.match(/.{1,8}/g)?.map((group) => h("span", {}, group)),
  );

/** @param {Tournament} tournament */
function facts(tournament) {
  const { commitment, seed } = tournament;
  return h(
    "dl",
    { class: "seed-facts" },
    fact(_("Commitment"), grouped(commitment)),
    fact(_("Seed"), grouped(seed)),
    fact(_("Entropy"), entropyList(tournament)),
  );
}

/**
 * Nothing, for a tournament from before commitments.
 * @param {Tournament} tournament
 */
export function seedPanel(tournament) {
  if (!tournament.commitment) return null;
  const meaning = tournament.seed
    ? _(
        "The deals follow from this seed, and from any entropy that the organiser added. The commitment is the seed's hash. To check them and the standings, give the archive to kifu verify.",
      )
    : _(
        "The deals follow from one secret seed, and from any entropy that the organiser adds. The commitment is the seed's hash. Keep a copy of it: the seed is shown at the end, and must match.",
      );
  return panel(_("Deals"), quiet(meaning), facts(tournament));
}

/**
 * The same for the projector, which has no room for the explanation.
 * @param {Tournament} tournament
 */
export const seedStrip = (tournament) =>
  tournament.commitment && h("section", { "aria-label": _("Deals") }, facts(tournament));
