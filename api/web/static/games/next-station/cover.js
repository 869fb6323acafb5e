// The game's picture in the lobby.

import { svg } from "../../core/dom.js";
import { curve } from "./geometry.js";
import { symbol, track } from "./symbols.js";

/** @type {[number, number, string][]} */
const STATIONS = [
  [40, 90, "square"], [40, 30, "circle"], [120, 30, "triangle"], [120, 90, "pentagon"], [180, 30, "circle"],
  [180, 90, "square"], [240, 30, "pentagon"], [240, 90, "circle"], [320, 30, "square"], [320, 90, "triangle"],
];

/** @param {string} game */
export function cover(game) {
  const isLondon = game.endsWith("london");
  return svg("svg", { class: "metro-sheet as-cover", viewBox: "0 0 360 120", "aria-hidden": "true" },
    isLondon
      ? svg("path", { class: "river", d: curve([[-300, 60], [660, 60]]) })
      : track(curve([[180, 30], [255, 30], [285, 60], [255, 90], [105, 90], [75, 60], [105, 30], [180, 30]]), "loop"),
    track(curve([[-300, 90], [40, 90], [40, 30], [130, -60]], 0), "pink"),
    track(curve([[60, 150], [120, 90], [180, 30], [270, -60]], 0), "blue"),
    track(curve([[180, 180], [180, 90], [240, 30], [240, -60]], 0), isLondon ? "green" : "brown"),
    track(curve([[230, 180], [320, 90], [320, 30], [660, 30]], 0), "purple"),
    STATIONS.map(([x, y, shape]) => svg("g", { class: "station", transform: `translate(${x} ${y})` }, symbol(shape))));
}
