// Values that make a sample run as it stands: a game of this server, and the ids and the move in the latest replies.

const known = new Map([["seats", 2], ["tableSize", 2], ["name", "Explorer"]]);

const games = await (await fetch("v1/games")).json();
known.set("game", games[0]?.id);

/** A plain `id` means what its `operation`, a route or a field's name, is about. */
export function knownValue(name, operation) {
  const subject = /match|tournament/i.exec(operation)?.[0].toLowerCase();
  return known.get(name === "id" ? `${subject}Id` : name);
}

export function learnFrom(reply) {
  // A GraphQL reply wraps it in `data`, the field, and perhaps a payload.
  const found = reply?.data ? Object.values(reply.data)[0] : reply;
  const { id, seats, standings, you } = found?.match ?? found?.tournament ?? found ?? {};
  if (id && seats) known.set("matchId", id).set("move", you?.legalMoves?.[0]?.notation);
  if (id && standings) known.set("tournamentId", id);
}
