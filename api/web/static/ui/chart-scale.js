// The vertical axis of a line chart.

import { svg } from "../core/dom.js";

/**
 * A few round whole numbers, from at most `low` to at least `high`.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10((high - low) / 4)));
  const step = magnitude * ([1, 2, 5].find((each) => high - low <= 4 * each * magnitude) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/**
 * Gives the height of a value, and the lines and figures behind the chart.
 * @param {number[]} values
 * @param {{left: number, right: number, top: number, bottom: number}} frame
 */
export function chartScale(values, { left, right, top, bottom }) {
  const marks = ticks(values.reduce((low, each) => Math.min(low, each)), values.reduce((high, each) => Math.max(high, each)));
  const y = (/** @type {number} */ value) => Number((bottom - ((bottom - top) * (value - marks[0])) / (marks[marks.length - 1] - marks[0])).toFixed(1));
  const grid = marks.map((mark) => [
    svg("line", { x1: left, x2: right, y1: y(mark), y2: y(mark) }),
    svg("text", { x: left - 5, y: y(mark), dy: "0.35em", "text-anchor": "end" }, String(mark).replace("-", "−")),
  ]);
  return { y, grid };
}
