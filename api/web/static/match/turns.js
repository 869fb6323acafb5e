// Sorts a match's events into moves and turns, by who acted. It knows no game.

/** @typedef {import("./events.js").MatchEvent} MatchEvent */

/**
 * @typedef {object} Turn
 * @property {number | null} seat Null for the setup, and for a turn that all seats play at once.
 * @property {string | null} shared Names a turn that all seats play at once.
 * @property {number | null} round
 * @property {MatchEvent[]} events
 */

const OF_EVERY_MATCH = new Set([
  "MatchCreated", "PlayerJoined", "EntropyRevealed", "RevealMissed", "PlayerLeft", "InvitationDeclined", "MatchStarted",
  "SeatResigned", "SeatTimedOut", "ClocksExtended", "MovesUndone", "TakebackRequested", "TakebackAnswered", "MatchPaused",
  "MatchResumed", "MatchTimeAdded", "MatchRefereeCalled", "MatchCallsClosed", "MatchRefereesNamed", "MatchAborted",
  "MatchFinished", "MatchResultSet", "MatchRulesChanged", "MatchSecretsReleased",
]);

/** @param {MatchEvent} event */
export const isOfTheGame = (event) => !OF_EVERY_MATCH.has(event.type);

/**
 * Each move with the events that follow from it. The end of the match stands alone.
 * @param {MatchEvent[]} events
 */
export function movesIn(events) {
  /** @type {MatchEvent[][]} */
  const moves = [];
  for (const event of events) {
    if (event.move !== null || event.type === "MatchFinished" || moves.length === 0) moves.push([event]);
    else moves[moves.length - 1].push(event);
  }
  return moves;
}

/**
 * A payload that counts rounds belongs to a turn of the whole table.
 * @param {MatchEvent} event
 */
const sharedTurnOf = ({ payload }) => (typeof payload?.round === "number" ? `${payload.round}.${payload.turn ?? 1}` : null);

/**
 * @param {MatchEvent} event
 * @param {Turn} turn The one before it.
 * @param {boolean} hasBegun Whether the setup is over.
 */
function beginsATurn(event, turn, hasBegun) {
  if (!isOfTheGame(event)) return false;
  const shared = sharedTurnOf(event);
  if (shared !== null) return shared !== turn.shared;
  if (turn.shared !== null || event.seat === null || event.seat === turn.seat) return false;
  return hasBegun || event.move !== null;
}

/** @type {WeakMap<MatchEvent[], {turns: Turn[], sorted: number, round: number | null}>} */
const known = new WeakMap();

/**
 * Every event is in one turn, and the first turn is the setup. Only the events that are new to this log cost time.
 * @param {MatchEvent[]} log
 */
export function turnsIn(log) {
  const state = known.get(log) ?? { turns: [{ seat: null, shared: null, round: null, events: [] }], sorted: 0, round: null };
  known.set(log, state);
  const { turns } = state;
  for (const event of log.slice(state.sorted)) {
    const shared = sharedTurnOf(event);
    if (beginsATurn(event, turns[turns.length - 1], turns.length > 1)) {
      turns.push({ seat: shared === null ? event.seat : null, shared, round: state.round, events: [] });
    }
    const turn = turns[turns.length - 1];
    turn.events.push(event);
    state.round = event.payload?.effects?.findLast((/** @type {{round?: number}} */ effect) => effect.round)?.round ?? state.round;
  }
  state.sorted = log.length;
  return turns;
}

/**
 * What the others did since this seat's last turn. It lasts through the seat's own turn. A spectator gets the last turn.
 * @param {{log: MatchEvent[], undone: Set<number>}} table
 * @param {{version: number, you: {seat: number} | null, seats: {toAct: boolean}[]}} match As it is drawn.
 */
export function recentEvents({ log, undone }, match) {
  if (match.seats.length === 1) return [];
  const seat = match.you?.seat;
  /** @type {MatchEvent[]} */
  const found = [];
  for (const turn of turnsIn(log).slice(1).reverse()) {
    const standing = turn.events.filter((event) => event.version <= match.version && isOfTheGame(event) && !undone.has(event.version));
    if (standing.length === 0) continue;
    if (turn.seat === seat) {
      if (found.length > 0 || !match.seats[seat].toAct) break;
      continue;
    }
    found.unshift(...standing);
    // A shared turn shows what the others did only once it is over, so the one before it counts too.
    const isEnough = turn.shared === null ? seat === undefined : found.length > standing.length;
    if (isEnough) break;
  }
  return found.filter((event) => event.payload && event.seat !== seat);
}
