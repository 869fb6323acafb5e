// One seat's sheet: the map, the lines on it, and the stations that can be clicked.

import { classes, svg } from "../../core/dom.js";
import { explained } from "../../ui/explain.js";
import { CELL, layoutOf, nearestArea, written } from "./geometry.js";
import { labels } from "./labels.js";
import { printedMap } from "./map.js";
import { symbol, track } from "./symbols.js";
import { lineName, stationFacts } from "./words.js";

/** @import {Layout} from "./geometry.js" */
/** @import {Drawn, Offer, Sheet, Station, Tunnel} from "./types.js" */

/** On a phone, this makes a target 48 px wide. */
const REACH = 42;

const SUN = `M${Array.from({ length: 24 }, (_, index) => {
  const [angle, radius] = [(index * Math.PI) / 12, index % 2 ? 20 : 26];
  return written([Math.sin(angle) * radius, Math.cos(angle) * radius]);
}).join("L")}z`;

/** @type {(seat: number, tunnel: {start: string, end: string}) => string} */
export const tunnelAnchor = (seat, { start, end }) => `tunnel-${seat}-${start}-${end}`;

/** @type {(seat: number, station: string) => string} */
export const stationAnchor = (seat, station) => `station-${seat}-${station}`;

/** @type {(station: Station, isShared: boolean) => number} */
const ringRadius = ({ departure, tourist }, isShared) => (departure || tourist ? 31 : isShared ? 28 : 24);

/** @type {(tunnels: {start: string, end: string}[], tunnel: Tunnel) => boolean} */
const holds = (tunnels, { start, end }) => tunnels.some((each) => each.start === start && each.end === end);

/**
 * A station that can be clicked, with the tunnels that it stands for. Its target reaches halfway to the next one.
 * @type {(key: string, look: {name: string, radius: number}, offer: Offer, layout: Layout) => unknown}
 */
function offered(key, { name, radius }, { stations, possible, pick }, layout) {
  const [x, y] = layout.place(key);
  const rivals = [...stations].filter((other) => other !== key).map(layout.place).map(([a, b]) => [a - x, b - y]);
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) pick(key);
  }
  return svg("g", { class: "offered", "data-key": key },
    svg("g", { role: "button", tabindex: 0, "data-offer": key, "aria-label": name, transform: `translate(${x} ${y})`, onclick: () => pick(key), onkeydown },
      svg("path", { class: "reach", d: nearestArea(REACH, rivals) }),
      svg("circle", { class: "ring", r: radius })),
    svg("path", { class: "possible", d: possible.filter(({ start, end }) => start === key || end === key).map(layout.path).join("") }));
}

/**
 * @param {Sheet} sheet
 * @param {Drawn} drawn
 * @param {object} options
 * @param {string} options.label
 * @param {"full" | "picture" | "thumbnail"} [options.size] A picture has no coordinates, and a thumbnail no writing at all.
 * @param {number} [options.seat] With it, tunnels and stations bear that seat's anchors.
 * @param {Tunnel[]} [options.pending] Tunnels of the current line that are not drawn for good yet.
 * @param {string | null} [options.doubling] Likewise, a station that will count twice.
 * @param {{start: string, end: string}[]} [options.recent] Tunnels of the last turn.
 * @param {{station: string, points: number} | null} [options.gain]
 * @param {boolean} [options.isLive] Whether the current line can still grow, so that its ends are marked.
 * @param {Offer | null} [options.offer]
 * @param {Tunnel[]} [options.shown] Tunnels that look like offers, in a picture.
 */
export function sheetOf(sheet, drawn, { label, size = "full", seat, pending = [], doubling, recent = [], gain, isLive, offer, shown = [] }) {
  const layout = layoutOf(sheet);
  const explains = size !== "thumbnail";
  const current = drawn.lines.at(-1);
  const doubled = new Set([...drawn.lines.flatMap((line) => line.doubled), ...(doubling ? [doubling] : [])]);
  const shared = new Set(drawn.interchanges.map(({ station }) => station));
  /** @type {(station: Station) => string[]} */
  const facts = (station) => stationFacts(station, drawn, doubled.has(station.key));

  /** @param {Drawn["lines"][number]} line */
  function lineOf(line) {
    // A preview already holds the pending tunnels.
    const settled = line.tunnels.filter((tunnel) => line !== current || !holds(pending, tunnel));
    return svg("g", explains ? explained(lineName(line.pencil)) : {},
      settled.map((tunnel) => track(layout.path(tunnel), line.pencil, seat !== undefined && tunnelAnchor(seat, tunnel))));
  }

  /** @param {Station} station */
  function stationOf(station) {
    const { key, departure, tourist } = station;
    // A bubble on every plain station would follow the pointer all over the map.
    const isNotable = explains && (facts(station).length > 1 || station.symbol === "any");
    const isEnd = isLive && current?.ends.includes(key);
    return svg("g", { class: classes("station", departure && "departure", offer?.stations.has(key) && "in-reach"), transform: `translate(${written(layout.place(key))})` },
      svg("g", { "data-at": seat !== undefined && stationAnchor(seat, key), ...(isNotable && explained(facts(station).join("\n"))) },
        svg("circle", { class: "reach", r: 24 }),
        tourist && svg("path", { class: "tourist", d: SUN }),
        departure && svg("circle", { class: `terminus pencil-${departure}`, r: 21 }),
        shared.has(key) && svg("circle", { class: classes("interchange", departure && "hollow"), r: departure ? 21 : 19.5 }),
        isEnd && svg("circle", { class: "line-end", r: departure ? 25.5 : 23 }),
        symbol(station.symbol)));
  }

  const lastDrawn = drawn.lines.flatMap((line) => line.tunnels).filter((tunnel) => holds(recent, tunnel));
  const edge = CELL / 2 + (size === "full" ? 10 : 4);
  const margin = size === "full" ? CELL / 2 + 27 : edge;
  const frame = [-margin, -margin, (layout.columns - 1) * CELL + margin + edge, (layout.rows - 1) * CELL + margin + edge];
  return svg("svg", {
    class: classes("metro-sheet", `as-${size}`, current && `pencil-${current.pencil}`),
    style: `aspect-ratio: ${frame[2]} / ${frame[3]}; --ratio: ${frame[2] / frame[3]}`,
    ...(label ? { role: offer ? "group" : "img", "aria-label": label } : { "aria-hidden": "true" }),
  },
  svg("svg", { viewBox: frame.join(" ") },
    printedMap(sheet, layout, { stamps: drawn.stamps, explains }),
    svg("path", { class: "recent", d: lastDrawn.map(layout.path).join("") }),
    svg("g", { class: "lines" }, drawn.lines.map(lineOf)),
    svg("g", { class: "pending" },
      svg("path", { class: "glow", d: pending.map(layout.path).join("") }),
      [...pending.map(({ end }) => end), ...(doubling ? [doubling] : [])].map((key) =>
        svg("circle", { class: "glow", r: 27, transform: `translate(${written(layout.place(key))})` })),
      svg("path", { class: "casing", d: pending.map(layout.path).join("") }),
      current && pending.map((tunnel) => track(layout.path(tunnel), current.pencil))),
    shown.map((tunnel) => [
      svg("circle", { class: "ring", r: 24, transform: `translate(${written(layout.place(tunnel.end))})` }),
      svg("path", { class: "possible", d: layout.path(tunnel) }),
    ]),
    svg("g", {}, offer && sheet.stations.filter(({ key }) => offer.stations.has(key)).map((each) =>
      offered(each.key, { name: facts(each).join("\n"), radius: ringRadius(each, shared.has(each.key)) }, offer, layout))),
    svg("g", {}, sheet.stations.map(stationOf))),
  explains && labels(sheet, layout, drawn, { frame, doubled, coordinates: size === "full", gain }));
}
