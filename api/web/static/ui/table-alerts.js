// Which tournament tables are waiting for this player. The server is asked, because a notice is told only once.

import { get, list } from "../core/api.js";
import { pagedList } from "../core/paged.js";

/**
 * @typedef {object} OpenTable
 * @property {string} matchId
 * @property {string} game
 * @property {string | undefined} tournament Its name.
 */

/** @type {Map<string, string>} */
const tournamentNames = new Map();

/** @param {string} id */
async function nameOf(id) {
  if (!tournamentNames.has(id)) {
    const own = await list("me/tournaments", { first: 200 }).catch(() => []);
    for (const { id, name } of own) tournamentNames.set(id, name);
  }
  return tournamentNames.get(id);
}

/**
 * A table of three or four may go on without one who has left it, and only the whole match says so.
 * @param {{id: string}} summary
 * @returns {Promise<OpenTable[]>}
 */
async function ifStillPlayed({ id }) {
  const { status, you, seats, game, tournamentId } = await get(`matches/${id}`);
  if (status !== "ACTIVE" || !you || seats[you.seat].leftReason) return [];
  return [{ matchId: id, game, tournament: await nameOf(tournamentId) }];
}

/**
 * The player's tables that are being played, newest first.
 * @param {(matchId: string) => boolean} isWanted
 */
export async function readOpenTables(isWanted) {
  /** @param {{id: string, tournamentId: string | null}} match */
  const keep = (match) => match.tournamentId !== null && isWanted(match.id);
  const tables = pagedList("me/matches", { status: "ACTIVE" }, { step: Infinity, keep });
  await tables.refresh();
  return (await Promise.all(tables.items.map(ifStillPlayed))).flat();
}
