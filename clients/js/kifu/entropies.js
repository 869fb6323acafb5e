// The entropies that are still secret. Their paths are `entropy HASH`, and nothing drops one to make room.

import { randomText } from "./random.js";
import { Refusal } from "./refusal.js";
import { sha256 } from "./signatures.js";

/** @import { Evidence } from "./evidence.js" */
/** @import { Items } from "./storage.js" */

/**
 * @typedef {object} Entropy
 * @property {string} text
 * @property {string} hash
 * @property {string} sender The SHA-256 of the token that sent the hash.
 * @property {string} request The SHA-256 of that token, the route and the idempotency key.
 * @property {number} at
 */

// Characters that are set aside with each entropy, so that a storage which fills up later cannot stop the reveal.
const RESERVE = 4000;

/**
 * @param {{sender: string, request: string}} origin
 * @returns {Promise<Entropy>}
 */
export async function newEntropy(origin) {
  const text = randomText();
  return { text, hash: await sha256(text), ...origin, at: Date.now() };
}

export class Entropies {
  #items;
  #evidence;

  /**
   * @param {Items} items
   * @param {Evidence} evidence
   */
  constructor(items, evidence) {
    this.#items = items;
    this.#evidence = evidence;
  }

  /**
   * Store a new entropy, or throw a Refusal.
   * @param {Entropy} entropy
   */
  keep(entropy) {
    const stored =
      this.#evidence.store(["entropy", entropy.hash], entropy) &&
      this.#evidence.store(["reserve", entropy.hash], " ".repeat(RESERVE));
    if (stored) return;
    this.remove(entropy.hash);
    const detail = "A fair deal needs to keep a secret on this device, but its storage is full or blocked.";
    throw new Refusal({ code: "LIMIT_REACHED", key: "cannot-keep-entropy", detail });
  }

  /**
   * @param {string} hash
   * @returns {Entropy | undefined}
   */
  get(hash) {
    const entropy = this.#items.get(["entropy", hash]);
    return typeof entropy?.text === "string" && entropy.hash === hash ? entropy : undefined;
  }

  all() {
    return this.#items.paths("entropy").flatMap(([, hash]) => this.get(hash) ?? []);
  }

  /**
   * Do a write that the reveal depends on. If it fails, it gets half of what is left of the entropy's reserve.
   * @param {string} hash
   * @param {() => boolean} write
   */
  withReserve(hash, write) {
    while (!write()) {
      const reserve = this.#items.get(["reserve", hash]);
      if (typeof reserve !== "string" || !reserve) return false;
      const half = reserve.slice(Math.ceil(reserve.length / 2));
      if (this.#items.set(["reserve", hash], half) !== "stored") return false;
    }
    return true;
  }

  /** @param {string} hash */
  remove(hash) {
    this.#items.remove(["reserve", hash]);
    this.#items.remove(["entropy", hash]);
  }
}
