// Whole fair games, checked by the library and by npm's jose. It leaves a record and its receipts for `kifu verify`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { ALL_PASSED, createFair, join, newClient, outline, playOut, resignAll } from "./fair.js";
import { SERVER } from "./relay.js";
import { TOKYO } from "./table.js";

const { compactVerify, createRemoteJWKSet } = await import(process.env.JOSE);
const keys = createRemoteJWKSet(new URL(`${SERVER}/.well-known/jwks.json`));
const claimsByJose = async (text) => JSON.parse(Buffer.from((await compactVerify(text, keys)).payload));

const TABLES = { solo: [1, { seats: 1 }], bot: [1, { game: TOKYO, bots: ["RANDOM"] }], people: [2, {}] };

for (const [name, [people, terms]] of Object.entries(TABLES)) {
  test(name, async (t) => {
    const players = await Promise.all(Array.from({ length: people }, () => newClient(t)));
    const match = await createFair(players[0], terms);
    for (const kifu of players.slice(1)) await join(kifu, match);
    await Promise.all(players.map((kifu) => playOut(kifu, match)));
    for (const kifu of players) assert.deepEqual(outline(await kifu.check(match.id)), ALL_PASSED);

    const record = await players[0].get("/v1/matches/{matchId}/record", { matchId: match.id, signed: true });
    const receipts = players.flatMap((kifu) => kifu.receipts(match.id));
    for (const receipt of receipts) {
      const claims = await claimsByJose(receipt);
      assert.deepEqual([claims.match, claims.head], [match.id, record.events[claims.version - 1].hash]);
    }
    assert.equal((await claimsByJose(record.signature)).head, record.head);
    const forged = receipts[0].slice(0, -86) + record.signature.slice(-86);
    await assert.rejects(claimsByJose(forged), { code: "ERR_JWS_SIGNATURE_VERIFICATION_FAILED" });
    writeFileSync(`${name}.json`, JSON.stringify({ record, receipts }));
  });
}

test("a record of Yokohama", async (t) => {
  const kifu = await newClient(t);
  const match = await createFair(kifu, { game: "yokohama", bots: ["RANDOM"] });
  await resignAll(match, [kifu]);
  assert.deepEqual(outline(await kifu.check(match.id)), ALL_PASSED);
});
