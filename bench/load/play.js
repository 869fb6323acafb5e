// Tables that each keep one move in flight. `rate` paces all of them together; without it they go flat out.
import { setTimeout as sleep } from "node:timers/promises";
import { GraphqlTable, RestTable } from "./kifu.js";
import { PeerTable } from "./peer.js";
import { report, traffic } from "./wire.js";

const config = JSON.parse(process.argv[2]);
const Kind = { graphql: GraphqlTable, rest: RestTable, peer: PeerTable }[config.protocol];
const tables = Array.from({ length: config.tables }, () => new Kind(config));
const interval = config.rate && (1000 * config.tables) / config.rate;
let waits = [];

async function keepPlaying(table, number) {
  // Unequal head starts, so that the tables are spread over all stages of a game.
  for (let ahead = Math.floor((config.stagger * number) / config.tables); ahead > 0 && !table.over; ahead--) {
    await table.move();
  }
  table.ready();
  await started;
  let due = performance.now() + (interval * number) / config.tables;
  for (;;) {
    if (table.over) await table.newMatch();
    if (interval && due > performance.now()) await sleep(due - performance.now());
    // A move that starts late because the server was slow counts its wait from when it was due.
    const sent = interval ? Math.min(performance.now(), due + 2) : performance.now();
    await table.move();
    waits.push(performance.now() - sent);
    due += interval;
  }
}

for (const table of tables) {
  await table.seat();
  await table.newMatch();
}
const started = Promise.all(tables.map((table) => new Promise((resolve) => (table.ready = resolve))));
tables.forEach(keepPlaying);
await started;
await sleep(1000);

waits = [];
Object.assign(traffic, { frames: 0, bytes: 0 });
const start = performance.now();
report({});
await sleep(config.seconds * 1000);
waits.sort((a, b) => a - b);
report({
  moves: waits.length,
  seconds: (performance.now() - start) / 1000,
  p50: waits[Math.floor(waits.length * 0.5)],
  p99: waits[Math.floor(waits.length * 0.99)],
  frameBytes: traffic.bytes / traffic.frames,
});
