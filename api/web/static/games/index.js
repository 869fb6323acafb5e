// Which drawing shows which game. A drawing exports `cover(gameId)` and `draw(scene)`.

import * as nextStation from "./next-station/index.js";
import * as plain from "./plain.js";
import * as yokohama from "./yokohama/index.js";

const DRAWINGS = new Map([
  ["next-station-tokyo", nextStation],
  ["next-station-london", nextStation],
  ["yokohama", yokohama],
]);

export const drawingOf = (game) => DRAWINGS.get(game) ?? plain;
