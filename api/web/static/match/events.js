// Every event of a match, whole, once and in order.

import { get } from "../core/api.js";
import { subscribe } from "../core/socket.js";
import { keepCurrent } from "../kifu/index.js";

/**
 * @typedef {object} MatchEvent
 * @property {number} version
 * @property {string} type
 * @property {number | null} seat
 * @property {string | null} move
 * @property {string} text
 * @property {string} at
 * @property {any} data
 * @property {any} payload Its `type` names it. It is null for a secret.
 */

const PAGE = 1000;

// GraphQL gives a payload only to a query that names each of its fields. So the socket only says when to read.
const VERSIONS = `subscription ($id: ID!, $after: Int, $inviteCode: String) {
  matchEvents(id: $id, after: $after, inviteCode: $inviteCode) { version }
}`;

/**
 * Calls `next` with each event from the first on. A lost connection only delays them.
 * @param {object} source
 * @param {string} source.id
 * @param {string | null} source.inviteCode
 * @param {AbortSignal} source.signal
 * @param {(event: MatchEvent) => void} source.next
 * @param {(error: Error) => void} source.refused
 */
export function followEvents({ id, inviteCode, signal, next, refused }) {
  let version = 0;
  let isSubscribed = false;

  function listen() {
    isSubscribed = true;
    subscribe({
      query: VERSIONS,
      variables: () => ({ id, inviteCode, after: version }),
      next: (/** @type {{matchEvents: {version: number}}} */ { matchEvents }) => known.heardOf(matchEvents.version),
      refused,
      signal,
    });
  }

  async function read() {
    /** @type {{events: MatchEvent[]}} */
    const { events } = await get(`matches/${id}/events`, { inviteCode, after: version, limit: PAGE });
    if (signal.aborted) return { version };
    version += events.length;
    for (const event of events) next(event);
    if (!isSubscribed) listen();
    return { version };
  }

  const known = keepCurrent({ first: { version }, read, changed() {}, refused, signal });
  known.heardOf(1);
}
