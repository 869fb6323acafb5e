// The writing on a sheet. It lies over the map and does not shrink with it, so it stays readable on a phone.

import { classes, svg } from "../../core/dom.js";
import { explained } from "../../ui/explain.js";
import { CELL, scaled } from "./geometry.js";
import { figure, signed, stampHelp } from "./words.js";

/** @import {Layout} from "./geometry.js" */
/** @import {Drawn, Point, Sheet} from "./types.js" */

/** How far a station's badge lies from its middle, across and down. */
const CORNER = 19;

/**
 * Where a district's stamp goes: the corner or edge of its cells that is farthest from any station, near its middle.
 * @type {(sheet: Sheet, layout: Layout, district: number) => Point | undefined}
 */
function stampPlace({ stations }, { grid, columns, rows }, district) {
  const cells = grid.flatMap((row, y) => row.flatMap((owner, x) => (owner === district ? [[x, y]] : [])));
  const taken = new Set(stations.map(({ x, y }) => `${x},${y}`));
  const [middleX, middleY] = [(columns - 1) / 2, (rows - 1) / 2];
  /** @type {(cell: Point) => number} */
  const cost = ([x, y]) => Math.hypot(x - middleX, y - middleY) + (taken.has(`${x},${y}`) ? columns + rows : 0);
  const [cell] = cells.sort((a, b) => cost(a) - cost(b));
  if (!cell) return undefined;
  const [x, y] = cell;
  /** @type {(at: number, last: number) => number} */
  const outward = (at, last) => (at === 0 ? -1 : Number(at === last));
  const push = taken.has(`${x},${y}`) ? 0.38 : 0.27;
  return scaled([x + outward(x, columns - 1) * push, y + outward(y, rows - 1) * push]);
}

/**
 * @param {Sheet} sheet
 * @param {Layout} layout
 * @param {Drawn} drawn
 * @param {object} options
 * @param {number[]} options.frame The map's view box.
 * @param {Set<string>} options.doubled
 * @param {boolean} options.coordinates
 * @param {{station: string, points: number} | null} [options.gain] What a proposed move would score.
 */
export function labels(sheet, layout, drawn, { frame: [left, top, width, height], doubled, coordinates, gain }) {
  /** @type {(point: Point) => object} */
  const at = ([x, y]) => ({ x: `${((x - left) / width) * 100}%`, y: `${((y - top) / height) * 100}%` });
  /** @type {(kind: string, point: Point, text: string, attributes?: object) => unknown} */
  function badge(kind, point, text, attributes) {
    const ems = Math.max(1.3, text.length * 0.58 + 0.5);
    return svg("svg", { class: `badge ${kind}`, ...at(point), ...attributes },
      svg("rect", { x: `${-ems / 2}em`, y: "-0.65em", width: `${ems}em`, height: "1.3em", rx: kind.startsWith("stamp") ? "0.2em" : "0.65em" }),
      svg("text", {}, text));
  }
  /**
   * On the last column and row, a badge turns inward.
   * @type {(station: string, across: number, down: number) => Point}
   */
  function near(station, across, down) {
    const [x, y] = layout.place(station);
    const [lastX, lastY] = scaled([layout.columns - 1, layout.rows - 1]);
    return [x + (x === lastX ? -across : across) * CORNER, y + (y === lastY ? -down : down) * CORNER];
  }
  /** @type {(district: Sheet["districts"][number], index: number) => unknown} */
  function stamp({ key, stamp: points }, index) {
    const place = points && stampPlace(sheet, layout, index);
    const isEarned = drawn.stamps.includes(key);
    return place ? badge(classes("stamp", isEarned && "earned"), place, (isEarned ? "✓" : "") + points, explained(stampHelp(points, isEarned))) : null;
  }
  /** @type {(point: Point, text: string | number) => unknown} */
  const coordinate = (point, text) => svg("text", { class: "coordinate", ...at(point) }, text);
  const margin = (left - CELL / 2) / 2;

  return svg("g", { class: "labels", "aria-hidden": "true" },
    coordinates && Array.from({ length: layout.columns }, (_, x) => coordinate([x * CELL, margin], String.fromCharCode(65 + x))),
    coordinates && Array.from({ length: layout.rows }, (_, y) => coordinate([margin, y * CELL], y + 1)),
    sheet.districts.map(stamp),
    svg("g", {}, drawn.penalties.map(({ station, points }) => badge("penalty", near(station, 1.15, 1.05), figure(points)))),
    svg("g", {}, drawn.interchanges.map(({ station, size }) => badge("size", near(station, 1, 1), String(size)))),
    svg("g", {}, [...doubled].map((station) => badge("size", near(station, 1, -1), "×2"))),
    gain && badge("gain", near(gain.station, -1.4, -1.4), signed(gain.points)));
}
