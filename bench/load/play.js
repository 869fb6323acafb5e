// Tables that each keep one move in flight. They go flat out, and then all together at `rate` moves a second.
import { setTimeout as sleep } from "node:timers/promises";
import { GraphqlTable, RestTable } from "./kifu.js";
import { PeerTable } from "./peer.js";
import { report, traffic } from "./wire.js";

const config = JSON.parse(process.argv[2]);
const Kind = { graphql: GraphqlTable, rest: RestTable, peer: PeerTable }[config.protocol];
const tables = Array.from({ length: config.tables }, () => new Kind(config));
const interval = (1000 * config.tables) / config.rate;
let pacedFrom = null;
let waits = [];

async function keepPlaying(table, number) {
  // Unequal head starts, so that the tables are spread over all stages of a game.
  for (let ahead = Math.floor((config.stagger * number) / config.tables); ahead > 0 && !table.over; ahead--) {
    await table.move();
  }
  table.ready();
  await started;
  while (pacedFrom === null) await timedMove(table, Infinity);
  for (let due = pacedFrom + (interval * number) / config.tables; ; due += interval) {
    if (table.over) await table.newMatch();
    if (due > performance.now()) await sleep(due - performance.now());
    // A move that starts late because the server was slow counts its wait from when it was due, give or take a timer.
    await timedMove(table, due + 2);
  }
}

async function timedMove(table, latest) {
  if (table.over) await table.newMatch();
  const sent = Math.min(performance.now(), latest);
  await table.move();
  waits.push(performance.now() - sent);
}

async function measure() {
  waits = [];
  Object.assign(traffic, { frames: 0, bytes: 0 });
  const start = performance.now();
  await sleep(config.seconds * 1000);
  waits.sort((a, b) => a - b);
  report({
    moves: waits.length,
    seconds: (performance.now() - start) / 1000,
    p50: waits[Math.floor(waits.length * 0.5)],
    p99: waits[Math.floor(waits.length * 0.99)],
    frameBytes: traffic.bytes / traffic.frames,
  });
}

for (const table of tables) {
  await table.seat();
  await table.newMatch();
}
const started = Promise.all(tables.map((table) => new Promise((resolve) => (table.ready = resolve))));
tables.forEach(keepPlaying);
await started;
await sleep(1000);
report({});
await measure();

pacedFrom = performance.now() + 1000;
await sleep(2000);
await measure();
