// The words and small marks that a tournament's boards share.

import { h } from "../core/dom.js";
import { _, locale, ngettext, pgettext } from "../core/language.js";
import { session } from "../core/session.js";
import { tag } from "../ui/controls.js";
import { clockRule } from "../ui/words.js";

/** @import {Entrants, Round, Standing, Tournament} from "./types.js" */

const LONG_NAME = 26;

export const FORMAT_NAMES = { SWISS: _("Swiss"), ROUND_ROBIN: _("Round robin"), KNOCKOUT: _("Knockout") };

/**
 * A tie-break's value.
 * @param {number} value
 */
export const decimal = (value, digits = 2) =>
  value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} count */
export const playerCount = (count) => ngettext("{count} player", "{count} players", count);

/** @param {number} table */
export const tableLabel = (table) => _("Table {table}", { table });

/** @param {{number: number, final: boolean}} round */
export const roundName = ({ number, final }) =>
  final ? pgettext("a round", "Final") : _("Round {round}", { round: number });

/** @type {(label: string, value: unknown) => unknown} */
export const fact = (label, value) => value && [h("dt", {}, label), h("dd", {}, value)];

/** @param {string} playerId */
export const isMe = (playerId) => playerId === session()?.id;

/**
 * A name that wraps, and is never cut short.
 * @param {Standing} standing
 */
export const nameOf = ({ player }) =>
  h("bdi", { class: player.name.length > LONG_NAME ? "entrant long" : "entrant" }, player.name);

/** @type {(tournament: Tournament) => Entrants} */
export const entrantsOf = ({ standings }) => new Map(standings.map((standing) => [standing.player.id, standing]));

/** @type {(entrants: Entrants, id: string) => Standing} */
export const entrant = (entrants, id) => /** @type {Standing} */ (entrants.get(id));

/**
 * Those that have started, and the one that waits for the organiser.
 * @type {(tournament: Tournament) => Round[]}
 */
export const seatedRounds = ({ rounds, nextRound }) => (nextRound ? [...rounds, nextRound] : rounds);

/** @param {Round} round */
export const countTablesOver = ({ tables }) =>
  tables.filter(({ status }) => status === "FINISHED" || status === "ABORTED").length;

/** @param {Tournament} tournament */
function stageOf(tournament) {
  const { status, plannedRounds, nextRound } = tournament;
  if (status === "OPEN") return _("Sign-up is open");
  if (status === "ABORTED") return pgettext("a tournament", "Called off");
  if (status === "FINISHED") return tournament.endReason ? _("Ended early") : pgettext("a tournament", "Finished");
  if (nextRound)
    return nextRound.final ? _("The final is next") : _("Round {round} is next", { round: nextRound.number });
  const round = tournament.rounds.at(-1);
  if (!round) return _("Starting");
  return plannedRounds && !round.final
    ? _("Round {round} of {rounds}", { round: round.number, rounds: plannedRounds })
    : roundName(round);
}

/** @param {Tournament} tournament */
export const stageTag = (tournament) => tag(stageOf(tournament), tournament.status === "ACTIVE" ? "urgent" : "");

/**
 * @param {Tournament} tournament
 * @param {string} game The game's name.
 */
export function factsOf({ format, plannedRounds, standings, duplicate, clock, status }, game) {
  const players = status === "OPEN" ? standings.filter((each) => each.status === "ENTERED") : standings;
  const facts = [
    game,
    FORMAT_NAMES[format],
    plannedRounds && ngettext("{count} round", "{count} rounds", plannedRounds),
    playerCount(players.length),
    duplicate && _("duplicate"),
    clock && clockRule(clock),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * Why it ended before its planned rounds, if it did.
 * @param {Tournament} tournament
 */
export const earlyEnd = ({ endText }) => endText && h("p", { class: "early-end" }, endText);

/**
 * What sets a player apart from those who are still in, if anything does.
 * @param {Standing} standing
 * @param {Tournament} tournament
 */
export function statusTag({ status }, { format }) {
  if (status === "DISQUALIFIED") return tag(_("Disqualified"));
  if (status === "WITHDRAWN") return tag(_("Withdrawn"));
  return status === "ELIMINATED" && format === "KNOCKOUT" && tag(_("Knocked out"));
}
