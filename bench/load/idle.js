// Many quiet sockets on live matches, with churn: sockets drop and come back, moves trickle in, matches are replaced.
import { setTimeout as sleep } from "node:timers/promises";
import { GraphqlTable } from "./kifu.js";
import { report } from "./wire.js";

const config = JSON.parse(process.argv[2]);
const tables = Array.from({ length: config.tables }, () => new GraphqlTable(config));
const waiting = [...tables];
async function fill() {
  for (let table; (table = waiting.pop()); ) {
    const hasHistory = waiting.length >= config.tables - config.finished;
    await table.seat();
    await table.newMatch();
    // Finished matches fill the server's cache, as on a node that has been up for a while.
    if (hasHistory) {
      while (!table.over) await table.move();
      await table.newMatch();
    }
    for (let moves = Math.random() * config.stagger; moves >= 1 && !table.over; moves--) await table.move();
  }
}
await Promise.all(Array.from({ length: 25 }, fill));

report({});
const end = performance.now() + config.seconds * 1000;
const done = { reconnects: 0, moves: 0, replaced: 0 };
for (let due = performance.now(); due < end; due += 1000 / config.churn) {
  await sleep(Math.max(0, due - performance.now()));
  const table = tables[Math.floor(Math.random() * tables.length)];
  await table.reconnect(done.reconnects++ % 4);
  if (table.over) {
    await table.newMatch();
    done.replaced += 1;
  }
  await table.move();
  done.moves += 1;
}
report(done);
