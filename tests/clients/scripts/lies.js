// Each lie of a host is refused before the reveal, or caught by the check.

import assert from "node:assert/strict";
import { test } from "node:test";
import { checkRecord } from "kifu-client";
import { createFair, failures, join, look, newClient, reaches, resignAll, sha256 } from "./fair.js";
import { newKey, openLiar, rechain, signRecord } from "./liar.js";
import { until } from "./table.js";

const claimsIn = (receipt) => JSON.parse(Buffer.from(receipt.split(".")[1], "base64url"));
const eventOf = (record, type, seat) => record.events.find((each) => each.type === type && each.data.seat === seat);
const isFull = (match) => match.seats.every((seat) => seat.player);

/** The view with a table receipt that fits it, however false it is. */
function signedFor(match, { key }) {
  const table = sha256(JSON.stringify([match.commitment, ...match.seats.map((seat) => seat.entropyHash)]));
  return { ...match, tableReceipt: key.sign({ ...claimsIn(match.signedReceipt), table }) };
}

/** Each changes the view of a full table. `first` is the view from before it was full. */
const FALSE_TABLES = {
  "an older receipt": ["no-receipt-for-table", (_, { first }) => ({ tableReceipt: first.signedReceipt })],
  "no receipt": ["no-receipt-for-table", () => ({ tableReceipt: null })],
  "a receipt of another match": [
    "no-receipt-for-table",
    (match, { key }) => ({ tableReceipt: key.sign({ ...claimsIn(match.tableReceipt), match: "another" }) }),
  ],
  "a receipt whose signature does not hold": [
    "no-receipt-for-table",
    (match, { first }) => ({ tableReceipt: match.tableReceipt.slice(0, -86) + first.signedReceipt.slice(-86) }),
  ],
  "a key that it does not publish": [
    "unknown-key",
    (match) => ({ tableReceipt: newKey().sign(claimsIn(match.tableReceipt)) }),
  ],
  "a receipt that names no table": ["no-receipt-for-table", (match) => ({ tableReceipt: match.signedReceipt })],
  "a commitment that it did not sign": ["no-receipt-for-table", () => ({ commitment: sha256("another seed") })],
  "a hash that it did not sign": [
    "no-receipt-for-table",
    ({ seats }) => ({ seats: [seats[0], { ...seats[1], entropyHash: sha256("for show") }] }),
  ],
  "a person with no hash": [
    "not-a-fair-table",
    ({ seats }) => ({ seats: [seats[0], { ...seats[1], entropyHash: null }] }),
  ],
  "a scripted deal": ["not-a-fair-table", () => ({ scripted: true })],
  "a version from before the join": ["stale-view", () => ({ version: 1 })],
};

for (const [lie, [problem, change]] of Object.entries(FALSE_TABLES)) {
  test(`no reveal for a full table with ${lie}, until the host shows the truth`, async (t) => {
    const liar = await openLiar(t);
    const kifu = await newClient(t, liar.url);
    const first = await createFair(kifu);
    liar.view = (match) => isFull(match) ? { ...match, ...change(match, { first, key: liar.key }) } : match;
    await join(await newClient(t), first);
    await until(() => kifu.problems.length);
    assert.deepEqual([kifu.problems, liar.reveals(), kifu.storage.all("table")], [[problem], 0, []]);

    liar.view = () => {};
    await reaches(first, "ACTIVE");
  });
}

/** The host shows an ally's seat as taken, to learn the entropy before the ally chooses a hash. */
async function revealedToAFalseTable(t) {
  const liar = await openLiar(t);
  const kifu = await newClient(t, liar.url);
  const ally = { player: { id: "ally", name: "Ally" }, entropyHash: sha256("for show") };
  liar.view = (match) => signedFor({ ...match, seats: [match.seats[0], { ...match.seats[1], ...ally }] }, liar);
  liar.dropReveals = true;
  const match = await createFair(kifu);
  assert.ok(liar.reveals());
  return { liar, kifu, match, entropy: kifu.storage.all("entropy")[0].text };
}

test("a table that changes after the entropy was sent gets no reveal, and the check shows why", async (t) => {
  const { liar, kifu, match, entropy } = await revealedToAFalseTable(t);
  const evidence = kifu.storage.all("table");
  const ally = await newClient(t);
  await join(ally, match);
  liar.view = () => {};
  await until(() => kifu.problems.includes("table-changed"));
  assert.equal((await look(match)).seats[0].revealed, false);
  assert.deepEqual([kifu.storage.all("table"), kifu.storage.all("entropy")], [evidence, []]);

  // The host knows the entropy, and reveals it in the player's name.
  liar.dropReveals = false;
  await kifu.post("/v1/matches/{matchId}/reveal", { matchId: match.id, entropy });
  await reaches(match, "ACTIVE");
  await resignAll(match, [kifu, ally]);
  assert.deepEqual(failures(await kifu.check(match.id)), { receipts: "two-stories", "reveal-receipt": "table-not-full" });
});

test("a host that seats the player with another hash is refused", async (t) => {
  const liar = await openLiar(t);
  const kifu = await newClient(t, liar.url);
  liar.view = (match) => ({ ...match, seats: [{ ...match.seats[0], entropyHash: sha256("the host's") }] });
  await assert.rejects(createFair(kifu, { seats: 1 }), { key: "entropy-left-out" });
  assert.equal(liar.reveals(), 0);
});

test("a host that takes a join with no hash, and shows a fair deal, is refused", async (t) => {
  const liar = await openLiar(t);
  const plain = await createFair(await newClient(t), { fairDeal: false });
  liar.view = (match) => ({ ...match, fairDeal: true });
  await assert.rejects(join(await newClient(t, liar.url), plain), { key: "entropy-left-out" });
});

test("a player who was shown a fair deal takes no seat in a plain one", async (t) => {
  const [host, kifu] = [await newClient(t), await newClient(t)];
  const plain = await createFair(host, { fairDeal: false });
  await assert.rejects(join(kifu, plain, { entropy: "early" }, { fairDeal: true }), { key: "not-a-fair-deal" });
  assert.deepEqual([(await look(plain)).status, kifu.storage.all("entropy")], ["OPEN", []]);
});

test("a rematch that was to be fair and comes back plain is refused", async (t) => {
  const liar = await openLiar(t);
  const kifu = await newClient(t, liar.url);
  const match = await createFair(kifu, { bots: ["RANDOM"] });
  await resignAll(match, [kifu]);
  liar.view = ({ seats, ...rest }) => ({ ...rest, fairDeal: false, seats: seats.map((seat) => ({ ...seat, entropyHash: null })) });
  const asked = kifu.post("/v1/matches/{matchId}/rematch", { matchId: match.id }, { fairDeal: true });
  await assert.rejects(asked, { key: "entropy-left-out" });
});

test("a hash is never revealed for a second match", async (t) => {
  const liar = await openLiar(t);
  const kifu = await newClient(t, liar.url);
  const waiting = await createFair(kifu);
  const other = await createFair(kifu, { seats: 1, entropyHash: waiting.seats[0].entropyHash });
  await kifu.get("/v1/matches/{id}", { id: other.id });
  await kifu.resumeFairDeals();
  await join(await newClient(t), waiting);
  await reaches(waiting, "ACTIVE");
  assert.deepEqual([liar.reveals(), (await look(other)).status], [1, "OPEN"]);
});

test("false records", async (t) => {
  const liar = await openLiar(t);
  const players = [await newClient(t, liar.url), await newClient(t)];
  const [kifu] = players;
  const match = await createFair(kifu);
  await join(players[1], match);
  await reaches(match, "ACTIVE");
  const view = await kifu.get("/v1/matches/{id}", { id: match.id });
  const moved = await kifu.play(view, view.you.legalMoves[0]);
  await resignAll(match, players);
  const last = await kifu.get("/v1/matches/{id}", { id: match.id });
  const kept = new Map(kifu.storage.items);

  const signed = (record) => signRecord(record, liar.key);
  const retold = (record) => signed(rechain(record));
  async function checked(change, finish = (record) => record) {
    liar.record = (record) => {
      change(record);
      return finish(record);
    };
    const findings = await kifu.check(match.id);
    for (const key of [...kifu.storage.items.keys()]) if (!kept.has(key)) kifu.storage.removeItem(key);
    assert.equal(findings.verdict, Object.keys(failures(findings)).length ? "failed" : "passed");
    return findings;
  }
  const caught = (lie, expected, change, finish) =>
    t.test(lie, async () => assert.deepEqual(failures(await checked(change, finish)), expected));
  const unchanged = () => {};
  const changeMove = (record) => {
    record.events[moved.version - 1].at += 1;
  };
  const setReveal = (seat) => (record) => {
    eventOf(record, "EntropyRevealed", seat).data.entropy = "chosen";
  };
  const twoStories = { receipts: "two-stories" };
  const fromTheStart = { ...twoStories, "reveal-receipt": "contradicted" };

  await caught("none, under a new key", {}, unchanged, retold);
  await caught("no signature", { signature: "unsigned" }, (record) => delete record.signature);
  await caught("another's key", { signature: "unknown-key" }, unchanged, (record) => signRecord(record, newKey()));
  await caught("a receipt as the signature", { signature: "record-changed" }, (record) => {
    record.signature = last.signedReceipt;
  });
  await caught("a changed name", { signature: "record-changed" }, (record) => {
    record.names[record.players[0]] = "Eve";
  });
  await caught("a changed event", { signature: "record-changed", chain: "broken-link" }, changeMove);
  await caught("a new chain", { signature: "record-changed", receipts: "contradicted" }, changeMove, rechain);
  await caught("a new chain, signed", twoStories, changeMove, retold);
  await caught("events cut off", { receipts: "record-ends-early" }, (record) => record.events.pop(), retold);
  await caught("other components", { chain: "components-changed" }, (record) => record.components.pencils.pop(), signed);
  await caught("another seed", { seed: "wrong-seed" }, (record) => Object.assign(record, { seed: sha256("") }), signed);
  await caught("another reveal of a rival", { ...twoStories, reveals: "wrong-entropy" }, setReveal(1), retold);
  const leftOut = { ...twoStories, reveals: "wrong-entropy", "own-entropy": "entropy-left-out" };
  await caught("another reveal of this player", leftOut, setReveal(0), retold);
  const script = (record) => Object.assign(record.events[0].data.secret, { script: { pencils: ["blue"] } });
  await caught("a script", { ...fromTheStart, reveals: "deal-fixed", "own-entropy": "deal-fixed" }, script, retold);
  const seed = (record) => {
    record.seed = sha256("chosen");
    record.events[0].data.secret.seed = record.seed;
  };
  await caught("a seed that was not committed to", { ...fromTheStart, seed: "wrong-seed" }, seed, retold);
  const plain = (record) => delete record.events[0].data.terms.fairDeal;
  await caught("a plain deal", { ...fromTheStart, "own-entropy": "not-a-fair-deal" }, plain, retold);
  const id = (record) => Object.assign(record, { id: "another" });
  await caught("another match", { signature: "other-match", chain: "other-match" }, id, signed);

  await t.test("two stories come with the two texts that prove it", async () => {
    let told;
    const tell = (record) => {
      told = retold(record);
      return told;
    };
    const { facts } = (await checked(changeMove, tell)).checks.find(({ key }) => key === "receipts");
    assert.deepEqual([facts.receipt, facts.contradicts], [moved.signedReceipt, told.signature]);
  });

  await t.test("two receipts for one version are both kept, and are two stories", async () => {
    const second = liar.key.sign({ match: match.id, version: last.version + 1, head: sha256("one") });
    const third = liar.key.sign({ match: match.id, version: last.version + 1, head: sha256("other") });
    for (const signedReceipt of [second, third]) {
      liar.view = (shown) => ({ ...shown, signedReceipt });
      await kifu.get("/v1/matches/{id}", { id: match.id });
    }
    const { reason, facts } = (await checked(unchanged)).checks.find(({ key }) => key === "receipts");
    assert.deepEqual([reason, new Set([facts.receipt, facts.contradicts])], ["two-stories", new Set([second, third])]);
  });

  await t.test("what is no record fails, and throws nothing", async () => {
    const deep = JSON.parse(`${"[".repeat(20_000)}${"]".repeat(20_000)}`);
    for (const record of [null, 3, "text", [], {}, { events: [] }, { events: [null] }, { events: [{ version: 1, deep }] }]) {
      const findings = await checkRecord(record, { keys: { keys: [] }, receipts: kifu.receipts(match.id) });
      assert.equal(failures(findings).seed, "not-a-record");
    }
  });
});

for (const [reason, change] of Object.entries({
  "other-commitment": () => ({ commitment: sha256("another seed") }),
  "other-hashes": ({ seats }) => ({ seats: [seats[0], { ...seats[1], entropyHash: sha256("for show") }] }),
})) {
  test(`a table that was not as shown: ${reason}`, async (t) => {
    const liar = await openLiar(t);
    liar.view = (match) => (match.tableReceipt ? signedFor({ ...match, ...change(match) }, liar) : match);
    const kifu = await newClient(t, liar.url);
    const match = await createFair(kifu, { bots: ["RANDOM"] });
    await resignAll(match, [kifu]);
    assert.deepEqual(failures(await kifu.check(match.id)), { receipts: "two-stories", "reveal-receipt": reason });
  });
}
