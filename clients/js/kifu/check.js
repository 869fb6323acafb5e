// Checks a record against the server's keys and against what a client kept. It knows no rule of any game.

import { canonical } from "./canonical.js";
import { checkOwnEntropy, checkRevealReceipt, checkReveals, tableDigestAt } from "./check-deal.js";
import { failed, notApplicable, passed } from "./finding.js";
import { keysIn, readSigned, requireWebCrypto, sha256 } from "./signatures.js";

/** @import { Outcome } from "./finding.js" */
/** @import { Finding, Findings, MatchRecord, RecordEvidence } from "./types.js" */

const NO_HASH = "0".repeat(64);

/**
 * Check a signed record with no server. A record of any shape gives findings, and no error.
 * @param {MatchRecord} record
 * @param {RecordEvidence} evidence
 * @returns {Promise<Findings>}
 */
export async function checkRecord(record, { keys, receipts = [], seats = [], matchId = record?.id }) {
  if (!keys) throw new TypeError("A check needs `keys`: the content of the server's /.well-known/jwks.json.");
  if (receipts.some((receipt) => /^[0-9a-f]{64}$/i.test(tidyReceipt(receipt)))) {
    throw new TypeError("A check takes each `signedReceipt`. A plain `receipt` is for `kifu verify`.");
  }
  await requireWebCrypto();
  const known = keysIn(keys);
  const signature = await finding("signature", () => checkSignature(record, matchId, known));
  const chain = await finding("chain", () => checkChain(record, matchId));
  const vouchedFor = signature.verdict === "passed" && chain.verdict === "passed";
  const revealedOn = seats.flatMap((seat) => seat.tables.map((table) => table.receipt));
  const held = [...new Set([...receipts, ...revealedOn].map(tidyReceipt))];
  const checks = [
    signature,
    chain,
    await finding("seed", () => checkSeed(record)),
    await finding("receipts", () => checkReceipts(record, held, { matchId, known, vouchedFor })),
    await finding("reveals", () => checkReveals(record)),
    await finding("own-entropy", () => checkOwnEntropy(record, seats)),
    await finding("reveal-receipt", () => checkRevealReceipt(record, seats)),
    /** @type {Finding} */ ({
      key: "rules",
      verdict: "not-checked",
      reason: "needs-kifu-verify",
      facts: { command: "kifu verify" },
    }),
  ];
  return { matchId, verdict: checks.some((check) => check.verdict === "failed") ? "failed" : "passed", checks };
}

/** @type {(pasted: string) => string} */
const tidyReceipt = (pasted) => String(pasted).replace(/[\s"']/g, "");

/**
 * @param {Finding["key"]} key
 * @param {() => Outcome | Promise<Outcome>} check
 * @returns {Promise<Finding>}
 */
async function finding(key, check) {
  try {
    return { key, ...(await check()) };
  } catch (error) {
    // The record comes from the party under suspicion, so it may lack any field or be nested without end.
    if (error instanceof TypeError || error instanceof RangeError) return { key, ...failed("not-a-record") };
    throw error;
  }
}

/**
 * @param {MatchRecord} record
 * @param {string} matchId
 * @param {Set<string | undefined>} known
 */
async function checkSignature({ signature, ...rest }, matchId, known) {
  if (!signature) return failed("unsigned");
  const signed = await readSigned(signature);
  if (!signed) return failed("bad-signature");
  const facts = { key: signed.key };
  if (!known.has(signed.key)) return failed("unknown-key", facts);
  if (signed.match !== matchId) return failed("other-match", facts);
  const namesTheEnd = signed.version === rest.events.length && signed.head === rest.head;
  const isUnchanged = namesTheEnd && signed.record === (await sha256(canonical(rest)));
  return isUnchanged ? passed(facts) : failed("record-changed", facts);
}

/**
 * @param {MatchRecord} record
 * @param {string} matchId
 */
async function checkChain({ id, events, head, components }, matchId) {
  let previous = NO_HASH;
  for (const [index, { salt, hash, ...body }] of events.entries()) {
    const follows = body.version === index + 1 && hash === (await sha256(previous + salt + canonical(body)));
    if (!follows) return failed("broken-link", { version: index + 1 });
    previous = hash;
  }
  if (head !== previous) return failed("wrong-head");
  const terms = /** @type {{id: string, components: string}} */ (events[0].data.terms);
  if (id !== matchId || terms.id !== matchId) return failed("other-match");
  if (terms.components !== (await sha256(canonical(components)))) return failed("components-changed");
  return passed({ events: events.length, head });
}

/** @param {MatchRecord} record */
async function checkSeed({ seed, events }) {
  const { terms, secret } = /** @type {{terms: {commitment: string}, secret: {seed: string}}} */ (events[0].data);
  const facts = { seed, commitment: terms.commitment };
  if (seed !== secret.seed || !/^[0-9a-f]{64}$/.test(seed)) return failed("wrong-seed", facts);
  const bytes = Uint8Array.from(seed.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return (await sha256(bytes)) === terms.commitment ? passed(facts) : failed("wrong-seed", facts);
}

/**
 * @param {MatchRecord} record
 * @param {string[]} receipts
 * @param {{matchId: string, known: Set<string | undefined>, vouchedFor: boolean}} context
 *   `vouchedFor` says that the server's signature covers every hash in the record.
 */
async function checkReceipts(record, receipts, { matchId, known, vouchedFor }) {
  if (!receipts.length) return notApplicable("no-receipts", { count: 0 });
  const count = receipts.length;
  /** @type {Outcome[]} */
  const faults = [];
  /** @type {Map<number, {head: string, receipt: string}>} */
  const byVersion = new Map();
  for (const receipt of receipts) {
    const signed = await readSigned(receipt);
    if (!signed) faults.push(failed("bad-signature", { count, receipt }));
    else if (!known.has(signed.key)) faults.push(failed("unknown-key", { count, receipt, key: signed.key }));
    else if (signed.match !== matchId) faults.push(failed("other-match", { count, receipt }));
    else {
      const { version, head, table } = signed;
      const facts = { count, receipt, version };
      const [event, twin] = [record.events[version - 1], byVersion.get(version)];
      if (twin && twin.head !== head) return failed("two-stories", { ...facts, contradicts: twin.receipt });
      byVersion.set(version, { head, receipt });
      // A record from before a referee reopened the match is short too, so this proves nothing to others.
      if (!event) faults.push(failed("record-ends-early", facts));
      else if (event.hash === head && (!table || table === (await tableDigestAt(record, version)))) continue;
      else if (vouchedFor) return failed("two-stories", { ...facts, contradicts: record.signature ?? undefined });
      else faults.push(failed("contradicted", facts));
    }
  }
  return faults[0] ?? passed({ count, version: Math.max(...byVersion.keys()), events: record.events.length });
}
