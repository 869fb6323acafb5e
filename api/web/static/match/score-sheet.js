// The result, line by line.

import { h } from "../core/dom.js";
import { _, locale } from "../core/language.js";
import { explained } from "../ui/explain.js";
import { seatName } from "../ui/words.js";
import { seatMark } from "./seats.js";

/** @typedef {{name: string, points: number, key: string}} Line */
/** @typedef {{seat: number, rank: number, score: number, breakdown: Line[]}} Standing */
/** @typedef {{scoreHelp?: (key: string) => string | null | undefined}} Drawing */

/** @param {number} count */
export const points = (count) => count.toLocaleString(locale).replace("-", "−");

/**
 * @param {any} match It has a result.
 * @param {Drawing} [drawing]
 */
export function scoreSheet(match, drawing = {}) {
  /** @type {Standing[]} */
  const standings = match.result.standings;
  const keys = new Map(standings.flatMap(({ breakdown }) => breakdown.map(({ name, key }) => [name, key])));

  /** @param {[string, string]} source */
  function line([name, key]) {
    const help = key === "referee" ? _("A referee changed the score by this much.") : drawing.scoreHelp?.(key);
    const each = standings.map(({ breakdown }) => breakdown.filter((found) => found.name === name).map((found) => found.points));
    const sums = each.map((found) => (found.length ? found.reduce((sum, more) => sum + more) : null));
    return h("tr", {},
      h("th", { scope: "row" }, help ? h("span", { class: "explained", tabindex: 0, "aria-description": help, ...explained(help) }, name) : name),
      sums.map((sum) => h("td", { class: !sum && "quiet" }, sum === null ? "–" : points(sum))));
  }

  return h("section", { class: "score-sheet", "aria-label": _("Score sheet") },
    h("h3", {}, _("Score sheet")),
    h("table", {},
      h("thead", {}, h("tr", {}, h("td"), standings.map(({ seat }) => h("th", { scope: "col" }, seatMark(seat), h("span", { class: "name" }, seatName(match, seat)))))),
      h("tbody", {}, [...keys].map(line),
        h("tr", { class: "total" }, h("th", { scope: "row" }, _("Total")), standings.map(({ score }) => h("td", {}, points(score)))))));
}
