// One player's round as a small mark in the standings, and the same in words.

import { classes, h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { explained } from "../ui/explain.js";
import { figure, ordinal } from "../ui/words.js";

/** @import {RoundRecord, Tournament} from "./types.js" */

/** @typedef {{text: string, sign?: string, meaning?: string, kind?: string}} Mark `sign` follows the text, in small. */

/** @type {Record<string, Mark>} */
const WITHOUT_POINTS = {
  PLAYING: { text: "…", meaning: _("Points not yet known") },
  ABSENT: { text: "–", meaning: _("Absent") },
  NOT_YET_JOINED: { text: "·", meaning: _("Not yet entered") },
  ABORTED: { text: "×", meaning: pgettext("a table", "Called off") },
  ELIMINATED: { text: "" },
};

/**
 * @param {RoundRecord} record
 * @param {Tournament} tournament
 * @returns {Mark}
 */
function markOf(record, { rounds, format }) {
  const { attendance, points, place, walkover, rescored } = record;
  if (attendance in WITHOUT_POINTS) return { ...WITHOUT_POINTS[attendance], kind: "empty" };
  const round = rounds[record.round - 1];
  const isCalledOff = record.table != null && round.tables[record.table - 1].ending === "ABORTED";
  const kind = place === 1 && !isCalledOff ? "won" : undefined;
  if (round.final && format === "SWISS" && place) return { text: ordinal(place), kind };
  const text = figure(points ?? 0);
  if (rescored)
    return {
      text,
      sign: pgettext("one letter for: rescored", "r"),
      meaning: _("Scored without an opponent who left early"),
    };
  if (walkover) return { text, sign: pgettext("one letter for: walkover", "w"), meaning: _("Walkover") };
  if (attendance === "BYE") return { text, sign: pgettext("one letter for: bye", "b"), meaning: _("Bye") };
  if (isCalledOff)
    return { text, sign: pgettext("one letter for: called off", "c"), meaning: _("Table called off, points shared") };
  return { text, kind };
}

/**
 * @param {RoundRecord} record
 * @param {Tournament} tournament
 */
export function resultText(record, tournament) {
  const { meaning } = markOf(record, tournament);
  if (meaning) return meaning;
  if (!record.place) return _("No seat");
  return _("{place}, with a score of {score}", { place: ordinal(record.place), score: record.score });
}

/**
 * @param {RoundRecord} record
 * @param {Tournament} tournament
 */
export function roundMark(record, tournament) {
  const { text, sign, kind } = markOf(record, tournament);
  const meaning = _("Round {round}: {result}", { round: record.round, result: resultText(record, tournament) });
  const attributes = { class: classes("round-mark", kind), role: "img", "aria-label": meaning, ...explained(meaning) };
  return h("span", attributes, text, sign && h("sup", {}, sign));
}

/**
 * Explains the signs that these records use, and no others.
 * @param {RoundRecord[]} records
 * @param {Tournament} tournament
 */
export function legend(records, tournament) {
  const marks = records.map((record) => markOf(record, tournament)).filter(({ meaning }) => meaning);
  const signs = new Map(marks.map(({ text, sign, meaning }) => [meaning, sign ?? text]));
  const entries = [...signs].map(([meaning, sign]) => h("li", {}, h("b", {}, sign), " ", meaning));
  return entries.length > 0 && h("ul", { class: "round-legend" }, entries);
}
