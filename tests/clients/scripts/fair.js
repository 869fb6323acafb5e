// What the scripts about fair deals and receipts share.

import { createHash } from "node:crypto";
import { Kifu } from "kifu-client";
import { SERVER } from "./relay.js";
import { LONDON, newPlayer, until } from "./table.js";

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** Like localStorage, with a quota in characters. */
export class TestStorage {
  quota = Number.POSITIVE_INFINITY;
  charactersWritten = 0;
  #keys = null;

  constructor(items = []) {
    this.items = new Map(items);
  }

  get length() {
    return this.items.size;
  }

  get used() {
    return [...this.items].flat().join("").length;
  }

  key(index) {
    this.#keys ??= [...this.items.keys()];
    return this.#keys[index] ?? null;
  }

  getItem(key) {
    return this.items.get(key) ?? null;
  }

  setItem(key, value) {
    const growth = value.length + (this.items.has(key) ? -this.items.get(key).length : key.length);
    if (Number.isFinite(this.quota) && growth > 0 && this.used + growth > this.quota) {
      throw new DOMException("The storage is full.", "QuotaExceededError");
    }
    this.charactersWritten += key.length + value.length;
    this.items.set(key, value);
    this.#keys = null;
  }

  removeItem(key) {
    this.items.delete(key);
    this.#keys = null;
  }

  /** The values whose key has this word. */
  all(word) {
    return [...this.items].filter(([key]) => key.includes(` ${word} `)).map(([, value]) => JSON.parse(value));
  }
}

/** A client that stops waiting when the test ends. `problems` lists the keys of what it has reported. */
export function clientOf(test, url, { token }, options) {
  const storage = options?.storage ?? new TestStorage();
  const problems = [];
  const kifu = new Kifu(url, { token, ...options, storage, onRevealProblem: ({ key }) => problems.push(key) });
  test.after(() => kifu.stopFairDeals());
  return Object.assign(kifu, { storage, problems });
}

export const newClient = async (test, url = SERVER, options = {}) => clientOf(test, url, await newPlayer(), options);

export const createFair = (kifu, terms, options) =>
  kifu.post("/v1/matches", { game: LONDON, seats: 2, fairDeal: true, ...terms }, options);

export const join = (kifu, { id, inviteCode }, args, options) =>
  kifu.post("/v1/matches/{matchId}/join", { matchId: id, inviteCode, ...args }, options);

/** It reads as a stranger, and so does not wake the players' clients. */
export const look = ({ id, inviteCode }) => new Kifu(SERVER).get("/v1/matches/{id}", { id, inviteCode });

export const reaches = (match, status) => until(async () => (await look(match)).status === status);

export async function resignAll(match, players) {
  for (const kifu of players) {
    if ((await look(match)).status === "ACTIVE") await kifu.post("/v1/matches/{matchId}/resign", { matchId: match.id });
  }
}

export async function playOut(kifu, { id }) {
  for await (const match of kifu.watch(id)) {
    if (match.result) return match;
    if (match.you.legalMoves.length) await kifu.play(match, match.you.legalMoves[0]);
  }
}

/** Each check's reason by its key, or "passed". */
export const outline = ({ checks }) => Object.fromEntries(checks.map((each) => [each.key, each.reason ?? each.verdict]));

/** The reason of each check that failed, by its key. */
export const failures = ({ checks }) => outline({ checks: checks.filter(({ verdict }) => verdict === "failed") });

export const ALL_PASSED = {
  signature: "passed",
  chain: "passed",
  seed: "passed",
  receipts: "passed",
  reveals: "passed",
  "own-entropy": "passed",
  "reveal-receipt": "passed",
  rules: "needs-kifu-verify",
};
