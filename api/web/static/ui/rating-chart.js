// A player's rating after each match, as a line, with the same figures in a table.

import { h, svg } from "../core/dom.js";
import { _, ngettext, pgettext } from "../core/language.js";
import { chartScale } from "./chart-scale.js";
import { row, table } from "./controls.js";
import { day } from "./words.js";

/** @typedef {{at: string, place: number, displayRating: number, displayChange: number}} RatingChange */

const [WIDTH, HEIGHT] = [340, 160];
const FRAME = { left: 38, right: 332, top: 10, bottom: 136 };
const MOST_DOTS = 40;

/** @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : change > 0 ? "+" : "±"}${Math.abs(change)}`;

/** @param {RatingChange[]} changes Oldest first. */
function chart(changes) {
  const [oldest, newest] = [changes[0], changes[changes.length - 1]];
  const ratings = [oldest.displayRating - oldest.displayChange, ...changes.map(({ displayRating }) => displayRating)];
  const { y, grid } = chartScale(ratings, FRAME);
  const x = (/** @type {number} */ index) => (FRAME.left + ((FRAME.right - FRAME.left) * index) / changes.length).toFixed(1);
  const summary = ngettext(
    "The rating went from {first} to {last} in {count} rated game, up to {day}. Its lowest was {low}, and its highest {high}.",
    "The rating went from {first} to {last} in {count} rated games, up to {day}. Its lowest was {low}, and its highest {high}.",
    changes.length,
    { first: ratings[0], last: newest.displayRating, day: day(newest.at), low: Math.min(...ratings), high: Math.max(...ratings) },
  );
  return svg("svg", { class: "chart rating-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    grid,
    svg("text", { x: FRAME.left, y: HEIGHT - 5 }, day(oldest.at)),
    svg("text", { x: FRAME.right, y: HEIGHT - 5, "text-anchor": "end" }, day(newest.at)),
    svg("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    changes.length <= MOST_DOTS && changes.map(({ displayRating }, index) => svg("circle", { cx: x(index + 1), cy: y(displayRating), r: 3 })));
}

/** @param {RatingChange} change */
const changeRow = ({ at, place, displayRating, displayChange }) => row([day(at), place, displayRating, signed(displayChange)]);

/** @param {RatingChange[]} changes Newest first, as the API lists them. */
export const ratingChart = (changes) =>
  changes.length > 0 && [
    chart(changes.toReversed()),
    h("details", {}, h("summary", {}, _("The chart as a table")),
      table([_("Day"), pgettext("a rank", "Place"), _("Rating"), pgettext("of a rating", "Change")], changes.map(changeRow))),
  ];
