// boardgame.io with a stand-in game. It checks no rule, computes no view, and keeps no undo stack.
const net = require("node:net");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

// Left alone, its server would listen on every interface.
const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, ...rest) {
  return listen.call(this, port, "127.0.0.1", ...rest);
};

const { port, database, view, moves, replay } = JSON.parse(process.argv[2]);

const game = {
  name: "stand-in",
  disableUndo: true,
  setup: () => ({ view, played: 0, last: "" }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    draw: ({ G }, notation) => {
      G.played += 1;
      G.last = notation;
    },
  },
  endIf: ({ G }) => G.played >= moves,
};

const db = database ? new PostgresStore(database, { logging: false }) : undefined;
const games = [replay ? require("./replay-game.cjs")(replay) : game];
Server({ games, db, origins: [] }).run(port, () => console.log("{}"));
