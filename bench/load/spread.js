// The race's tables at a steady rate, with each match's seats spread over one node or several.
// For each entry of `spreads` it reports three times: when seated, after standing idle, and after playing.
import { setTimeout as sleep } from "node:timers/promises";
import { GraphqlTable } from "./kifu.js";
import { report } from "./wire.js";

const SEATS = [0, 1, 2, 3];
const config = JSON.parse(process.argv[2]);
const { urls, game } = config;
const tables = Array.from({ length: config.tables }, () => new GraphqlTable({ url: urls[0], game }));

async function move(table) {
  if (table.over) await table.newMatch();
  await table.move();
}

// Unequal head starts, so that the tables are spread over all stages of a game.
async function start(table, number) {
  table.url = urls[number % urls.length];
  await table.seat();
  await table.newMatch();
  for (let ahead = Math.floor((config.stagger * number) / tables.length); ahead > 0; ahead--) await move(table);
}

// Each table begins at another node, so all nodes have the same number of seats whatever the spread.
async function reseat(table, number, spread) {
  table.seatUrls = SEATS.map((seat) => urls[(number + (seat % spread)) % urls.length]);
  for (const seat of SEATS) await table.reconnect(seat);
}

async function playPaced(moves) {
  const from = performance.now();
  await Promise.all(
    tables.map(async (table, number) => {
      for (let place = number; place < moves; place += tables.length) {
        await sleep(Math.max(0, from + (1000 * place) / config.rate - performance.now()));
        await move(table);
      }
    }),
  );
}

await Promise.all(tables.map(start));
for (const spread of config.spreads) {
  await Promise.all(tables.map((table, number) => reseat(table, number, spread)));
  // Projections and presence finish what the last phase left them.
  await sleep(2000);
  report({});
  await sleep(config.idleSeconds * 1000);
  report({});
  const moves = Math.ceil(config.rate * config.seconds);
  await playPaced(moves);
  report({ moves });
  // The CPU times are read meanwhile.
  await sleep(200);
}
