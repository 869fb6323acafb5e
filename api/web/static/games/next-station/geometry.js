// Where things lie on a sheet, as SVG paths. A station's x and y count cells, and a path counts units.

/** @import {Point, Sheet, Tunnel} from "./types.js" */

export const CELL = 60;

/** How far a double track lies from the first. */
const GAUGE = 10;
const BEND_RADIUS = 22;
const DISTRICT_GAP = 2.5;
const DISTRICT_RADIUS = 12;

/** @type {(point: Point) => Point} */
export const scaled = (point) => point.map((cells) => cells * CELL);

/** @type {(point: Point) => string} */
export const written = (point) => point.map((part) => Number(part.toFixed(1))).join(" ");

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** @type {(from: Point, to: Point) => Point} */
const heading = (from, to) => to.map((part, axis) => (part - from[axis]) / (distance(from, to) || 1));

/** @type {(from: Point, direction: Point, length: number) => Point} */
const along = (from, direction, length) => from.map((part, axis) => part + direction[axis] * length);

/**
 * The same corner of a line that runs `gap` to the right. At an end, `before` or `after` is missing.
 * @type {(before: Point | undefined, corner: Point, after: Point | undefined, gap: number) => Point}
 */
function beside(before, corner, after, gap) {
  const [inX, inY] = before ? heading(before, corner) : heading(corner, after ?? corner);
  const [outX, outY] = after ? heading(corner, after) : [inX, inY];
  return along(corner, [-inY - outY, inX + outX], gap / (1 + inX * outX + inY * outY));
}

/** @type {(before: Point, corner: Point, after: Point, radius: number) => string} */
function roundedCorner(before, corner, after, radius) {
  const [from, to] = [before, after].map((end) => along(corner, heading(corner, end), Math.min(radius, distance(corner, end) / 2)));
  return `${written(from)}Q${written(corner)} ${written(to)}`;
}

/** @type {(points: Point[], radius?: number) => string} */
export function curve(points, radius = BEND_RADIUS) {
  const parts = points.map((point, index) =>
    (points[index - 1] && points[index + 1] ? roundedCorner(points[index - 1], point, points[index + 1], radius) : written(point)));
  return parts.length ? `M${parts.join("L")}` : "";
}

/**
 * The rings of corners that bound a district, each with the district on its right.
 * @type {(grid: number[][], district: number) => Point[][]}
 */
function boundaries(grid, district) {
  const edges = grid.flatMap((row, y) => row.flatMap((owner, x) => {
    if (owner !== district) return [];
    const corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
    const neighbours = [grid[y - 1]?.[x], row[x + 1], grid[y + 1]?.[x], row[x - 1]];
    return corners.flatMap((from, side) => (neighbours[side] === district ? [] : [{ from, to: corners[(side + 1) % 4], side }]));
  }));
  const rings = [];
  while (edges.length) {
    /** @type {typeof edges} */
    const ring = [];
    for (let next = 0; next >= 0; ) {
      const [edge] = edges.splice(next, 1);
      ring.push(edge);
      next = edges.findIndex(({ from }) => distance(from, edge.to) === 0);
    }
    const turns = ring.filter(({ side }, index) => side !== ring.at(index - 1)?.side);
    rings.push(turns.map(({ from }) => scaled([from[0] - 0.5, from[1] - 0.5])));
  }
  return rings;
}

/** @type {(ring: Point[]) => string} */
function outline(ring) {
  /** @type {(points: Point[], index: number) => [Point, Point, Point]} */
  const around = (points, index) => [points[(index + points.length - 1) % points.length], points[index], points[(index + 1) % points.length]];
  const inner = ring.map((_, index) => beside(...around(ring, index), DISTRICT_GAP));
  return `M${inner.map((_, index) => roundedCorner(...around(inner, index), DISTRICT_RADIUS)).join("L")}z`;
}

/**
 * A sheet with no grid gives each cell to the district of its nearest station.
 * @type {(sheet: Sheet, columns: number, rows: number) => number[][]}
 */
function districtGrid({ districtGrid: given, districts, stations }, columns, rows) {
  if (given.length) return given;
  /** @type {(cell: Point) => number} */
  function owner(cell) {
    const nearest = stations.reduce((a, b) => (distance(cell, [b.x, b.y]) < distance(cell, [a.x, a.y]) ? b : a));
    return districts.findIndex(({ key }) => key === nearest.district);
  }
  return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => owner([x, y])));
}

/** @param {Sheet} sheet */
export function layoutOf(sheet) {
  const places = new Map(sheet.stations.map(({ key, x, y }) => [key, scaled([x, y])]));
  const bends = new Map(sheet.guides.map(({ between, via }) => [between.toSorted().join(), via ? [scaled(via)] : []]));
  const columns = Math.max(sheet.districtGrid[0]?.length ?? 0, ...sheet.stations.map(({ x }) => x + 1));
  const rows = Math.max(sheet.districtGrid.length, ...sheet.stations.map(({ y }) => y + 1));
  const grid = districtGrid(sheet, columns, rows);
  /** @type {(station: string) => Point} */
  const place = (station) => places.get(station) ?? [0, 0];
  return {
    columns,
    rows,
    grid,
    place,
    /** @type {(district: number) => string} */
    outline: (district) => boundaries(grid, district).map(outline).join(""),
    /** @type {(tunnel: Pick<Tunnel, "start" | "end"> & {doubleTrack?: boolean}) => string} */
    path({ start, end, doubleTrack }) {
      const points = [place(start), ...(bends.get([start, end].sort().join()) ?? []), place(end)];
      return curve(doubleTrack ? points.map((point, index) => beside(points[index - 1], point, points[index + 1], GAUGE)) : points);
    },
  };
}

/** @typedef {ReturnType<typeof layoutOf>} Layout */

/**
 * The area around the origin that is within `radius`, and nearer to it than to any of `rivals`.
 * @type {(radius: number, rivals: Point[]) => string}
 */
export function nearestArea(radius, rivals) {
  const rim = Array.from({ length: 24 }, (_, index) => {
    const [x, y] = [Math.cos((index * Math.PI) / 12), Math.sin((index * Math.PI) / 12)];
    const limits = rivals.map(([a, b]) => (a * a + b * b) / 2 / (a * x + b * y)).filter((limit) => limit > 0);
    return written(along([0, 0], [x, y], Math.min(radius, ...limits)));
  });
  return `M${rim.join("L")}z`;
}
