// What a client keeps so that it can check a match later. Its paths are `match ID KIND …`.

import { randomText } from "./random.js";
import { claimsOf } from "./signatures.js";

/** @import { Items } from "./storage.js" */
/** @import { FairSeat, ShownTable } from "./types.js" */

const MOST_ITEMS = 3000;
const MOST_RECEIPTS_OF_A_MATCH = 1000;
// Counting reads every key, which is too dear for each move.
const WRITES_BETWEEN_COUNTS = 100;

/** Receipts, seats and full tables, by match. An item is written once and never changed. */
export class Evidence {
  #items;
  #writes = 0;
  /** Whether the last write failed. Receipts then stop pushing older matches out, since that may never help. */
  #isStuck = false;

  /** @param {Items} items */
  constructor(items) {
    this.#items = items;
  }

  /**
   * Keep a text that has the form of a signed receipt, if there is room. Its signature is checked when it is used.
   * @param {unknown} receipt
   */
  keepReceipt(receipt) {
    const claims = claimsOf(receipt);
    if (!claims) return;
    // The end of the signature keeps two stories of one version apart.
    const path = ["match", claims.match, "receipt", String(claims.version), String(receipt).slice(-12)];
    if (!this.#items.get(path)) this.#add(path, { receipt });
  }

  /**
   * @param {string} match
   * @returns {string[]} By rising version.
   */
  receipts(match) {
    // A table holds the receipt that was revealed on, which a full storage may have had no other room for.
    const texts = new Set(this.#items.paths("match", match).map((path) => this.#items.get(path)?.receipt));
    return [...texts]
      .map((text) => ({ text, version: claimsOf(text)?.version ?? 0 }))
      .filter(({ version }) => version)
      .sort((one, other) => one.version - other.version)
      .map(({ text }) => text);
  }

  /**
   * @param {Omit<FairSeat, "tables">} seat
   * @returns {boolean} Whether it is stored.
   */
  keepSeat(seat) {
    return this.#add(["match", seat.match, "seat", seat.hash], seat);
  }

  /**
   * @param {FairSeat} seat
   * @param {ShownTable} table
   * @returns {boolean} Whether it is stored.
   */
  keepTable({ match, hash }, table) {
    return this.#add(["match", match, "table", hash, randomText().slice(0, 8)], table);
  }

  /**
   * The seats that were taken in fair deals.
   * @param {{match?: string, hash?: string}} [wanted]
   * @returns {FairSeat[]}
   */
  seats({ match, hash } = {}) {
    const paths = match === undefined ? this.#items.paths("match") : this.#items.paths("match", match);
    const tables = paths.filter((path) => path[2] === "table");
    // A damaged item would make a check accuse an honest server.
    const read = (/** @type {string[][]} */ some) =>
      some.map((path) => this.#items.get(path)).filter((item) => Number.isInteger(item?.version));
    const seats = read(paths.filter((path) => path[2] === "seat" && (hash === undefined || path[3] === hash)));
    return seats.map((seat) => ({
      ...seat,
      tables: read(tables.filter((path) => path[1] === seat.match && path[3] === seat.hash)),
    }));
  }

  /**
   * Store any item. If the storage is full, the oldest matches make way.
   * @param {string[]} path
   * @param {unknown} value
   * @returns {boolean} Whether it is stored.
   */
  store(path, value) {
    const outcome = this.#items.set(path, value);
    const mayDrop = outcome === "full" && !(this.#isStuck && path[2] === "receipt");
    const isStored = mayDrop ? this.#storeInPlaceOfOldest(path, value) : outcome === "stored";
    this.#isStuck = !isStored;
    return isStored;
  }

  /**
   * @param {string[]} path
   * @param {unknown} value
   */
  #storeInPlaceOfOldest(path, value) {
    let needed = JSON.stringify([path, value]).length;
    for (const paths of this.#oldestFirst(this.#byMatch(), path[1])) {
      for (const each of paths) {
        needed -= JSON.stringify([each, this.#items.get(each)]).length;
        this.#items.remove(each);
      }
      if (this.#items.set(path, value) === "stored") return true;
      // That freed enough, so the fault lies elsewhere.
      if (needed < 0) break;
    }
    return false;
  }

  /**
   * @param {string[]} path
   * @param {object} value
   */
  #add(path, value) {
    if (this.#writes++ % WRITES_BETWEEN_COUNTS === 0) this.#prune(path[1]);
    return this.store(path, { ...value, at: Date.now() });
  }

  /**
   * Leave room for the writes before the next count.
   * @param {string} current The match that is being written.
   */
  #prune(current) {
    const matches = this.#byMatch();
    for (const [match, paths] of matches) matches.set(match, this.#thinned(paths));
    let excess = [...matches.values()].flat().length + WRITES_BETWEEN_COUNTS - MOST_ITEMS;
    if (excess <= 0) return;
    for (const paths of this.#oldestFirst(matches, current)) {
      for (const path of paths) this.#items.remove(path);
      excess -= paths.length;
      if (excess <= 0) return;
    }
  }

  /**
   * Remove receipts from the middle of a very long match.
   * @param {string[][]} paths
   * @returns {string[][]} Those that are left.
   */
  #thinned(paths) {
    const receipts = paths.filter((path) => path[2] === "receipt").sort(byVersion);
    const keptAtEachEnd = (MOST_RECEIPTS_OF_A_MATCH - WRITES_BETWEEN_COUNTS) / 2;
    const middle = new Set(receipts.slice(keptAtEachEnd, -keptAtEachEnd));
    for (const path of middle) this.#items.remove(path);
    return paths.filter((path) => !middle.has(path));
  }

  #byMatch() {
    /** @type {Map<string, string[][]>} */
    const matches = new Map();
    for (const path of this.#items.paths("match")) {
      const paths = matches.get(path[1]) ?? [];
      paths.push(path);
      matches.set(path[1], paths);
    }
    return matches;
  }

  /**
   * The paths of each match that may be dropped, by the time of its newest item.
   * @param {Map<string, string[][]>} matches
   * @param {string} current
   */
  #oldestFirst(matches, current) {
    const isPending = (/** @type {string[]} */ path) => path[2] === "seat" && this.#items.get(["entropy", path[3]]);
    return [...matches]
      .filter(([match, paths]) => match !== current && !paths.some(isPending))
      .map(([, paths]) => ({ paths, at: Math.max(...paths.map((path) => Number(this.#items.get(path)?.at) || 0)) }))
      .sort((one, other) => one.at - other.at)
      .map(({ paths }) => paths);
  }
}

/** @type {(one: string[], other: string[]) => number} */
const byVersion = (one, other) => Number(one[3]) - Number(other[3]);
