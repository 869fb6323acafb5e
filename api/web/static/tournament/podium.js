// The first three places of a finished tournament.

import { h } from "../core/dom.js";
import { _, ngettext, pgettext } from "../core/language.js";
import { explained } from "../ui/explain.js";
import { figure, isolated, ordinal } from "../ui/words.js";
import { decimal, nameOf } from "./labels.js";

/** @import {Standing, Tournament} from "./types.js" */

const PLACES = [1, 2, 3];
const MOST_NAMES = 4;
const MOST_DIGITS = 9;

/**
 * Two values that differ, with enough digits to show it.
 * @type {(one: number, other: number) => {one: string, other: string}}
 */
function apart(one, other) {
  const digits = [2, 3, 4, 5].find((each) => decimal(one, each) !== decimal(other, each)) ?? MOST_DIGITS;
  return { one: decimal(one, digits), other: decimal(other, digits) };
}

/**
 * Names the tie-break that put a player above the next, if their points are level.
 * @param {Standing} above
 * @param {Standing} [below]
 */
function tieBreak(above, below) {
  if (below?.points !== above.points) return null;
  const name = isolated(below.player.name);
  if (above.scoreShare !== below.scoreShare) {
    const why = _("Level on points with {name}. Score share is the first tie-break: {one} against {other}.", {
      name,
      ...apart(above.scoreShare, below.scoreShare),
    });
    return h("small", explained(why), _("Ahead on score share"));
  }
  const why = _(
    "Level with {name} on points and score share. Opponents’ strength is the second tie-break: {one} against {other}.",
    { name, ...apart(above.opponentStrength, below.opponentStrength) },
  );
  return h("small", explained(why), _("Ahead on opponents’ strength"));
}

/**
 * @param {Standing[]} sharing
 * @param {boolean} showsPoints
 * @param {unknown} note
 */
function step(sharing, showsPoints, note) {
  const { rank, points } = sharing[0];
  const named = sharing.length > MOST_NAMES ? sharing.slice(0, MOST_NAMES - 1) : sharing;
  return h(
    "li",
    { class: `podium-step medal-${rank}` },
    h(
      "div",
      { class: "podium-names" },
      named.map(nameOf),
      named.length < sharing.length && h("span", {}, _("and {count} more", { count: sharing.length - named.length })),
      note,
    ),
    h(
      "div",
      { class: "podium-block" },
      h("b", {}, ordinal(rank)),
      sharing.length > 1 &&
        h("span", explained(_("Neither the points nor a tie-break can part them.")), pgettext("a place", "Shared")),
      showsPoints && h("span", {}, ngettext("{count} point", "{count} points", points, { count: figure(points) })),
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
  const finalists = rounds.flatMap(({ final, tables }) => (final ? tables.flatMap(({ playerIds }) => playerIds) : []));
  /** @param {Standing} standing */
  const noteOn = (standing) =>
    format !== "KNOCKOUT" &&
    !finalists.includes(standing.player.id) &&
    tieBreak(
      standing,
      placed.find(({ rank }) => rank > standing.rank),
    );
  return h(
    "section",
    { class: "podium", "aria-label": _("Podium") },
    h(
      "ol",
      {},
      steps.map((sharing) => step(sharing, showsPoints, noteOn(sharing[0]))),
    ),
  );
}
