// The checks of a fair deal. They read the seating from a record's events.

import { failed, notApplicable, passed } from "./finding.js";
import { readSigned, sha256, tableDigest } from "./signatures.js";

/** @import { FairSeat, MatchRecord, ShownTable } from "./types.js" */
/** @typedef {{seat: number, player: string, bot?: string, entropy?: string, entropyHash?: string}} SeatData */
/** @typedef {{seats: number, commitment: string, fairDeal?: boolean, sharedDeal?: boolean}} Terms */

/**
 * Every reveal matches its hash, and the deal was made from the reveals of the whole table.
 * @param {MatchRecord} record
 */
export async function checkReveals(record) {
  if (!termsOf(record).fairDeal) return notApplicable("not-a-fair-deal");
  if (bypassesEntropy(record)) return failed("deal-fixed");
  const reveals = eventsOf(record, "EntropyRevealed");
  const [start] = eventsOf(record, "MatchStarted");
  const table = tableAt(record, reveals[0]?.version ?? record.events.length);
  const late = reveals.length ? seatChangeAfter(record, reveals[0].version) : undefined;
  if (late) return failed("joined-after-reveal", { seat: late.seat, version: late.version });
  for (const { seat, entropy = "", version } of reveals) {
    if ((await sha256(entropy)) !== table.get(seat)?.entropyHash) return failed("wrong-entropy", { seat, version });
  }
  if (!start) return notApplicable("not-dealt", { missed: eventsOf(record, "RevealMissed").map(({ seat }) => seat) });
  const revealed = new Set(reveals.filter(({ version }) => version < start.version).map(({ seat }) => seat));
  const silent = [...table.values()].find(({ seat, bot, entropyHash }) => (entropyHash || !bot) && !revealed.has(seat));
  return silent ? failed("reveal-missing", { seat: silent.seat }) : passed({ count: revealed.size });
}

/**
 * The entropy of each seat that this client took went into the deal.
 * @param {MatchRecord} record
 * @param {FairSeat[]} seats
 */
export async function checkOwnEntropy(record, seats) {
  const isFair = termsOf(record).fairDeal;
  if (!seats.length) return notApplicable(isFair ? "no-entropy-kept" : "not-a-fair-deal");
  if (!isFair) return failed("not-a-fair-deal");
  const [start] = eventsOf(record, "MatchStarted");
  if (!start) return notApplicable("not-dealt");
  if (bypassesEntropy(record)) return failed("deal-fixed");
  const table = tableAt(record, record.events.length);
  const stayed = seats.filter((seat) => !hasLeft(record, seat));
  for (const { seat, hash } of stayed) {
    const reveal = eventsOf(record, "EntropyRevealed").findLast((event) => event.seat === seat);
    const isIn = reveal && reveal.version < start.version && (await sha256(reveal.entropy ?? "")) === hash;
    if (!isIn || table.get(seat)?.entropyHash !== hash) return failed("entropy-left-out", { seat });
  }
  return stayed.length ? passed({ seats: stayed.map(({ seat }) => seat) }) : notApplicable("seat-left");
}

/**
 * The receipt on which this client revealed covers the commitment and every hash, as they were shown.
 * @param {MatchRecord} record
 * @param {FairSeat[]} seats
 */
export async function checkRevealReceipt(record, seats) {
  if (!seats.length) return notApplicable(termsOf(record).fairDeal ? "no-entropy-kept" : "not-a-fair-deal");
  const tables = seats.flatMap((seat) => seat.tables);
  if (!tables.length) return notApplicable("not-revealed");
  for (const table of tables) {
    const fault = await faultOf(record, table);
    if (fault) return failed(fault, { version: table.version, receipt: table.receipt });
  }
  return passed({ version: tables[0].version, receipt: tables[0].receipt });
}

/**
 * The `table` of a true receipt for this version. Null unless a fair deal has all its players by then.
 * @param {MatchRecord} record
 * @param {number} version
 */
export async function tableDigestAt(record, version) {
  const { fairDeal, seats, commitment } = termsOf(record);
  const table = [...tableAt(record, version).values()].sort((one, other) => one.seat - other.seat);
  const hashes = table.map(({ entropyHash }) => entropyHash || null);
  return fairDeal && hashes.length === seats ? tableDigest(commitment, hashes) : null;
}

/**
 * @param {MatchRecord} record
 * @param {ShownTable} shown
 */
async function faultOf(record, { receipt, version, commitment, hashes }) {
  const signed = await readSigned(receipt);
  if (signed?.version !== version || signed.head !== record.events[version - 1]?.hash) return "contradicted";
  const terms = termsOf(record);
  if (terms.commitment !== commitment) return "other-commitment";
  const table = tableAt(record, version);
  if (table.size < terms.seats) return "table-not-full";
  const isAsShown = hashes.every((hash, seat) => hash === (table.get(seat)?.entropyHash || null));
  if (!isAsShown || hashes.length !== terms.seats) return "other-hashes";
  return seatChangeAfter(record, version) ? "joined-after-reveal" : null;
}

/**
 * Whether the seat was given up before this client revealed.
 * @param {MatchRecord} record
 * @param {FairSeat} seat
 */
function hasLeft(record, { seat, hash, tables }) {
  const joined = eventsOf(record, "PlayerJoined").find((event) => event.seat === seat && event.entropyHash === hash);
  if (!joined || tables.length) return false;
  return eventsOf(record, "PlayerLeft").some((event) => event.seat === seat && event.version > joined.version);
}

/**
 * A shared deal uses no entropy, and a scripted one puts chosen cards first.
 * @param {MatchRecord} record
 */
function bypassesEntropy(record) {
  const { script, deal } = /** @type {{script?: object, deal?: object}} */ (record.events[0].data.secret);
  return Boolean(termsOf(record).sharedDeal) || Object.keys({ ...script, ...deal }).length > 0;
}

/**
 * Who has each seat once this version is reached.
 * @param {MatchRecord} record
 * @param {number} version
 */
function tableAt(record, version) {
  /** @type {Map<number, SeatData>} */
  const table = new Map();
  for (const { type, data } of record.events.slice(0, version)) {
    const occupant = /** @type {SeatData} */ (data);
    if (type === "PlayerJoined") table.set(occupant.seat, occupant);
    if (type === "PlayerLeft") table.delete(occupant.seat);
  }
  return table;
}

/** @type {(record: MatchRecord, type: string) => (SeatData & {version: number})[]} */
const eventsOf = (record, type) =>
  record.events
    .filter((event) => event.type === type)
    .map(({ data, version }) => ({ .../** @type {SeatData} */ (data), version }));

/**
 * @param {MatchRecord} record
 * @param {number} version
 */
function seatChangeAfter(record, version) {
  const changes = [...eventsOf(record, "PlayerJoined"), ...eventsOf(record, "PlayerLeft")];
  return changes.find((event) => event.version > version);
}

/** @type {(record: MatchRecord) => Terms} */
const termsOf = (record) => /** @type {Terms} */ (record.events[0].data.terms);
