// One seat's sheet: the map, the lines on it, and the stations that can be clicked.

import { classes, svg } from "../../core/dom.js";
import { CELL, geometry, printedMap } from "./map.js";
import { symbol, track } from "./symbols.js";

const SUN = Array.from({ length: 24 }, (_, index) => {
  const [angle, radius] = [(index * Math.PI) / 12, index % 2 ? 17 : 23];
  return `${(Math.sin(angle) * radius).toFixed(1)},${(Math.cos(angle) * radius).toFixed(1)}`;
}).join(" ");

const badge = (x, y, text) => svg("g", { class: "badge", transform: `translate(${x} ${y})` }, svg("circle", { r: 9 }), svg("text", {}, text));

function station({ key, x, y, symbol: shape, departure, tourist }, { doubled, size, pick }) {
  const about = [key, shape === "any" ? "wild" : shape, departure && `${departure} departure`, tourist && "tourist site", size && `${size} lines`];
  const offer = pick && {
    role: "button",
    tabindex: 0,
    "data-offer": key,
    "aria-label": about.filter(Boolean).join(", "),
    onclick: () => pick(key),
    onkeydown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      pick(key);
    },
  };
  return svg("g", { class: classes("station", departure && `departure ${departure}`), "data-key": Boolean(pick), transform: `translate(${x * CELL} ${y * CELL})`, ...offer },
    svg("title", {}, about.filter(Boolean).join(", ")),
    pick && [svg("circle", { class: "reach", r: CELL / 2 }), svg("circle", { class: "ring", r: tourist ? 28 : 24 })],
    tourist && svg("polygon", { class: "tourist", points: SUN }),
    svg("circle", { class: "stop", r: 15 }),
    symbol(shape),
    departure && svg("text", { class: "pencil", y: -27 }, departure),
    size && badge(16, 16, size),
    doubled && badge(16, -16, "×2"));
}

/** `pending` tunnels are not drawn for good yet. `offer` has the `stations` to `pick`, and their `possible` tunnels. */
export function sheetOf(sheet, seat, { label, pending = [], doubling = null, offer = null }) {
  const layout = geometry(sheet);
  const current = seat.lines.at(-1);
  const tunnel = (pencil) => ({ start, end, doubleTrack }) =>
    track(layout.path(start, end), pencil, { transform: doubleTrack && layout.aside(start, end) });
  const possible = new Map(offer?.possible.map((each) => [`${each.start} ${each.end}`, each]));
  const doubled = new Set([doubling, ...seat.lines.flatMap((line) => line.doubled)]);
  const sizes = new Map(seat.interchanges.map(({ station: id, size }) => [id, size]));
  const viewBox = [-0.9, -0.9, layout.columns + 0.65, layout.rows + 0.65].map((cells) => cells * CELL).join(" ");
  return svg("svg", { class: "sheet", viewBox, role: offer ? "group" : "img", "aria-label": label },
    printedMap(sheet, layout, seat.stamps),
    svg("g", { class: "lines" }, seat.lines.map((line) => line.tunnels.map(tunnel(line.pencil)))),
    svg("g", { class: "possible" }, [...possible.values()].map(tunnel(current?.pencil))),
    svg("g", { class: "pending" }, pending.map(tunnel(current?.pencil))),
    svg("g", {}, sheet.stations.map((each) =>
      station(each, { doubled: doubled.has(each.key), size: sizes.get(each.key), pick: offer?.stations.has(each.key) && offer.pick }))));
}
