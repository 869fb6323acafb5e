// A player's rating after each match, as a line, with the same figures in a table.

import { h, svg } from "../core/dom.js";
import { row, table } from "./controls.js";
import { ordinal } from "./lists.js";
import { counted, day } from "./words.js";

/** @typedef {{at: string, place: number, rating: number, change: number}} RatingChange */

const [WIDTH, HEIGHT] = [340, 160];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 332, 10, 136];
const MOST_DOTS = 40;

/**
 * A few round values, from at most `low` to at least `high`.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const step = [0.5, 1, 2, 5, 10, 20].find((each) => high - low <= 4 * each) ?? 50;
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

/** @param {RatingChange[]} changes Oldest first. */
function chart(changes) {
  const [oldest, newest] = [changes[0], changes[changes.length - 1]];
  const ratings = [oldest.rating - oldest.change, ...changes.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const marks = ticks(low, high);
  const x = (/** @type {number} */ index) => (LEFT + ((RIGHT - LEFT) * index) / changes.length).toFixed(1);
  const y = (/** @type {number} */ rating) =>
    (BOTTOM - ((BOTTOM - TOP) * (rating - marks[0])) / (marks[marks.length - 1] - marks[0])).toFixed(1);
  const summary =
    `The rating went from ${ratings[0].toFixed(1)} to ${newest.rating.toFixed(1)} in ${counted(changes.length, "rated game")}, ` +
    `up to ${day(newest.at)}. Its lowest was ${low.toFixed(1)}, and its highest ${high.toFixed(1)}.`;
  return svg("svg", { class: "rating-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    marks.map((mark) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(mark), y2: y(mark) }),
      svg("text", { x: LEFT - 5, y: y(mark), dy: "0.35em", "text-anchor": "end" }, mark),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 5 }, day(oldest.at)),
    svg("text", { x: RIGHT, y: HEIGHT - 5, "text-anchor": "end" }, day(newest.at)),
    svg("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    changes.length <= MOST_DOTS && changes.map(({ rating }, index) => svg("circle", { cx: x(index + 1), cy: y(rating), r: 3 })));
}

/** @param {RatingChange} change */
const changeRow = ({ at, place, rating, change }) =>
  row([day(at), ordinal(place), rating.toFixed(1), `${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(1)}`]);

/** @param {RatingChange[]} changes Newest first, as the API lists them. */
export const ratingChart = (changes) =>
  changes.length > 0 && [
    chart(changes.toReversed()),
    h("details", {}, h("summary", {}, "The chart as a table"), table(["Day", "Place", "Rating", "Change"], changes.map(changeRow))),
  ];
