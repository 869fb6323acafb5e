// The shapes on stations and cards, each about 20 units wide around the origin.

import { svg } from "../../core/dom.js";

const PATHS = {
  circle: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z",
  square: "M-7-7h14v14h-14z",
  triangle: "M0-9.5L9 6.5H-9z",
  pentagon: "M0-9L8.6-2.8L5.3 7.3H-5.3L-8.6-2.8z",
  switch: "M0 10V1L-7-8M0 1L7-8M-8-2V-9H-2M8-2V-9H2",
};
const STAR = "M0-10L2.6-3.6L9.5-3.1L4.2 1.4L5.9 8.1L0 4.4L-5.9 8.1L-4.2 1.4L-9.5-3.1L-2.6-3.6z";

/** A joker and a wild station get the star. */
export const symbol = (name) => svg("path", { class: `symbol ${name}`, d: PATHS[name] ?? STAR });

export const symbolIcon = (name) => svg("svg", { viewBox: "-12 -12 24 24", "aria-hidden": "true" }, symbol(name));

/** Each pencil has its own pattern down the middle, so that colour is never the only sign. */
export const track = (points, pencil, attributes = {}) =>
  svg("g", { class: `track ${pencil}`, ...attributes }, svg("polyline", { points }), svg("polyline", { class: "pattern", points }));

export const swatch = (pencil) => svg("svg", { class: "swatch", viewBox: "0 0 52 14", "aria-hidden": "true" }, track("6,7 46,7", pencil));
