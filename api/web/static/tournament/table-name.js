// Where a match stands in its tournament.

import { _ } from "../core/language.js";

/**
 * The round and the number of a tournament's table, which the id of its match ends with. Null for any other match.
 * @param {string} matchId
 */
export function placeOf(matchId) {
  const found = /-r(\d+)-t(\d+)$/.exec(matchId);
  return found && { round: Number(found[1]), number: Number(found[2]) };
}

/** @type {(round: number, table: number) => string} */
export const tableTitle = (round, table) => _("Round {round}, table {table}", { round, table });

/** @param {string} matchId */
export function tableName(matchId) {
  const place = placeOf(matchId);
  return place && tableTitle(place.round, place.number);
}
