// Which drawing shows which game. A drawing exports `cover(gameId)` and `draw(scene)`.

import * as nextStation from "./next-station/index.js";
import * as nextStationLesson from "./next-station/lesson.js";
import * as plain from "./plain.js";
import * as yokohama from "./yokohama/index.js";
import * as yokohamaLesson from "./yokohama/lesson.js";

const DRAWINGS = new Map([
  ["next-station-tokyo", nextStation],
  ["next-station-london", nextStation],
  ["yokohama", yokohama],
]);

export const drawingOf = (game) => DRAWINGS.get(game) ?? plain;

const LESSONS = new Map([[nextStation, nextStationLesson], [yokohama, yokohamaLesson]]);

/** A lesson exports `blurb(gameId)`, `howToPlay(gameId, options)` and `hint(scene)`. A game with the plain drawing has none. */
export const lessonOf = (game) => LESSONS.get(drawingOf(game)) ?? null;
