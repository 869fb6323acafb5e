// Values that make a sample run as it stands: a game of this server, and the ids and the move in the latest replies.

const random = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

const known = new Map(Object.entries({
  seats: 2,
  bots: ["RANDOM"],
  tableSize: 2,
  rounds: 3,
  seconds: 60,
  name: "Explorer",
  names: ["Player 1", "Player 2"],
  search: "Explorer",
  handle: `explorer-${random()}`,
  password: `${random()}-${random()}-${random()}`,
  text: "Good luck!",
  reason: "Trying the API.",
  accept: true,
  standings: [{ seat: 0, rank: 1 }, { seat: 1, rank: 2 }],
}));

// Without these optional arguments a sample is refused, or leaves the next step nothing to do.
const ALSO_NEEDED = {
  createMatch: ["bots"],
  createTournament: ["rounds"],
  editTournament: ["rounds"],
  invitePlayers: ["names"],
  previewInvites: ["names"],
};

export const isAlsoNeeded = (name, operationId) => ALSO_NEEDED[operationId]?.includes(name);

const games = await (await fetch("v1/games")).json();
known.set("game", games[0]?.id);

/** A plain `id` means what its `operation`, a route or a field's name, is about. `node` gets the match. */
export function knownValue(name, operation) {
  const subject = operation === "node" ? "match" : /match|tournament|player/i.exec(operation)?.[0].toLowerCase();
  return known.get(name === "id" ? `${subject}Id` : name);
}

export function learnFrom(reply) {
  // A GraphQL reply wraps it in `data`, the field, and perhaps a payload.
  const found = reply?.data && !reply.type ? Object.values(reply.data)[0] : reply;
  const { id, seats, standings, you, token, name, version } = found?.match ?? found?.tournament ?? found?.player ?? found ?? {};
  if (id && seats) known.set("matchId", id);
  if (id && seats && version) known.set("version", version).set("at", version);
  if (you?.legalMoves) known.set("move", you.legalMoves[0]?.notation);
  if (id && standings) known.set("tournamentId", id);
  if (id && name && token) dispatchEvent(new CustomEvent("kifu:player", { detail: token }));
  if (id && name && token && !known.has("playerId")) known.set("playerId", id);
}

/** A reply with indents. Later samples use what it holds. */
export function readable(text) {
  try {
    const reply = JSON.parse(text);
    learnFrom(reply);
    return JSON.stringify(reply, null, 2);
  } catch {
    // Metrics and CSV files are shown as they came.
    return text;
  }
}
