// One player's tournament, round by round, in a dialog.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, quiet, row, table } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { figure, isolated, listed } from "../ui/words.js";
import { decimal, entrant, entrantsOf, roundName } from "./labels.js";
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
      reason && h("p", {}, _("Out of the tournament: {reason}", { reason: isolated(reason) })),
      played.length
        ? table([_("Round"), _("Against"), _("Result"), _("Points")], played.map(roundRow))
        : quiet(_("No round has been played yet.")),
      ranked &&
        quiet(
          _("Score share: {share}. Opponents’ strength: {strength}.", {
            share: decimal(scoreShare),
            strength: decimal(opponentStrength),
          }),
        ),
      h(
        "div",
        { class: "row" },
        button(_("Close"), close),
        h("a", { href: `#/player/${player.id}` }, _("See their profile")),
      ),
    );
  return dialog(player.name, content);
}
