// What a client keeps about one server. Each item has a key of its own, so two tabs never rewrite each other's.

import { parsed } from "./refusal.js";

/** @import { ClientStorage } from "./types.js" */

/** @implements {ClientStorage} */
class MemoryStorage {
  /** @type {Map<string, string>} */
  #items = new Map();
  /** @type {string[] | null} */
  #keys = null;

  get length() {
    return this.#items.size;
  }

  /** @param {number} index */
  key(index) {
    this.#keys ??= [...this.#items.keys()];
    return this.#keys[index] ?? null;
  }

  /** @param {string} key */
  getItem(key) {
    return this.#items.get(key) ?? null;
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  setItem(key, value) {
    this.#items.set(key, value);
    this.#keys = null;
  }

  /** @param {string} key */
  removeItem(key) {
    this.#items.delete(key);
    this.#keys = null;
  }
}

/**
 * Null if the browser blocks its storage. Memory is no substitute there, since a reload would lose an entropy.
 * @returns {ClientStorage | null}
 */
function defaultStorage() {
  try {
    return typeof globalThis.localStorage?.getItem === "function" ? localStorage : new MemoryStorage();
  } catch {
    return null;
  }
}

/** JSON values, each under a path whose parts have no spaces. No method throws, whatever the storage does. */
export class Items {
  #storage;
  #prefix;

  /**
   * @param {string} server Its address.
   * @param {ClientStorage} [storage]
   */
  constructor(server, storage) {
    if (storage && !["getItem", "setItem", "removeItem", "key", "length"].every((name) => name in storage)) {
      throw new TypeError("`storage` needs getItem, setItem, removeItem, key and length, as localStorage has them.");
    }
    this.#storage = storage ?? defaultStorage();
    this.#prefix = `kifu.proof ${server} `;
  }

  /**
   * The paths that start with these parts. It reads every key of the storage.
   * @param {string[]} start
   */
  paths(...start) {
    const wanted = this.#prefix + start.map((part) => `${part} `).join("");
    try {
      const keys = Array.from({ length: this.#storage?.length ?? 0 }, (_, index) => this.#storage?.key(index) ?? "");
      return keys.filter((key) => key.startsWith(wanted)).map((key) => key.slice(this.#prefix.length).split(" "));
    } catch {
      return [];
    }
  }

  /**
   * The value, or undefined if it is missing or damaged.
   * @param {string[]} path
   */
  get(path) {
    try {
      return parsed(this.#storage?.getItem(this.#key(path)) ?? "") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string[]} path
   * @param {unknown} value
   * @returns {"stored" | "full" | "failed"}
   */
  set(path, value) {
    const text = JSON.stringify(value);
    try {
      this.#storage?.setItem(this.#key(path), text);
      return this.#storage?.getItem(this.#key(path)) === text ? "stored" : "failed";
    } catch (error) {
      return /** @type {Error | null} */ (error)?.name === "QuotaExceededError" ? "full" : "failed";
    }
  }

  /** @param {string[]} path */
  remove(path) {
    try {
      this.#storage?.removeItem(this.#key(path));
    } catch {
      // The item stays, and is removed another time.
    }
  }

  /** @param {string[]} path */
  #key(path) {
    return this.#prefix + path.join(" ");
  }
}
