// The server allows one unfinished match, and a few requests in each two seconds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openRelay } from "./relay.js";
import { soloMatch, TOKYO } from "./table.js";

test("a quota is refused at once, and a rate is waited out", async (t) => {
  const relay = await openRelay(t);
  let { kifu, match } = await soloMatch(relay);
  await assert.rejects(kifu.post("/v1/matches", { game: TOKYO, seats: 1 }), { code: "RATE_LIMITED" });
  assert.equal(relay.requests.length, 1);

  let commands = 1;
  for (; relay.requests.length === commands; commands++) match = await kifu.play(match, "pass");
  assert.equal(new Set(relay.requests.map(({ key }) => key)).size, commands);
});
