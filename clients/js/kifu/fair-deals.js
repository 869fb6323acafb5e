// Takes seats in fair deals, each with the hash of a fresh entropy.

import { newEntropy } from "./entropies.js";
import { ownHash } from "./pending-reveals.js";
import { Refusal } from "./refusal.js";
import { unsafe } from "./reveal.js";
import { requireWebCrypto, sha256 } from "./signatures.js";

/** @import { Entropies } from "./entropies.js" */
/** @import { Evidence } from "./evidence.js" */
/** @import { Client, PendingReveals } from "./pending-reveals.js" */
/** @import { Match } from "./types.js" */

/**
 * @typedef {object} Command
 * @property {string} path
 * @property {Record<string, unknown>} body
 * @property {string | null} token
 * @property {string} idempotencyKey
 * @property {boolean} mayBeRepeat Whether the caller chose the key.
 * @property {boolean} isFair Whether the caller knows that the match has a fair deal.
 * @property {(body: Record<string, unknown>) => Promise<Match>} send
 */

const CREATE = /^\/v1\/matches$/;
const JOIN = /^\/v1\/matches\/[^/]+\/(join|rematch)$/;
const ASKS_FOR_HASH = ["entropy-hash-needed", "entropy-in-fair-deal"];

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
   * @param {Client} client
   * @param {{entropies: Entropies, evidence: Evidence, reveals: PendingReveals}} parts
   */
  constructor(client, parts) {
    this.#client = client;
    this.#parts = parts;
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
    const { entropies, reveals } = this.#parts;
    let match;
    try {
      // The caller's own `entropy` would reach the server too early to be of use.
      match = await send({ ...body, entropy: undefined, entropyHash: hash });
    } catch (error) {
      if (tookNoSeat(error) && !isRepeat) entropies.remove(hash);
      else reveals.afterLostReply(hash, token);
      throw error;
    }
    // The admin takes no seat.
    if (!match.you || (mayBeEarlierSeat(path, match) && ownHash(match) !== hash)) {
      if (!isRepeat) entropies.remove(hash);
      return match;
    }
    const seat = reveals.seatFor(hash, match);
    if (!seat) {
      this.#client.onRevealProblem?.(unsafe("cannot-keep-receipt"), match.id);
      return match;
    }
    if (seat.match !== match.id || (!isRepeat && ownHash(match) !== hash)) {
      if (seat.match === match.id) entropies.remove(hash);
      throw leftOut(match);
    }
    return reveals.revealOrFollow(seat, match, token);
  }
}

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
