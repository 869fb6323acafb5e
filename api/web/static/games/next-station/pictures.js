// The small sheets that illustrate the lesson.

import { sheetOf } from "./sheet.js";

/** @import {Drawn, Sheet, Station, Tunnel} from "./types.js" */

/** @type {Record<string, string>} */
const SYMBOLS = { o: "circle", s: "square", t: "triangle", p: "pentagon", w: "any" };

/**
 * `"A1-B1 B1=C2"` is two tunnels, the second a double track.
 * @type {(text?: string) => Tunnel[]}
 */
const tunnels = (text = "") => [...text.matchAll(/(\w+)([-=])(\w+)/g)].map(([, start, joint, end]) => ({ start, end, doubleTrack: joint === "=" }));

/**
 * Joins each station to the next one in its row, column and diagonals.
 * @type {(stations: Station[], loop: Tunnel[]) => Sheet["guides"]}
 */
const guidesOf = (stations, loop) =>
  stations.flatMap((from) => [[1, 0], [0, 1], [1, 1], [-1, 1]].flatMap(([across, down]) => {
    const to = stations.find(({ x, y }) => (x - from.x) * down === (y - from.y) * across && (x - from.x) * across + (y - from.y) * down > 0);
    if (!to) return [];
    const between = [from.key, to.key];
    return [{ between, river: false, via: null, loop: loop.some(({ start, end }) => between.includes(start) && between.includes(end)) }];
  }));

/**
 * @param {string} label
 * @param {object} parts
 * @param {string[]} parts.rows A letter of `SYMBOLS` for each station, in capitals for a tourist site.
 * @param {string[]} [parts.districts] Rows of digits. By default there is one district.
 * @param {string[]} [parts.kinds] Each district's kind, which gives its tint.
 * @param {Record<string, string>} parts.lines Each pencil's tunnels from its departure station, with the current line last.
 * @param {Record<number, number>} [parts.stamps] The points of a district's stamp.
 * @param {string} [parts.loop]
 * @param {number[][]} [parts.river]
 * @param {string} [parts.possible] Tunnels to ringed stations.
 * @param {string[]} [parts.ends]
 * @param {Partial<Drawn>} [parts.earned]
 */
export function picture(label, { rows, districts = rows.map((row) => "0".repeat(row.length)), kinds = [], lines, stamps = {}, loop, river = [], possible, ends = [], earned }) {
  const drawnLines = Object.entries(lines).map(([pencil, text]) => ({ pencil, tunnels: tunnels(text), ends, doubled: [] }));
  const stations = rows.flatMap((row, y) => [...row].flatMap((letter, x) => {
    const key = String.fromCharCode(65 + x) + (y + 1);
    const symbol = SYMBOLS[letter.toLowerCase()];
    const departure = drawnLines.find((line) => line.tunnels[0].start === key)?.pencil ?? null;
    return symbol ? [{ id: key, key, x, y, symbol, district: districts[y][x], departure, tourist: letter < "a" }] : [];
  }));
  const sheet = {
    stations,
    guides: guidesOf(stations, tunnels(loop)),
    districts: [...new Set(districts.join(""))].sort().map((key, index) => ({ id: key, key, kind: kinds[index] ?? "main", stamp: stamps[index] ?? null })),
    districtGrid: districts.map((row) => [...row].map(Number)),
    riverPath: river,
  };
  const drawn = { lines: drawnLines, interchanges: [], stamps: [], penalties: [], ...earned };
  return sheetOf(sheet, drawn, { label, size: "picture", isLive: true, shown: tunnels(possible) });
}
