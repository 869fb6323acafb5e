// Each seat's score over the course of a match. A tap shows that step.

import { h, svg } from "../core/dom.js";
import { _ } from "../core/language.js";
import { chartScale } from "../ui/chart-scale.js";
import { attempt } from "../ui/notice.js";
import { seatLetter, seatName } from "../ui/words.js";
import { points } from "./score-sheet.js";

/** @typedef {{version: number, scores: number[]}} Change */

const [WIDTH, HEIGHT] = [320, 200];
const FRAME = { left: 34, right: 292, top: 12, bottom: 174 };
const MARK_RADIUS = 9;
/** The last change slopes over this width. A final scoring would otherwise hide each line behind the others. */
const LAST_CHANGE = 22;
const DASHES = ["none", "7 3", "2 4", "9 3 2 3"];

/**
 * Heights for the seats' marks, as near to these as they can be without touching.
 * @param {number[]} wanted
 */
function spread(wanted) {
  const heights = [...wanted];
  const order = [...wanted.keys()].sort((one, other) => wanted[one] - wanted[other]);
  let floor = 0;
  for (const seat of order) {
    heights[seat] = Math.max(heights[seat], floor);
    floor = heights[seat] + 2 * MARK_RADIUS;
  }
  let ceiling = FRAME.bottom;
  for (const seat of order.toReversed()) {
    heights[seat] = Math.min(heights[seat], ceiling);
    ceiling = heights[seat] - 2 * MARK_RADIUS;
  }
  return heights;
}

/**
 * It draws nothing for a match in which no score ever changed.
 * @param {any} table
 * @param {Change[]} changes
 */
export function scoreChart(table, changes) {
  if (changes.length < 2) return null;
  const { match } = table;
  const [first, last] = [changes[0], changes[changes.length - 1]];
  const { y, grid } = chartScale(changes.flatMap(({ scores }) => scores), FRAME);
  const width = FRAME.right - FRAME.left - LAST_CHANGE;
  const x = (/** @type {number} */ version) => (FRAME.left + (width * (version - first.version)) / (match.version - first.version)).toFixed(1);
  const heights = spread(last.scores.map(y));
  const summary = last.scores.map((score, seat) =>
    _("{name} went from {first} to {last}.", { name: seatName(match, seat), first: points(first.scores[seat]), last: points(score) }));

  /** @param {number} seat */
  const line = (seat) =>
    svg("g", { class: `seat-${seat}` },
      svg("path", {
        d: [
          `M${FRAME.left} ${y(first.scores[seat])}`,
          ...changes.slice(1, -1).map(({ version, scores }) => `H${x(version)}V${y(scores[seat])}`),
          `H${x(last.version)}L${FRAME.right} ${y(last.scores[seat])}`,
        ].join(""),
        "stroke-dasharray": DASHES[seat % DASHES.length],
      }),
      svg("circle", { cx: FRAME.right + 14, cy: heights[seat], r: MARK_RADIUS }),
      svg("text", { class: "letter", x: FRAME.right + 14, y: heights[seat], dy: "0.35em", "text-anchor": "middle" }, seatLetter(seat)));

  /** @param {MouseEvent} event */
  function showStep({ currentTarget, clientX }) {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const share = Math.max(0, (((clientX - box.left) * WIDTH) / box.width - FRAME.left) / width);
    return attempt(() => table.seek(Math.round(first.version + share * (match.version - first.version))));
  }

  return h("section", { class: "score-chart", "aria-label": _("Scores over time") },
    h("h3", {}, _("Scores over time")),
    svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary.join(" "), onclick: showStep },
      grid,
      svg("text", { x: FRAME.left, y: HEIGHT - 6 }, _("Step {step}", { step: first.version })),
      svg("text", { x: FRAME.right, y: HEIGHT - 6, "text-anchor": "end" }, _("Step {step}", { step: match.version })),
      [...last.scores.keys()].map(line)));
}
