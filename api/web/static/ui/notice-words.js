// A notice as a sentence.

import { placeOf } from "../tournament/table-name.js";
import { isolated } from "./words.js";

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
  if (!standings) return `Your match of ${game} was called off`;
  const rank = standings.find((each) => each.seat === seat)?.rank;
  // Seats that all share a rank have drawn, or have played together against the game.
  if (standings.every((each) => each.rank === rank)) return `Your match of ${game} has ended`;
  return rank === 1 ? `You won at ${game}` : `You finished in place ${rank} of ${standings.length} at ${game}`;
}

/**
 * @param {Notice} notice
 * @param {string} sender
 * @param {string} game
 */
function callOf({ matchId }, sender, game) {
  const place = placeOf(matchId);
  if (!place) return `${sender} calls a referee to a match of ${game}`;
  return `${sender} calls a referee to table ${place.number} in round ${place.round}`;
}

/**
 * @param {string} matchId A tournament's table.
 * @param {string} game The game's name.
 */
export const tableSentence = (matchId, game) => `Your table for round ${placeOf(matchId)?.round} of ${game} is open`;

/**
 * @param {Notice} notice
 * @param {string} game The game's name.
 */
export function sentenceOf(notice, game) {
  const sender = isolated(shortened(notice.sender?.name ?? "Someone"));
  switch (notice.kind) {
    case "INVITED":
      return notice.rematchOf ? `${sender} offers a rematch at ${game}` : `${sender} invites you to ${game}`;
    case "INVITATION_DECLINED":
      return `${sender} declined to play ${game}`;
    case "TAKEBACK_REQUESTED":
      return `${sender} asks for a takeback in ${game}`;
    case "REFEREE_CALLED":
      return callOf(notice, sender, game);
    case "MATCH_FINISHED":
      return resultOf(notice, game);
    case "REVEAL_DUE":
      return `Your table of ${game} is full, and waits for your part of the shuffle`;
    case "YOUR_TURN":
      return `Your turn in ${game}`;
    default:
      return `There is news of your match of ${game}`;
  }
}

/**
 * A long name must leave room for what the notice says.
 * @param {string} name
 */
function shortened(name) {
  const letters = [...name];
  return letters.length > 20 ? `${letters.slice(0, 19).join("")}…` : name;
}
