// The end of a match: who won and why, the scores, the ratings, and what to do next.

import { get } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button } from "../ui/controls.js";
import { explained } from "../ui/explain.js";
import { signed } from "../ui/rating-chart.js";
import { seatName } from "../ui/words.js";
import { firstStep, watch } from "./autoplay.js";
import { playOnButton } from "./play-on.js";
import { rematchPanel } from "./rematch.js";
import { scoreChart } from "./score-chart.js";
import { points, scoreSheet } from "./score-sheet.js";
import { seatMark } from "./seats.js";
import { headline, reasons } from "./verdict.js";

/** @typedef {import("../ui/rating-chart.js").RatingChange} RatingChange */

const RETRY_MS = 5000;

/** @param {string | null} reason */
const departure = (reason) => ({
  RESIGNED: _("Resigned"),
  TIMED_OUT: _("Ran out of time"),
  TAKEN_OVER: _("Ran out of time, and a bot played on"),
  NO_SHOW: _("Did not come"),
  WITHDRAWN: _("Withdrawn"),
  DISQUALIFIED: _("Disqualified"),
})[reason ?? ""];

/** @param {RatingChange} change */
const rating = ({ displayRating, displayChange }) =>
  h("small", { class: "rated", tabindex: 0, ...explained(_("The rating in this game after this match, and how it changed. A newcomer starts at 1500. A rating also rises as it becomes surer, so early wins give more than early losses take.")) },
    _("Rating {rating}", { rating: displayRating }), " ",
    h("b", { class: classes(displayChange > 0 && "gain", displayChange < 0 && "loss") }, signed(displayChange)));

/**
 * @param {any} match
 * @param {RatingChange[]} ratings By seat.
 */
function places(match, ratings) {
  /** @param {import("./score-sheet.js").Standing} standing */
  function place({ seat, rank, score }) {
    const left = departure(match.seats[seat].leftReason);
    return h("li", { class: classes(`seat-${seat}`, rank === 1 && "first") },
      h("span", { class: "rank" }, rank), seatMark(seat),
      h("span", { class: "placed" }, h("b", {}, seatName(match, seat)), left && h("small", {}, left), ratings[seat] && rating(ratings[seat])),
      h("b", { class: "points" }, points(score)));
  }
  return h("ol", { class: "places", "aria-label": _("Places") }, match.result.standings.map(place));
}

/**
 * Returns a function that draws the end. It draws nothing while the match has no result.
 * @param {{table: any, drawing: import("./score-sheet.js").Drawing, signal: AbortSignal, redraw: () => void}} context
 */
export function openEnding({ table, drawing, signal, redraw }) {
  const rematch = rematchPanel({ table, signal, redraw });
  /** @type {{version: number, scores: import("./score-chart.js").Change[], ratings: RatingChange[]}} */
  let figures = { version: 0, scores: [], ratings: [] };

  /** A referee may correct the result, so each version has its own figures. The end shows without them until they come. */
  async function fetchFigures() {
    const { id, version, rated } = table.match;
    const asked = { ...figures, version };
    figures = asked;
    const read = async (/** @type {string} */ path) => (await get(`matches/${id}/${path}`, { inviteCode: table.inviteCode })).changes;
    try {
      [asked.scores, asked.ratings] = await Promise.all([read("scores"), rated ? read("ratings") : []]);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      asked.version = 0;
    }
    redraw();
  }

  return () => {
    const { match } = table;
    if (!match.result) return null;
    if (figures.version !== match.version) fetchFigures();
    const isSolo = match.seats.length === 1;
    return h("section", { class: "panel ending", "aria-label": _("The result") },
      h("header", {},
        h("h2", { class: "winner" }, headline(match)),
        h("p", { class: "why" }, reasons(table, drawing).join(" "))),
      !isSolo && places(match, figures.ratings),
      h("div", { class: "row what-next" },
        match.you && !match.tournamentId && !match.challenge && rematch(),
        match.view && button(_("Watch the replay"), () => watch(table, firstStep(table))),
        playOnButton(table)),
      h("div", { class: "figures" }, scoreSheet(match, drawing), scoreChart(table, figures.scores)),
      !isSolo && match.unratedText && h("small", {}, match.unratedText));
  };
}
