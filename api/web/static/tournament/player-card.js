// One player's tournament, round by round, in a dialog.

import { h } from "../core/dom.js";
import { button, quiet, row, table } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { figure, isolated, listed } from "../ui/words.js";
import { entrant, entrantsOf, roundName } from "./labels.js";
import { resultText } from "./round-marks.js";

/** @import {RoundRecord, Standing, Tournament} from "./types.js" */

/**
 * @param {Standing} standing
 * @param {Tournament} tournament
 */
export function showPlayerCard({ player, rounds, reason, ranked, scoreShare, opponentStrength }, tournament) {
  const entrants = entrantsOf(tournament);

  /** @param {RoundRecord} record */
  function roundRow(record) {
    const round = tournament.rounds[record.round - 1];
    const seated = record.table ? round.tables[record.table - 1] : null;
    const rivals = seated?.playerIds.filter((id) => id !== player.id).map((id) => entrant(entrants, id).player.name);
    return row([
      seated ? h("a", { href: `#/match/${seated.matchId}` }, roundName(round)) : roundName(round),
      rivals && listed(rivals.map(isolated)),
      resultText(record, tournament),
      figure(record.points ?? 0),
    ]);
  }

  const played = rounds.filter(({ attendance }) => attendance !== "ELIMINATED");
  /** @param {() => void} close */
  const content = (close) =>
    h(
      "div",
      { class: "player-card" },
      reason && h("p", {}, "Out of the tournament: ", h("bdi", {}, reason)),
      played.length
        ? table(["Round", "Against", "Result", "Points"], played.map(roundRow))
        : quiet("No round has been played yet."),
      ranked && quiet(`Score share: ${scoreShare.toFixed(2)}. Opponents’ strength: ${opponentStrength.toFixed(2)}.`),
      h(
        "div",
        { class: "row" },
        button("Close", close),
        h("a", { href: `#/player/${player.id}` }, "See their profile"),
      ),
    );
  return dialog(player.name, content);
}
