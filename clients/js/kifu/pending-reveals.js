// Sees each stored entropy through to its reveal, in the background.

import { isTemporary, Refusal } from "./refusal.js";
import { Reveal } from "./reveal.js";
import { sha256 } from "./signatures.js";
import { backOff, sleep } from "./waiting.js";

/** @import { DealServer } from "./deal-server.js" */
/** @import { Entropies, Entropy } from "./entropies.js" */
/** @import { Evidence } from "./evidence.js" */
/** @import { FairSeat, Match } from "./types.js" */

/**
 * @typedef {{token: string | null, retrySeconds: number, onRevealProblem?: RevealProblem}} Client
 * @typedef {(refusal: Refusal, matchId: string) => void} RevealProblem
 */

// By then a request has either taken a seat or been lost.
const REQUEST_LIFE_MS = 3_600_000;
const UNCLAIMED_LIFE_MS = 30 * 86_400_000;

/** @param {Match} match */
export const ownHash = (match) => (match.you ? match.seats?.[match.you.seat]?.entropyHash : null);

export class PendingReveals {
  #client;
  #parts;
  /**
   * What this client is doing for each hash: looking for its seat, or waiting to reveal.
   * @type {Map<string, {stop: AbortController, match?: string, heardOf?: (version: number) => void}>}
   */
  #tasks = new Map();

  /**
   * @param {Client} client
   * @param {{server: DealServer, entropies: Entropies, evidence: Evidence}} parts
   */
  constructor(client, parts) {
    this.#client = client;
    this.#parts = parts;
  }

  /**
   * Act on a view that the client has received.
   * @param {Match} match
   * @param {string | null} token That of the call which gave it.
   */
  notice(match, token) {
    for (const task of this.#tasks.values()) if (task.match === match.id) task.heardOf?.(match.version);
    const hash = ownHash(match);
    if (!hash || this.#tasks.get(hash)?.match || !this.#parts.entropies.get(hash)) return;
    const seat = this.seatFor(hash, match);
    if (seat?.match === match.id) this.#follow(seat, token);
  }

  /**
   * Whether the storage has the entropy for the viewer's seat.
   * @param {Match} match
   */
  holdsEntropy(match) {
    return Boolean(this.#parts.entropies.get(ownHash(match) ?? ""));
  }

  /** Take up each stored entropy. It resolves once each has been looked at, and never rejects. */
  async resume() {
    const { token } = this.#client;
    if (!token || !globalThis.crypto?.subtle) return;
    const idle = this.#parts.entropies.all().filter(({ hash }) => !this.#tasks.get(hash)?.match);
    await Promise.all(idle.map((entropy) => this.#takeUp(entropy, token)));
  }

  stop() {
    for (const { stop } of this.#tasks.values()) stop.abort();
    this.#tasks.clear();
  }

  /**
   * The one seat that a hash belongs to. It is the viewer's in this match, unless another was stored before.
   * @param {string} hash
   * @param {Match} match
   * @returns {FairSeat | undefined} Undefined if it cannot be stored.
   */
  seatFor(hash, match) {
    const { entropies, evidence } = this.#parts;
    const entropy = entropies.get(hash);
    if (entropy && match.you && !evidence.seats({ hash }).length) {
      const seat = { match: match.id, seat: match.you.seat, hash, version: match.version, request: entropy.request };
      entropies.withReserve(hash, () => evidence.keepSeat(seat));
    }
    return evidence.seats({ hash })[0];
  }

  /**
   * Reveal now if the reply shows a full table. Whatever is left to do goes on in the background.
   * @param {FairSeat} seat
   * @param {Match} match
   * @param {string | null} token
   */
  async revealOrFollow(seat, match, token) {
    const entropy = this.#parts.entropies.get(seat.hash);
    if (!entropy) return match;
    const { signal, end } = this.#begin(seat.hash, { match: seat.match });
    // The seat is taken, so a fault here must not pass for a refusal of the command.
    const newest = await new Reveal(this.#parts, seat, entropy).step(match, { token, signal }).catch(() => match);
    if (!signal.aborted) this.#follow(seat, token);
    end();
    return newest;
  }

  /**
   * Look for the seat of a hash whose request failed, but may have taken effect.
   * @param {string} hash
   * @param {string | null} token
   */
  afterLostReply(hash, token) {
    const entropy = this.#parts.entropies.get(hash);
    if (entropy && !this.#tasks.has(hash)) this.#takeUp(entropy, token);
  }

  /**
   * @param {Entropy} entropy
   * @param {string | null} token
   */
  async #takeUp(entropy, token) {
    const [seat] = this.#parts.evidence.seats({ hash: entropy.hash });
    if (seat) this.#follow(seat, token);
    else await new Promise((lookedOnce) => this.#findSeat(entropy, token, () => lookedOnce(null)));
  }

  /**
   * Look among the player's matches for a hash whose request got no reply. Sending it again could take a seat that
   * the player no longer wants.
   * @param {Entropy} entropy
   * @param {string | null} token
   * @param {() => void} looked
   */
  async #findSeat({ hash, sender, at }, token, looked) {
    const { server, entropies } = this.#parts;
    const { signal, end } = this.#begin(hash);
    const until = Date.now() + this.#client.retrySeconds * 1000;
    for (let tries = 0; !signal.aborted && entropies.get(hash); tries++) {
      try {
        for await (const id of server.openMatches({ token, signal })) {
          this.notice(await server.match(id, { token, signal }), token);
        }
        const age = Date.now() - at;
        const life = sender === (await sha256(token ?? "")) ? REQUEST_LIFE_MS : UNCLAIMED_LIFE_MS;
        if (age > life && !this.#parts.evidence.seats({ hash }).length) entropies.remove(hash);
        // Only a recent request can still be on its way.
        if (age > this.#client.retrySeconds * 1000) break;
      } catch (error) {
        if (!isTemporary(error)) break;
      }
      looked();
      await sleep(backOff(tries), signal, { keepsAlive: Date.now() < until });
    }
    end();
    looked();
  }

  /**
   * Wait for a full table and reveal, in the background.
   * @param {FairSeat} seat
   * @param {string | null} token
   */
  async #follow(seat, token) {
    const { entropies } = this.#parts;
    const entropy = entropies.get(seat.hash);
    if (!entropy) return;
    const reveal = new Reveal(this.#parts, seat, entropy);
    const { signal, end } = this.#begin(seat.hash, { match: seat.match, heardOf: reveal.heardOf });
    const reported = new Set();
    const report = (/** @type {Refusal} */ refusal) => {
      if (!reported.has(refusal.key)) this.#client.onRevealProblem?.(refusal, seat.match);
      reported.add(refusal.key);
    };
    try {
      await reveal.follow({ token, signal }, report);
    } catch (cause) {
      const detail = "The server's reply is not a match.";
      const error =
        cause instanceof Refusal ? cause : new Refusal({ code: "INTERNAL", key: "unexpected-reply", detail, cause });
      const newToken = this.#client.token !== token && this.#client.token;
      if (error.code === "UNAUTHENTICATED" && newToken) this.#follow(seat, newToken);
      else if (error.code !== "NOT_FOUND") report(error);
      // A private match is also hidden from another player who uses this storage.
      else if (entropy.sender === (await sha256(token ?? ""))) entropies.remove(seat.hash);
    } finally {
      end();
    }
  }

  /**
   * Start a task for a hash, in place of the one that it has.
   * @param {string} hash
   * @param {{match?: string, heardOf?: (version: number) => void}} [details]
   */
  #begin(hash, details) {
    const task = { stop: new AbortController(), ...details };
    this.#tasks.get(hash)?.stop.abort();
    this.#tasks.set(hash, task);
    const end = () => {
      task.stop.abort();
      if (this.#tasks.get(hash) === task) this.#tasks.delete(hash);
    };
    return { signal: task.stop.signal, end };
  }
}
