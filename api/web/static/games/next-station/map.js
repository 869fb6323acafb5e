// What is printed on a sheet: districts, the river, guides and the loop.

import { classes, svg } from "../../core/dom.js";
import { track } from "./symbols.js";

export const CELL = 60;

const points = (places) => places.map(([x, y]) => `${x * CELL},${y * CELL}`).join(" ");

export function geometry(sheet) {
  const stations = new Map(sheet.stations.map((station) => [station.key, station]));
  const bends = new Map(sheet.guides.flatMap(({ between: [a, b], via }) => (via ? [[`${a} ${b}`, via], [`${b} ${a}`, via]] : [])));
  const place = (id) => [stations.get(id).x, stations.get(id).y];
  return {
    columns: Math.max(sheet.districtGrid[0]?.length ?? 0, ...sheet.stations.map(({ x }) => x + 1)),
    rows: Math.max(sheet.districtGrid.length, ...sheet.stations.map(({ y }) => y + 1)),
    path: (start, end) => points([place(start), bends.get(`${start} ${end}`), place(end)].filter(Boolean)),
    /** Moves a second track aside from the first. */
    aside(start, end) {
      const [[x1, y1], [x2, y2]] = [place(start), place(end)];
      const scale = 10 / Math.hypot(x2 - x1, y2 - y1);
      return `translate(${(y1 - y2) * scale} ${(x2 - x1) * scale})`;
    },
  };
}

/** A sheet with no grid gives each cell to the district of its nearest station. */
function districtGrid(sheet, { columns, rows }) {
  if (sheet.districtGrid.length) return sheet.districtGrid;
  const nearest = (x, y) => sheet.stations.reduce((a, b) => (Math.hypot(b.x - x, b.y - y) < Math.hypot(a.x - x, a.y - y) ? b : a));
  const indexes = new Map(sheet.districts.map(({ key }, index) => [key, index]));
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => indexes.get(nearest(x, y).district)));
}

function districts(sheet, layout, stamps) {
  const grid = districtGrid(sheet, layout);
  const cells = grid.flatMap((line, y) => line.map((index, x) => ({ index, x, y, corner: `M${(x - 0.5) * CELL} ${(y - 0.5) * CELL}` })));
  const borders = cells.map(({ index, x, y, corner }) =>
    (x && grid[y][x - 1] !== index ? `${corner}v${CELL}` : "") + (y && grid[y - 1][x] !== index ? `${corner}h${CELL}` : ""));
  const own = (index) => cells.filter((cell) => cell.index === index);
  return [
    sheet.districts.map(({ kind }, index) =>
      svg("path", { class: `district ${kind}`, d: own(index).map(({ corner }) => `${corner}h${CELL}v${CELL}h${-CELL}z`).join("") })),
    svg("path", { class: "borders", d: borders.join("") }),
    sheet.districts.map(({ key, stamp }, index) => {
      const cell = own(index)[own(index).length >> 1];
      if (!stamp || !cell) return null;
      const [x, y] = [cell.x + (cell.x ? 0.45 : -0.45), cell.y + (cell.y ? 0.56 : -0.45)];
      return svg("g", { class: classes("stamp", stamps.includes(key) && "earned"), transform: `translate(${x * CELL} ${y * CELL})` },
        svg("title", {}, `Stamp of ${stamp} points`), svg("rect", { x: -14, y: -9, width: 28, height: 18, rx: 4 }),
        svg("text", {}, stamps.includes(key) && "✓", stamp));
    }),
  ];
}

export function printedMap(sheet, layout, stamps) {
  const label = (x, y, text) => svg("text", { class: "coordinate", x: x * CELL, y: y * CELL }, text);
  return svg("g", { "aria-hidden": "true" },
    districts(sheet, layout, stamps),
    svg("polyline", { class: "river", points: points(sheet.riverPath) }),
    sheet.guides.map(({ between, loop, river }) => (loop
      ? track(layout.path(...between), "loop")
      : svg("polyline", { class: classes("guide", river && "crossing"), points: layout.path(...between) }))),
    Array.from({ length: layout.columns }, (_, x) => label(x, -0.7, String.fromCharCode(65 + x))),
    Array.from({ length: layout.rows }, (_, y) => label(-0.7, y, y + 1)));
}
