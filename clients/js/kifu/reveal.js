// Decides whether it is safe to reveal an entropy, and reveals it.

import { isTemporary, Refusal } from "./refusal.js";
import { keysIn, readSigned, tableDigest } from "./signatures.js";
import { backOff, delayAfter, sleep } from "./waiting.js";

/** @import { As, DealServer } from "./deal-server.js" */
/** @import { Entropies, Entropy } from "./entropies.js" */
/** @import { Evidence } from "./evidence.js" */
/** @import { FairSeat, Match, ShownTable } from "./types.js" */
/** @typedef {{server: DealServer, entropies: Entropies, evidence: Evidence}} Parts */

// The match is also read this often, in case a change goes unreported.
const READ_EVERY_MS = 15_000;
// This device's clock may be ahead of the server's, so it keeps trying for at least this long.
const LEAST_EFFORT_MS = 300_000;

/** One seat's wait for a full table, and its reveal. */
export class Reveal {
  #parts;
  #seat;
  #entropy;
  #giveUpAt = Number.POSITIVE_INFINITY;
  #changed = new AbortController();
  #versionRead = 0;

  /**
   * @param {Parts} parts
   * @param {FairSeat} seat
   * @param {Entropy} entropy
   */
  constructor(parts, seat, entropy) {
    this.#parts = parts;
    this.#seat = seat;
    this.#entropy = entropy;
  }

  get isPending() {
    return Boolean(this.#parts.entropies.get(this.#seat.hash));
  }

  #wake = () => this.#changed.abort();

  /**
   * Read the match now, if this version is news.
   * @param {number} version
   */
  heardOf = (version) => {
    if (version > this.#versionRead) this.#wake();
  };

  /**
   * Read the match after each change, until nothing is left to do or the signal is aborted.
   * @param {As} as
   * @param {(refusal: Refusal) => void} report Called for each fault that may pass. A final one is thrown.
   */
  async follow(as, report) {
    const { server } = this.#parts;
    as.signal.addEventListener("abort", this.#wake);
    let listening = false;
    for (let failures = 0; this.isPending && !as.signal.aborted; ) {
      this.#changed = new AbortController();
      try {
        const match = await this.step(await server.match(this.#seat.match, as), as);
        if (!this.isPending || this.#isAnothers(match)) return;
        if (!listening) server.listen(match, this.heardOf, as);
        listening = true;
        failures = 0;
        await sleep(READ_EVERY_MS, this.#changed.signal);
      } catch (error) {
        if (as.signal.aborted) return;
        if (!mayPass(error) || Date.now() > this.#giveUpAt) throw error;
        if (!isTemporary(error)) report(error);
        await sleep(isTemporary(error) ? delayAfter(error, failures++) : backOff(failures++), as.signal);
      }
    }
  }

  /**
   * Do what this view calls for: nothing, reveal, or forget the entropy.
   * @param {Match} match
   * @param {As} as
   * @returns {Promise<Match>} The reply to the reveal, or else the same view.
   */
  async step(match, as) {
    const { server, entropies } = this.#parts;
    const { seat, hash, version } = this.#seat;
    if (match.id !== this.#seat.match || match.version < version) throw unsafe("stale-view");
    this.#versionRead = match.version;
    const own = match.seats[seat];
    if (match.status !== "OPEN" || own?.entropyHash !== hash || own.revealed) {
      entropies.remove(hash);
      return match;
    }
    if (this.#isAnothers(match) || match.seats.some((each) => !each.player)) return match;

    if (this.#giveUpAt === Number.POSITIVE_INFINITY) {
      this.#giveUpAt = Math.max(Date.parse(match.revealBy ?? "") || 0, Date.now() + LEAST_EFFORT_MS);
    }
    await this.#keepTable(match, as);
    const reply = await server.reveal(match.id, this.#entropy.text, as);
    entropies.remove(hash);
    return reply;
  }

  /**
   * Whether the view is that of another player who uses the same storage.
   * @param {Match} match
   */
  #isAnothers(match) {
    return match.you?.seat !== this.#seat.seat;
  }

  /**
   * Check and store the receipt for a full table. It throws unless the entropy may then be sent.
   * @param {Match} match
   * @param {As} as
   */
  async #keepTable(match, as) {
    const { server, entropies, evidence } = this.#parts;
    const hashes = match.seats.map((seat) => seat.entropyHash ?? null);
    if (!match.fairDeal || match.scripted || match.seats.some((seat) => !seat.bot && !seat.entropyHash)) {
      throw unsafe("not-a-fair-table");
    }
    const signed = await readSigned(match.tableReceipt);
    if (signed?.match !== match.id || signed.version !== match.version) throw unsafe("no-receipt-for-table");
    if (signed.table !== (await tableDigest(match.commitment, hashes))) throw unsafe("no-receipt-for-table");
    if (!keysIn(await server.keys(as)).has(signed.key)) throw unsafe("unknown-key");

    /** @type {ShownTable} */
    const table = {
      receipt: String(match.tableReceipt),
      version: match.version,
      commitment: match.commitment,
      hashes,
    };
    // Once a table is stored, the server may know the entropy. Whoever joins after that could steer the deal.
    const earlier = evidence.seats({ hash: this.#seat.hash }).flatMap((seat) => seat.tables);
    if (earlier.some((each) => !isSameTable(each, table))) {
      entropies.remove(this.#seat.hash);
      throw unsafe("table-changed");
    }
    if (!earlier.length && !entropies.withReserve(this.#seat.hash, () => evidence.keepTable(this.#seat, table))) {
      throw unsafe("cannot-keep-receipt");
    }
  }
}

/** @type {(one: ShownTable, other: ShownTable) => boolean} */
const isSameTable = (one, other) => one.commitment === other.commitment && String(one.hashes) === String(other.hashes);

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
function mayPass(error) {
  const final = ["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND", "INVALID_INPUT"];
  return error instanceof Refusal && !final.includes(error.code) && error.key !== "table-changed";
}

const REASONS = {
  "stale-view": "The server showed another match, or an older state of this one.",
  "not-a-fair-table": "The table is full, but it is not set for a fair deal.",
  "no-receipt-for-table": "The table is full, but the server has not signed a receipt for it.",
  "unknown-key": "The receipt for the table is signed with a key that the server does not publish.",
  "table-changed": "The table changed after this player's entropy was sent, so the deal could be steered.",
  "cannot-keep-receipt": "The receipt for the table cannot be kept, because this device's storage is full or blocked.",
};

/** @param {keyof typeof REASONS} key */
export const unsafe = (key) => new Refusal({ code: "WRONG_STATUS", key, detail: REASONS[key] });
