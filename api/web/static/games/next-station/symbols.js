// The shapes on stations and cards, each about 30 units wide around the origin, and the look of a line.

import { svg } from "../../core/dom.js";

const STAR = "M0-16L4.7-6.5L15.2-4.9L7.6 2.5L9.4 12.9L0 8L-9.4 12.9L-7.6 2.5L-15.2-4.9L-4.7-6.5z";

/** @type {Record<string, string>} */
const PATHS = {
  circle: "M-12.5 0a12.5 12.5 0 1 0 25 0a12.5 12.5 0 1 0-25 0z",
  square: "M-11-11h22v22h-22z",
  triangle: "M0-14.5L14 10H-14z",
  pentagon: "M0-14L13.3-4.3L8.2 11.3H-8.2L-13.3-4.3z",
  joker: STAR,
  any: STAR,
  switch: "M0 14V2L-11-11M0 2L11-11M-12-3V-12H-3M12-3V-12H3",
  "double-draw": "M-14-7H13M6-13L13-7L6-1M-14 8H5M-2 2L5 8L-2 14",
  "double-station": "M-14-4L-5 6M-5-4L-14 6M2-6C2-15 14-15 14-6C14-1 2 5 2 11H14",
  extension: "M-15 0H-8M-8 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0M0 0H14M7-7L14 0L7 7",
  pass: "M-11 0H11",
  sealed: "M-13-9h26v18h-26zM-13-9L0 2L13-9",
  flag: "M-9 14V-13H12L7-6L12 1H-9",
  tick: "M-11 1L-3 9L12-9",
  pencil: "M-12 12L-10 3L6-13L13-6L-3 10zM-10 3L-3 10",
};

/** @type {(name: string) => unknown} */
export const symbol = (name) => svg("path", { class: "symbol", d: PATHS[name] ?? STAR });

/** @type {(name: string) => unknown} */
export const icon = (name) => svg("svg", { class: "metro-icon", viewBox: "-18 -18 36 36", "aria-hidden": "true" }, symbol(name));

/**
 * Each pencil has its own pattern down the middle, so that colour is never the only sign.
 * @param {string} path
 * @param {string} pencil
 * @param {string | false} [anchor]
 */
export const track = (path, pencil, anchor) =>
  svg("g", { class: `track pencil-${pencil}`, "data-at": anchor }, svg("path", { d: path }), svg("path", { class: "pattern", d: path }));

/** @type {(pencil: string) => unknown} */
export const swatch = (pencil) => svg("svg", { class: "metro-swatch", viewBox: "0 0 40 14", "aria-hidden": "true" }, track("M6 7H34", pencil));
