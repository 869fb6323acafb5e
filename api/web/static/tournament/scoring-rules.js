// How a tournament's places come about, in words.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { quiet } from "../ui/controls.js";
import { figure, ordinal } from "../ui/words.js";
import { fact } from "./labels.js";

/** @import {Tournament} from "./types.js" */

const FINAL_TABLE = _(
  "The final table decides the top places, and adds no points. So a finalist may stand above one with more points.",
);
const LEAVER = _("Games against a player who misses over half of the round robin count alike for every opponent.");

/**
 * Why the order or the points are not what the games alone would suggest, where that is so.
 * @param {Tournament} tournament
 */
export function standingsNote({ format, rounds, standings }) {
  if (format === "SWISS" && rounds.at(-1)?.final) return quiet(FINAL_TABLE);
  return standings.some(({ annulled }) => annulled) && quiet(LEAVER);
}

/**
 * The scale of each size of table that this tournament can have, the full one first.
 * @param {Tournament} tournament
 */
function scales({ points, tableSize, byePoints }) {
  const lines = points
    .filter((scale) => scale.length <= tableSize)
    .toReversed()
    .map((scale) => {
      const prizes = scale.map((prize, place) =>
        _("{place}: {points}", { place: ordinal(place + 1), points: figure(prize) }),
      );
      return fact(_("Table of {count}", { count: scale.length }), prizes.join(" · "));
    });
  return h("dl", { class: "event-facts" }, lines, fact(_("Bye"), figure(byePoints)));
}

/** @param {Tournament} tournament */
function tieBreaks({ format, duplicate }) {
  const share = duplicate
    ? _("Score share (Share): a player’s score over the mean of the same seat at all tables, averaged. 1 is even.")
    : _("Score share (Share): a player’s score over the mean score at their table, averaged. 1 is even.");
  const lead =
    format === "KNOCKOUT"
      ? _("Whoever gets further stands higher. Then come the finish in that round, the points, and these:")
      : _("Ties on points are broken by these, in order:");
  const strength = _("Opponents’ strength (Opp.): the points a round that a player’s opponents earned, on average.");
  return [h("p", {}, lead), h("ol", {}, h("li", {}, share), h("li", {}, strength))];
}

/** @param {Tournament} tournament */
export function scoringRules(tournament) {
  const { duplicate, finalTable, format } = tournament;
  const sharing = duplicate
    ? _(
        "Every table gets the same deal. A score is ranked against the same seat at the other tables, and the scale is stretched over those places.",
      )
    : _("Players who share a place split its points.");
  return h(
    "div",
    { class: "scoring-rules" },
    h("h3", {}, _("Points by place")),
    scales(tournament),
    h("p", {}, sharing),
    h("h3", {}, _("Tie-breaks")),
    tieBreaks(tournament),
    format === "KNOCKOUT" && h("p", {}, _("A tie at a table goes to whoever entered first.")),
    finalTable &&
      h(
        "p",
        {},
        _("The top {count} then play a final table, where a tie goes to whoever stood higher.", { count: finalTable }),
      ),
  );
}
