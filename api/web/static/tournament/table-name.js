// Where a match stands in its tournament.

/**
 * The round and the number of a tournament's table, which the id of its match ends with. Null for any other match.
 * @param {string} matchId
 */
export function placeOf(matchId) {
  const found = /-r(\d+)-t(\d+)$/.exec(matchId);
  return found && { round: Number(found[1]), number: Number(found[2]) };
}

/** @param {string} matchId */
export function tableName(matchId) {
  const place = placeOf(matchId);
  return place && `Round ${place.round}, table ${place.number}`;
}
