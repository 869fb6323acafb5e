// Keeping receipts, and checking an honest record.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkRecord, Kifu } from "kifu-client";
import { ALL_PASSED, clientOf, createFair, newClient, outline, playOut, resignAll, sha256 } from "./fair.js";
import { newKey } from "./liar.js";
import { canonical } from "./node_modules/kifu-client/kifu/canonical.js";
import { SERVER } from "./relay.js";
import { LONDON, newPlayer, until } from "./table.js";

const PLAIN = { reveals: "not-a-fair-deal", "own-entropy": "not-a-fair-deal", "reveal-receipt": "not-a-fair-deal" };
const createSolo = (kifu) => kifu.post("/v1/matches", { game: LONDON, seats: 1 });

test("canonical JSON is the server's", () => {
  const cases = JSON.parse(readFileSync("canonical.json", "utf8"));
  assert.deepEqual(
    cases.map(({ value }) => canonical(value)),
    cases.map(({ text }) => text),
  );
});

test("a whole plain game keeps each receipt, at a cost that does not grow", async (t) => {
  const kifu = clientOf(t, SERVER, await newPlayer({ name: 'Zoë "明" 🎲' }));
  const match = await createSolo(kifu);
  await assert.rejects(kifu.check(match.id), { code: "FORBIDDEN", key: "secret-until-end" });
  const last = await playOut(kifu, match);
  const record = await kifu.get("/v1/matches/{matchId}/record", { matchId: match.id, signed: true });
  const receipts = kifu.receipts(match.id);
  assert.equal(receipts.length, record.moves.length + 1);
  assert.deepEqual([receipts[0], receipts.at(-1)], [match.signedReceipt, last.signedReceipt]);
  assert.equal(kifu.storage.charactersWritten, kifu.storage.used);

  const keys = await (await fetch(`${SERVER}/.well-known/jwks.json`)).json();
  const findings = await kifu.check(match.id);
  assert.deepEqual(outline(findings), { ...ALL_PASSED, ...PLAIN });
  assert.deepEqual(await checkRecord(record, { keys, receipts: receipts.map((each) => ` "${each}"\r\n`) }), findings);
  assert.ok(kifu.receipts(match.id).includes(record.signature));
  await assert.rejects(checkRecord(record, { keys, receipts: [last.receipt] }), /signedReceipt/);
  await assert.rejects(checkRecord(record, {}), /jwks/);
});

test("receipts are kept from a stream and from a socket", async (t) => {
  const player = await newClient(t);
  const match = await createSolo(player);
  await resignAll(match, [player]);
  const [streaming, subscribing] = [new Kifu(SERVER), new Kifu(SERVER)];
  for await (const _ of streaming.watch(match.id)) break;
  const socket = subscribing.socket();
  const query = `subscription { match(id: "${match.id}") { signedReceipt } }`;
  await new Promise((next, refused) => socket.subscribe({ query, next, refused }));
  socket.close();
  for (const kifu of [streaming, subscribing]) {
    assert.deepEqual(kifu.receipts(match.id), player.receipts(match.id).slice(-1));
  }
  assert.deepEqual(new Kifu(`${SERVER}/another`, { storage: player.storage }).receipts(match.id), []);
});

test("a full or broken storage never breaks a move", async (t) => {
  const broken = () => assert.fail("The storage is broken.");
  for (const fault of [{ quota: 0 }, { setItem: broken, getItem: broken, key: broken, removeItem: broken }]) {
    const kifu = await newClient(t);
    const match = await createSolo(kifu);
    Object.assign(kifu.storage, fault);
    assert.ok((await kifu.play(match, match.you.legalMoves[0])).signedReceipt);
    await resignAll(match, [kifu]);
    assert.equal((await kifu.check(match.id)).verdict, "passed");
  }
});

test("damaged items are passed over", async (t) => {
  const kifu = await newClient(t);
  const match = await createFair(kifu, { seats: 1 });
  await resignAll(match, [kifu]);
  for (const damage of ["{", "null", "7", "{}"]) {
    for (const key of kifu.storage.items.keys()) kifu.storage.items.set(key, damage);
    await kifu.resumeFairDeals();
    assert.equal((await kifu.check(match.id)).verdict, "passed", damage);
  }
});

/** Gives the client a reply with a receipt for each version, a millisecond apart, with no server. */
function receiver(t, kifu) {
  const { sign } = newKey();
  const real = globalThis.fetch;
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  return async (match, count) => {
    t.mock.timers.tick(1);
    const views = Array.from({ length: count }, (_, index) => ({
      signedReceipt: sign({ match, version: index + 1, head: sha256(match) }),
    }));
    globalThis.fetch = async () => Response.json(views);
    await kifu.get("/v1/games").finally(() => Object.assign(globalThis, { fetch: real }));
    return views.map((view) => view.signedReceipt);
  };
}

test("past the bound the oldest matches go, and a pending one stays", async (t) => {
  const kifu = await newClient(t);
  const pending = await createFair(kifu);
  kifu.stopFairDeals();
  const receive = receiver(t, kifu);
  for (let number = 0; number < 40; number++) {
    await receive(`match-${number}`, 90);
    assert.ok(kifu.storage.all("match").length <= 3000);
  }
  const counts = Array.from({ length: 40 }, (_, number) => kifu.receipts(`match-${number}`).length);
  assert.match(counts.join(" "), /^(0 ){7,9}(90 )+90$/);
  assert.deepEqual(kifu.receipts(pending.id), [pending.signedReceipt]);
  assert.ok(kifu.holdsEntropy(pending));
});

test("a very long match keeps its first and its last receipts", async (t) => {
  const kifu = await newClient(t);
  const all = await receiver(t, kifu)("long", 1300);
  const kept = kifu.receipts("long");
  assert.ok(kept.length <= 1000);
  assert.deepEqual([kept.slice(0, 450), kept.slice(-450)], [all.slice(0, 450), all.slice(-450)]);
});

test("in a full storage the oldest match makes way, and nothing of others is touched", async (t) => {
  const kifu = await newClient(t);
  const receive = receiver(t, kifu);
  const counts = () => ["a", "b", "c", "d"].map((match) => kifu.receipts(match).length);
  kifu.storage.setItem("theirs", "kept");
  for (const match of ["a", "b", "c"]) await receive(match, 20);
  kifu.storage.quota = kifu.storage.used;
  await receive("d", 20);
  assert.deepEqual(counts(), [0, 20, 20, 20]);

  // Here no dropping helps, so it stops after one match.
  kifu.storage.quota = 0;
  await receive("e", 20);
  assert.deepEqual(counts(), [0, 0, 20, 20]);

  kifu.storage.quota = kifu.storage.used;
  assert.equal((await createFair(kifu, { seats: 1 })).status, "ACTIVE");
  await until(() => !kifu.storage.all("entropy").length);
  assert.deepEqual([counts(), kifu.storage.getItem("theirs")], [[0, 0, 0, 20], "kept"]);
});
