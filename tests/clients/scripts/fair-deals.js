// Fair deals with an honest server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Kifu } from "kifu-client";
import { ALL_PASSED, clientOf, createFair, join, look, newClient, outline, reaches } from "./fair.js";
import { resignAll, sha256, TestStorage } from "./fair.js";
import { answer, loseReply, openRelay, SERVER, withholdReply } from "./relay.js";
import { LONDON, newPlayer, until } from "./table.js";

async function assertFair(match, players) {
  await reaches(match, "ACTIVE");
  await resignAll(match, players);
  for (const kifu of players) {
    assert.deepEqual(outline(await kifu.check(match.id)), ALL_PASSED);
    await until(() => !kifu.storage.all("entropy").length && !kifu.storage.all("reserve").length);
    assert.deepEqual(kifu.problems, []);
  }
}

test("a solo game and a bot game have started when the create returns", async (t) => {
  const kifu = await newClient(t);
  const hashes = new Set();
  for (const terms of [{ seats: 1 }, { bots: ["RANDOM"], entropy: "the caller's own" }]) {
    const match = await createFair(kifu, terms);
    assert.equal(match.status, "ACTIVE");
    hashes.add(match.seats[0].entropyHash);
    await assertFair(match, [kifu]);
  }
  assert.equal(hashes.size, 2);
});

test("two people play a private match and its rematch", async (t) => {
  const players = [await newClient(t), await newClient(t)];
  const match = await createFair(players[0], { private: true });
  assert.ok(players[0].holdsEntropy(match));
  assert.ok(!new Kifu(SERVER, { token: players[0].token }).holdsEntropy(match));
  await join(players[1], match, { entropy: "meant for a plain match" });
  await assertFair(match, players);

  const outsider = outline(await new Kifu(SERVER).check(` ${match.id.toUpperCase()}\n`, match));
  const unseen = { receipts: "no-receipts", "own-entropy": "no-entropy-kept", "reveal-receipt": "no-entropy-kept" };
  assert.deepEqual(outsider, { ...ALL_PASSED, ...unseen });

  const ask = (kifu) => kifu.post("/v1/matches/{matchId}/rematch", { matchId: match.id });
  const [rematch] = await Promise.all([ask(players[0]), ask(players[0])]);
  assert.equal(players[0].storage.all("entropy").length, 1);
  await ask(players[1]);
  await assertFair(rematch, players);
});

test("a plain join is one request, and needs no storage", async (t) => {
  const relay = await openRelay(t);
  const match = await (await newPlayer()).post("/v1/matches", { game: LONDON, seats: 2 });
  const kifu = await newClient(t, relay.url);
  kifu.storage.quota = 0;
  assert.equal((await join(kifu, match)).status, "ACTIVE");
  assert.equal(relay.requests.length, 1);
});

test("the admin opens a table and keeps no entropy", async (t) => {
  const admin = clientOf(t, SERVER, { token: process.env.ADMIN_TOKEN });
  const match = await createFair(admin, { seats: 1 });
  assert.deepEqual(admin.storage.all("entropy"), []);
  const kifu = await newClient(t);
  await join(kifu, match);
  await assertFair(match, [kifu]);
});

test("a caller who sends a hash does the reveal, and a miss is in the findings", async (t) => {
  const [kifu, silent] = [await newClient(t), await newClient(t)];
  const match = await createFair(kifu);
  await join(silent, match, { entropyHash: sha256("never told") });
  await until(async () => (await look(match)).seats[0].revealed);
  assert.deepEqual(silent.storage.all("entropy"), []);
  await silent.post("/v1/matches/{matchId}/leave", { matchId: match.id });

  const findings = await kifu.check(match.id);
  assert.deepEqual(outline(findings), { ...ALL_PASSED, reveals: "not-dealt", "own-entropy": "not-dealt" });
  assert.deepEqual(findings.checks.find(({ key }) => key === "reveals").facts, { missed: [1] });
});

test("leaving forgets the entropy, and joining again makes another", async (t) => {
  const players = [await newClient(t), await newClient(t)];
  const match = await createFair(players[0], { seats: 3 });
  const first = await join(players[1], match);
  await players[1].post("/v1/matches/{matchId}/leave", { matchId: match.id });
  await until(() => !players[1].storage.all("entropy").length);
  const second = await join(players[1], match);
  assert.notEqual(second.seats[1].entropyHash, first.seats[1].entropyHash);
  await players[0].post("/v1/matches/{matchId}/bots", { matchId: match.id, bot: "RANDOM" });
  await assertFair(match, players);
});

test("a refused create keeps nothing", async (t) => {
  const kifu = await newClient(t);
  await assert.rejects(createFair(kifu, { seats: 19 }), { code: "INVALID_INPUT" });
  assert.equal(kifu.storage.length, 0);
});

test("every try and every repeat of a command has the same hash", async (t) => {
  const relay = await openRelay(t);
  const players = [await newClient(t, relay.url), await newClient(t)];
  const create = () => createFair(players[0], {}, { idempotencyKey: "one" });
  const sit = (match) => join(players[1], match, {}, { idempotencyKey: "one" });
  relay.faults.push(loseReply);
  const [match, twin] = await Promise.all([create(), create()]);
  assert.equal(twin.id, match.id);
  await Promise.all([sit(match), sit(match)]);
  await assertFair(match, players);
  assert.equal((await create()).id, match.id);
  assert.equal((await sit(match)).you.seat, 1);
});

test("a create that throws after it took effect is still revealed", async (t) => {
  const relay = await openRelay(t);
  const kifu = await newClient(t, relay.url, { retrySeconds: 0 });
  relay.faults.push(loseReply, answer(503));
  await assert.rejects(createFair(kifu, { seats: 1 }), { key: "unreachable" });
  const { edges } = await new Kifu(SERVER, { token: kifu.token }).get("/v1/me/matches");
  await assertFair(edges[0].node, [kifu]);
});

test("the reveal is tried again through faults", async (t) => {
  const relay = await openRelay(t);
  const kifu = await newClient(t, relay.url, { retrySeconds: 0 });
  const faults = [answer(503), answer(500), loseReply];
  relay.faultFor = ({ url }) => (url.endsWith("/reveal") ? faults.shift() : undefined);
  const match = await createFair(kifu, { seats: 1 });
  assert.equal(match.status, "OPEN");
  await reaches(match, "ACTIVE");
  await until(() => !kifu.holdsEntropy(match));
  assert.deepEqual([faults, kifu.problems, kifu.storage.all("table").length], [[], ["unexpected-reply"], 1]);
});

const neverArrives = () => {};
const RELOADS = {
  "while the create's reply is on its way": ["/v1/matches", withholdReply],
  "while the keys are being read": ["/jwks.json", neverArrives],
  "while the reveal is on its way": ["/reveal", neverArrives],
  "while the reveal's reply is on its way": ["/reveal", withholdReply],
};

for (const [moment, [route, fault]] of Object.entries(RELOADS)) {
  test(`a reload ${moment}`, async (t) => {
    const relay = await openRelay(t);
    const before = await newClient(t, relay.url);
    const direct = new Kifu(SERVER, { token: before.token });
    const closing = new AbortController();
    let stored;
    relay.faultFor = ({ url }) => {
      if (!url.endsWith(route) || stored) return undefined;
      stored = new TestStorage(before.storage.items);
      return fault;
    };
    const created = createFair(before, { seats: 1 }, { signal: closing.signal }).catch(() => {});
    await until(async () => stored && (await direct.get("/v1/me/matches")).edges.length);
    before.storage.items.clear();
    closing.abort();
    before.stopFairDeals();
    await created;

    const after = clientOf(t, relay.url, before, { storage: stored });
    await after.resumeFairDeals();
    const { edges } = await direct.get("/v1/me/matches");
    await assertFair(edges[0].node, [after]);
    assert.equal(edges.length, 1);
  });
}

test("a reload while the table fills, taken up by reading the match with a new token", async (t) => {
  const [before, other] = [await newClient(t), await newClient(t)];
  const match = await createFair(before);
  before.stopFairDeals();
  assert.equal((await join(other, match)).seats[0].revealed, false);
  const after = clientOf(t, SERVER, await before.post("/v1/me/tokens/rotate"), { storage: before.storage });
  await after.get("/v1/matches/{id}", { id: match.id });
  await assertFair(match, [after, other]);
});

test("an entropy whose request never arrived takes no seat, and is forgotten later", async (t) => {
  const relay = await openRelay(t);
  const kifu = await newClient(t, relay.url, { retrySeconds: 0 });
  relay.faults.push(answer(503));
  await assert.rejects(createFair(kifu), { code: "UNAVAILABLE" });
  await kifu.resumeFairDeals();
  assert.equal(kifu.storage.all("entropy").length, 1);

  t.mock.timers.enable({ apis: ["Date"], now: Date.now() + 2 * 3_600_000 });
  await clientOf(t, relay.url, await newPlayer(), { storage: kifu.storage }).resumeFairDeals();
  assert.equal(kifu.storage.all("entropy").length, 1);
  await kifu.resumeFairDeals();
  assert.equal(kifu.storage.length, 0);
  assert.deepEqual((await kifu.get("/v1/me/matches")).edges, []);
});

test("two tabs and two players share one storage", async (t) => {
  const storage = new TestStorage();
  const [aki, ben] = [await newClient(t, SERVER, { storage }), await newClient(t, SERVER, { storage })];
  const secondTab = clientOf(t, SERVER, aki, { storage });
  const matches = await Promise.all([createFair(aki, { private: true }), createFair(secondTab)]);
  aki.stopFairDeals();
  secondTab.stopFairDeals();

  await ben.resumeFairDeals();
  for (const match of matches) await join(ben, match);
  await ben.resumeFairDeals();
  for (const match of matches) assert.equal((await look(match)).seats[0].revealed, false);
  assert.equal(storage.all("entropy").length, 2);

  await Promise.all([aki.resumeFairDeals(), secondTab.resumeFairDeals()]);
  for (const match of matches) await reaches(match, "ACTIVE");
  for (const match of matches) await assertFair(match, [aki, ben]);
});

test("a storage that cannot keep the entropy is refused before the seat is taken", async (t) => {
  const match = await createFair(await newClient(t));
  const full = Object.assign(new TestStorage(), { quota: 1000 });
  const forgetful = Object.assign(new TestStorage(), { setItem() {} });
  for (const storage of [full, forgetful]) {
    await assert.rejects(join(await newClient(t, SERVER, { storage }), match), { key: "cannot-keep-entropy" });
    assert.equal(storage.length, 0);
  }
  assert.equal((await look(match)).version, match.version);
  assert.throws(() => new Kifu(SERVER, { storage: new Map() }), /getItem, setItem/);
});

test("a storage that fills up after the join does not stop the reveal", async (t) => {
  const players = [await newClient(t), await newClient(t)];
  const match = await createFair(players[0]);
  players[0].storage.quota = players[0].storage.used;
  await join(players[1], match);
  await assertFair(match, players);

  const [{ receipt }] = players[0].storage.all("table");
  for (const key of [...players[0].storage.items.keys()]) if (key.includes(" receipt ")) players[0].storage.removeItem(key);
  assert.deepEqual(players[0].receipts(match.id), [receipt]);
});
