// Spectators on one match. After each move, every one of them must get the new view.
import { GraphqlTable } from "./kifu.js";
import { graphqlSocket, report, subscribe } from "./wire.js";

const config = JSON.parse(process.argv[2]);
const table = new GraphqlTable(config);
await table.seat();
await table.newMatch();
for (let move = 0; move < config.skip; move++) await table.move();

let frames = 0;
let check = () => {};
const until = (total) => new Promise((resolve) => (check = () => frames >= total && resolve())());
for (let spectator = 0; spectator < config.spectators; spectator++) {
  const socket = await graphqlSocket(config.url);
  socket.on("message", (frame) => {
    if (!frame.includes('"next"')) throw new Error(frame.toString());
    frames += 1;
    check();
  });
  subscribe(socket, "1", table.query, { id: table.id });
}
await until(config.spectators);

report({});
const start = performance.now();
for (let move = 1; move <= config.moves; move++) {
  await table.move();
  await until(config.spectators * (move + 1));
}
report({ frames: frames - config.spectators, msPerMove: (performance.now() - start) / config.moves });
