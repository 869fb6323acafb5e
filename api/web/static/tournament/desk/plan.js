// Turns a tournament's form into the plan that the server takes, and a tournament back into the form's values.

import { _ } from "../../core/language.js";
import { clockFrom, optionsFrom } from "../../ui/terms.js";

/** @import {Tournament} from "../types.js" */
/** @typedef {Record<string, string>} Values By the field's name. A box that is not ticked is empty or missing. */

const SWITCHES = /** @type {const} */ (["checkIn", "inviteOnly", "lateJoins", "manualRounds", "duplicate", "private"]);

export const TABLE_SIZES = [2, 3, 4];

/** @type {Record<string, number>} The server's own cap, which the form shows as none. */
export const MOST_PLAYERS = { SWISS: 10_000, ROUND_ROBIN: 200, KNOCKOUT: 10_000 };

/** @type {Values} */
export const USUAL_VALUES = {
  format: "SWISS",
  tableSize: "4",
  rounds: "3",
  lateJoins: "on",
  clock: "BANK",
  minutes: "20",
  increment: "10",
};

/** @param {unknown} value */
const text = (value) => (value === true ? "on" : value === false ? "" : String(value ?? ""));

/** @param {string | undefined} typed */
const number = (typed) => (typed ? Number(typed) : null);

/**
 * As a `datetime-local` field holds it.
 * @param {string | null} iso
 */
export function localTime(iso) {
  if (!iso) return "";
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * @param {Tournament} tournament
 * @returns {Values}
 */
export function valuesOf(tournament) {
  const { name, game, format, tableSize, plannedRounds, finalTable, advance, clock, points, byePoints } = tournament;
  const forAWin = points.find((places) => places.length === tableSize)?.[0];
  const values = {
    name,
    game,
    format,
    tableSize,
    [format === "SWISS" ? "rounds" : "cycleRounds"]: plannedRounds,
    finalTable,
    advance,
    clock: clock?.kind,
    ...(clock && { minutes: clock.seconds / 60, increment: clock.incrementSeconds, onTimeout: clock.onTimeout }),
    // Left empty, it follows a change to the points for a win.
    byePoints: byePoints === forAWin ? null : byePoints,
    maxPlayers: tournament.maxPlayers === MOST_PLAYERS[format] ? null : tournament.maxPlayers,
    startsAt: localTime(tournament.startsAt),
    ...Object.fromEntries(SWITCHES.map((each) => [each, tournament[each]])),
    ...Object.fromEntries(points.map((places) => [`points${places.length}`, places.join(" ")])),
    ...Object.fromEntries(Object.entries(tournament.options).map(([option, value]) => [`option.${option}`, value])),
  };
  return { ...USUAL_VALUES, ...Object.fromEntries(Object.entries(values).map(([key, value]) => [key, text(value)])) };
}

/**
 * Reads "5 3 2 1", "5, 3, 2, 1", "5/3/2/1" and "1 0,5 0".
 * @param {string} typed
 * @param {number} size
 */
function pointsIn(typed, size) {
  const plain = typed.normalize("NFKC").trim();
  const withDecimalCommas = plain.split(/,?[\s/;]+/).map((part) => part.replace(",", "."));
  const parts = [withDecimalCommas, plain.split(/[\s/;,]+/)].find((each) => each.length === size);
  if (!parts?.every((part) => /^\d*\.?\d+$/.test(part))) {
    throw new Error(
      _("Give {count} numbers for the points at a table of {count}, from first place down.", { count: size }),
    );
  }
  return parts.map(Number);
}

/**
 * The server's own refusal would name a field of the API.
 * @param {Values} values
 */
function clockIn(values) {
  const clock = clockFrom(/** @type {any} */ (values));
  if (clock && !(clock.seconds >= 1)) throw new Error(_("Give the clock some minutes, or choose no time limit."));
  if (clock && clock.incrementSeconds < 0) throw new Error(_("The seconds added each turn cannot be negative."));
  return clock;
}

/**
 * @param {Values} values Those of the fields that the form shows.
 * @param {any} game
 * @param {Tournament | null} edited
 */
export function planFrom(values, game, edited) {
  const sizes = TABLE_SIZES.filter((size) => values[`points${size}`]?.trim());
  // The field has no seconds, so a time that was not touched goes back as it came.
  const keepsTime = edited && values.startsAt === localTime(edited.startsAt);
  const time = values.startsAt ? new Date(values.startsAt).toISOString() : null;
  return {
    name: values.name,
    game: values.game,
    format: values.format,
    tableSize: Number(values.tableSize),
    rounds: number(values.rounds ?? values.cycleRounds),
    finalTable: number(values.finalTable),
    advance: number(values.advance),
    points: sizes.map((size) => pointsIn(values[`points${size}`], size)),
    byePoints: number(values.byePoints),
    maxPlayers: number(values.maxPlayers),
    startsAt: keepsTime ? edited.startsAt : time,
    options: optionsFrom(game, values),
    clock: clockIn(values),
    ...Object.fromEntries(SWITCHES.map((name) => [name, Boolean(values[name])])),
  };
}
