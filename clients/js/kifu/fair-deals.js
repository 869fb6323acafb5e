// Takes seats in fair deals, and sees each one through to its reveal.

import { Entropies, newEntropy } from "./entropies.js";
import { isTemporary, Refusal } from "./refusal.js";
import { Reveal, unsafe } from "./reveal.js";
import { requireWebCrypto, sha256 } from "./signatures.js";
import { backOff, sleep } from "./waiting.js";

/** @import { DealServer } from "./deal-server.js" */
/** @import { Entropy } from "./entropies.js" */
/** @import { Evidence } from "./evidence.js" */
/** @import { Items } from "./storage.js" */
/** @import { FairSeat, Match } from "./types.js" */

/**
 * @typedef {object} Command
 * @property {string} path
 * @property {Record<string, unknown>} body
 * @property {string | null} token
 * @property {string} idempotencyKey
 * @property {boolean} mayBeRepeat Whether the caller chose the key.
 * @property {boolean} isFair Whether the caller knows that the match has a fair deal.
 * @property {(body: Record<string, unknown>) => Promise<Match>} send
 *
 * @typedef {{token: string | null, retrySeconds: number, onRevealProblem?: RevealProblem}} Client
 * @typedef {(refusal: Refusal, matchId: string) => void} RevealProblem
 */

const CREATE = /^\/v1\/matches$/;
const JOIN = /^\/v1\/matches\/[^/]+\/(join|rematch)$/;
const ASKS_FOR_HASH = ["entropy-hash-needed", "entropy-in-fair-deal"];
// By then a request has either taken a seat or been lost.
const REQUEST_LIFE_MS = 3_600_000;
const UNCLAIMED_LIFE_MS = 30 * 86_400_000;

/**
 * Whether a command may need an entropy from the library. A caller who sends a hash does the reveal too.
 * @param {string} path
 * @param {Record<string, unknown>} body
 */
export const mayNeedEntropy = (path, body) =>
  !body.entropyHash && (JOIN.test(path) || (CREATE.test(path) && body.fairDeal === true));

export class FairDeals {
  #client;
  #parts;
  /**
   * What this client is doing for each hash: looking for its seat, or waiting to reveal.
   * @type {Map<string, {stop: AbortController, match?: string, heardOf?: (version: number) => void}>}
   */
  #busy = new Map();

  /**
   * @param {Client} client
   * @param {{server: DealServer, items: Items, evidence: Evidence}} parts
   */
  constructor(client, { server, items, evidence }) {
    this.#client = client;
    this.#parts = { server, evidence, entropies: new Entropies(items, evidence) };
  }

  /**
   * Send a create, a join or a rematch. A join that may be plain goes as it is: a refusal says that a hash is needed.
   * @param {Command} command
   */
  async takeSeat(command) {
    const { path, body, isFair, send } = command;
    if (JOIN.test(path) && !isFair && !(await this.#isRepeat(command))) {
      try {
        const match = await send(body);
        if (match.fairDeal && !mayBeEarlierSeat(path, match)) throw leftOut(match);
        return match;
      } catch (error) {
        const needsHash = error instanceof Refusal && ASKS_FOR_HASH.includes(error.key);
        // A second call with the same key may have sent a hash meanwhile.
        if (!needsHash && !(await this.#isRepeat(command))) throw error;
      }
    }
    await requireWebCrypto();
    const entropy = await newEntropy(await originOf(command));
    const sentBefore = this.#hashSentIn(entropy.request);
    if (!sentBefore) this.#parts.entropies.keep(entropy);
    return this.#sendHash(command, sentBefore ?? entropy.hash, { isRepeat: Boolean(sentBefore) });
  }

  /**
   * Act on a view that the client has received.
   * @param {Match} match
   * @param {string | null} token That of the call which gave it.
   */
  notice(match, token) {
    for (const task of this.#busy.values()) if (task.match === match.id) task.heardOf?.(match.version);
    const hash = ownHash(match);
    if (!hash || this.#busy.get(hash)?.match || !this.#parts.entropies.get(hash)) return;
    const seat = this.#seatFor(hash, match);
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
    const idle = this.#parts.entropies.all().filter(({ hash }) => !this.#busy.get(hash)?.match);
    await Promise.all(idle.map((entropy) => this.#takeUp(entropy, token)));
  }

  stop() {
    for (const { stop } of this.#busy.values()) stop.abort();
    this.#busy.clear();
  }

  /**
   * Whether a hash was sent before under the command's key.
   * @param {Command} command
   */
  async #isRepeat(command) {
    if (!command.mayBeRepeat || !globalThis.crypto?.subtle) return false;
    return Boolean(this.#hashSentIn((await originOf(command)).request));
  }

  /** @param {string} request */
  #hashSentIn(request) {
    const sent = [...this.#parts.entropies.all(), ...this.#parts.evidence.seats()];
    return sent.find((each) => each.request === request)?.hash;
  }

  /**
   * @param {Command} command
   * @param {string} hash
   * @param {{isRepeat: boolean}} options
   */
  async #sendHash({ path, body, token, send }, hash, { isRepeat }) {
    const { entropies } = this.#parts;
    let match;
    try {
      // The caller's own `entropy` would reach the server too early to be of use.
      match = await send({ ...body, entropy: undefined, entropyHash: hash });
    } catch (error) {
      const entropy = entropies.get(hash);
      if (tookNoSeat(error) && !isRepeat) entropies.remove(hash);
      else if (entropy && !this.#busy.has(hash)) this.#takeUp(entropy, token);
      throw error;
    }
    // The admin takes no seat.
    if (!match.you || (mayBeEarlierSeat(path, match) && ownHash(match) !== hash)) {
      if (!isRepeat) entropies.remove(hash);
      return match;
    }
    const seat = this.#seatFor(hash, match);
    if (!seat) {
      this.#client.onRevealProblem?.(unsafe("cannot-keep-receipt"), match.id);
      return match;
    }
    if (seat.match !== match.id || (!isRepeat && ownHash(match) !== hash)) {
      if (seat.match === match.id) entropies.remove(hash);
      throw leftOut(match);
    }
    return this.#revealOrFollow(seat, match, token);
  }

  /**
   * The one seat that a hash belongs to. It is the viewer's in this match, unless another was stored before.
   * @param {string} hash
   * @param {Match} match
   * @returns {FairSeat | undefined} Undefined if it cannot be stored.
   */
  #seatFor(hash, match) {
    const { entropies, evidence } = this.#parts;
    const entropy = entropies.get(hash);
    if (entropy && match.you && !evidence.seats({ hash }).length) {
      const seat = { match: match.id, seat: match.you.seat, hash, version: match.version, request: entropy.request };
      entropies.withReserve(hash, () => evidence.keepSeat(seat));
    }
    return evidence.seats({ hash })[0];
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
   * Reveal now if the reply shows a full table. Whatever is left to do goes on in the background.
   * @param {FairSeat} seat
   * @param {Match} match
   * @param {string | null} token
   */
  async #revealOrFollow(seat, match, token) {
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
    this.#busy.get(hash)?.stop.abort();
    this.#busy.set(hash, task);
    const end = () => {
      task.stop.abort();
      if (this.#busy.get(hash) === task) this.#busy.delete(hash);
    };
    return { signal: task.stop.signal, end };
  }
}

/** @param {Match} match */
const ownHash = (match) => (match.you ? match.seats?.[match.you.seat]?.entropyHash : null);

/**
 * One who asks for a rematch twice keeps their first seat, with its hash.
 * @param {string} path
 * @param {Match} match
 */
const mayBeEarlierSeat = (path, match) => path.endsWith("/rematch") && match.fairDeal;

/** @param {Match} match */
function leftOut({ id }) {
  const detail = `The server seated this player in match ${id} without a fresh entropy of theirs. The deal may not be fair.`;
  return new Refusal({ code: "INTERNAL", key: "entropy-left-out", detail });
}

/** @param {Command} command */
const originOf = async ({ token, path, idempotencyKey }) => ({
  sender: await sha256(token ?? ""),
  request: await sha256(JSON.stringify([token, path, idempotencyKey])),
});

/**
 * Whether the failure shows that no try took effect. A limit or a dead token may have met only the last one.
 * @param {unknown} error
 */
function tookNoSeat(error) {
  if (!(error instanceof Refusal)) return false;
  const isUnsure = ["UNAVAILABLE", "RATE_LIMITED", "INTERNAL", "UNAUTHENTICATED"].includes(error.code);
  return !isUnsure || error.key.startsWith("too-many-");
}
