// The result, line by line.

import { h } from "../core/dom.js";
import { panel, quiet, row, table } from "../ui/controls.js";
import { listed, seatName } from "../ui/words.js";

export function scoreSheet(match) {
  const { standings } = match.result;
  const sources = new Set(standings.flatMap(({ breakdown }) => breakdown.map((line) => line.name)));
  const across = (name, cell, attributes) => row([name, ...standings.map(cell)], attributes);
  const winners = standings.filter(({ rank }) => rank === 1).map(({ seat }) => seatName(match, seat));
  return panel("Score sheet",
    standings.length > 1 && h("p", { class: "winner" }, `${listed(winners)} ${winners.length > 1 ? "share the win" : "wins"}.`),
    // A referee's result has a note of its own, which names the referee.
    !["PLAYED_OUT", "REFEREE_RESULT"].includes(match.endReason) && quiet(match.endText),
    h("div", { class: "score-sheet" }, table(["", ...standings.map(({ seat }) => seatName(match, seat))], [
      [...sources].map((name) => across(name, ({ breakdown }) => breakdown.find((line) => line.name === name)?.points ?? "–")),
      across("Total", ({ score }) => score, { class: "total" }),
      across("Place", ({ rank }) => rank),
    ])));
}
