// A game for boardgame.io that shows each seat the views of a recorded kifu match, and sends them as patches.
const { readFileSync } = require("node:fs");
const { ActivePlayers } = require("boardgame.io/core");

module.exports = (file) => {
  const { views } = JSON.parse(readFileSync(file, "utf8"));
  return {
    name: "stand-in",
    deltaState: true,
    disableUndo: true,
    setup: () => ({ played: 0 }),
    // The seats answer in any order, and their answers are sealed.
    turn: { activePlayers: ActivePlayers.ALL },
    moves: {
      draw: {
        move: ({ G }) => {
          G.played += 1;
        },
        redact: true,
      },
    },
    playerView: ({ G, playerID }) => views[playerID ?? 0][G.played],
  };
};
