// A notice as a sentence.

import { _ } from "../core/language.js";
import { placeOf } from "../tournament/table-name.js";
import { isolated, shortened } from "./words.js";

/**
 * @typedef {object} Notice
 * @property {string} cursor
 * @property {string} kind
 * @property {string} matchId
 * @property {string} game
 * @property {{name: string} | null} sender
 * @property {number | null} seat
 * @property {string | null} tournamentId
 * @property {string | null} rematchOf
 * @property {string | null} status
 * @property {{seat: number, rank: number}[] | null} standings
 */

/**
 * @param {Notice} notice
 * @param {string} game
 */
function resultOf({ standings, seat }, game) {
  if (!standings) return _("Your match of {game} was called off", { game });
  const rank = standings.find((each) => each.seat === seat)?.rank;
  // Seats that all share a rank have drawn, or have played together against the game.
  if (standings.every((each) => each.rank === rank)) return _("Your match of {game} has ended", { game });
  if (rank === 1) return _("You won at {game}", { game });
  return _("You finished in place {rank} of {count} at {game}", { rank, count: standings.length, game });
}

/**
 * @param {Notice} notice
 * @param {string} sender
 * @param {string} game
 */
function callOf({ matchId }, sender, game) {
  const place = placeOf(matchId);
  if (!place) return _("{name} calls a referee to a match of {game}", { name: sender, game });
  return _("{name} calls a referee to table {table} in round {round}", { name: sender, table: place.number, round: place.round });
}

/**
 * @param {string} matchId A tournament's table.
 * @param {string} game The game's name.
 */
export const tableSentence = (matchId, game) =>
  _("Your table for round {round} of {game} is open", { round: placeOf(matchId)?.round, game });

/**
 * @param {Notice} notice
 * @param {string} game The game's name.
 */
export function sentenceOf(notice, game) {
  const sender = isolated(shortened(notice.sender?.name ?? _("Someone")));
  const values = { name: sender, game };
  switch (notice.kind) {
    case "INVITED":
      return notice.rematchOf ? _("{name} offers a rematch at {game}", values) : _("{name} invites you to {game}", values);
    case "INVITATION_DECLINED":
      return _("{name} declined to play {game}", values);
    case "TAKEBACK_REQUESTED":
      return _("{name} asks for a takeback in {game}", values);
    case "REFEREE_CALLED":
      return callOf(notice, sender, game);
    case "MATCH_FINISHED":
      return resultOf(notice, game);
    case "REVEAL_DUE":
      return _("Your table of {game} is full, and waits for your part of the shuffle", values);
    case "YOUR_TURN":
      return _("Your turn in {game}", values);
    default:
      return _("There is news of your match of {game}", values);
  }
}
