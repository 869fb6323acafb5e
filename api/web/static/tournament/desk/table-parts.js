// A table as the desk draws it, in the list and in its dialog. All of it may go inside a button.

import { classes, h } from "../../core/dom.js";
import { _, ngettext, pgettext } from "../../core/language.js";
import { countdown } from "../../match/seats.js";
import { tag } from "../../ui/controls.js";
import { duration, ordinal } from "../../ui/words.js";
import { scoreOf, tableState } from "../table-card.js";
import { labelOf } from "./parts.js";

/** @import {Schemas, Seat, Table, Tournament} from "../types.js" */
/** @typedef {Schemas["TournamentDeskTable"]} DeskTable */
/** @typedef {Schemas["TournamentDeskSeat"]} DeskSeat */

/** How far the server's time is ahead of the browser's, in milliseconds. */
export const serverTime = { clockSkew: 0 };

/** @type {Record<string, string>} */
const NEEDS = { CALLED: _("Calls a referee"), PAUSED: pgettext("a table", "Paused"), AWAY: _("Player away") };

/** @type {Record<string, string>} */
const LEFT = {
  RESIGNED: _("resigned"),
  TIMED_OUT: _("timed out"),
  TAKEN_OVER: _("timed out, and a bot plays"),
  NO_SHOW: _("no-show"),
  WITHDRAWN: _("withdrawn"),
  DISQUALIFIED: _("disqualified"),
};

/**
 * The same table in the tournament, which has its result.
 * @type {(tournament: Tournament, round: number, table: DeskTable) => Table | undefined}
 */
const paired = ({ rounds }, round, { number }) => rounds[round - 1]?.tables[number - 1];

/** @param {DeskSeat} seat */
function clock({ deadline, secondsLeft }) {
  if (deadline) return countdown(deadline, serverTime);
  return secondsLeft !== null && h("span", { class: "clock" }, duration(secondsLeft));
}

/** @param {DeskSeat} seat */
function notesInPlay({ leftReason, toAct, connected, hasMoved, calledAt }) {
  if (leftReason) return [LEFT[leftReason]];
  const away = hasMoved || calledAt ? _("not connected") : _("has not come");
  return [toAct && _("to play"), connected === false && h("span", { class: "is-away" }, away)];
}

/** @type {(seat: DeskSeat, result?: Seat) => unknown[]} */
function notesAfterwards({ leftReason, hasMoved }, result) {
  if (result?.absent) return [LEFT.NO_SHOW];
  const score = result?.score ?? null;
  return [leftReason && LEFT[leftReason], score !== null && (hasMoved || score !== 0) && _("score {score}", { score })];
}

/** @type {(tournament: Tournament, table: DeskTable, seat: DeskSeat, result?: Seat) => unknown} */
function seatLine(tournament, table, seat, result) {
  const isPlaying = table.status === "ACTIVE";
  const notes = [
    seat.calledAt && h("b", { class: "is-calling" }, pgettext("a referee", "called")),
    ...(isPlaying ? notesInPlay(seat) : notesAfterwards(seat, result)),
  ].filter(Boolean);
  const place = table.status === "FINISHED" && !result?.absent && result?.place;
  return h(
    "span",
    { class: classes("desk-seat", seat.toAct && "is-to-act") },
    h(
      "span",
      { class: "desk-who" },
      h("bdi", {}, labelOf(tournament, seat.playerId)),
      h(
        "small",
        {},
        notes.map((note, index) => [index > 0 && " · ", note]),
      ),
    ),
    isPlaying ? clock(seat) : place && h("b", {}, ordinal(place)),
  );
}

/** @type {(tournament: Tournament, round: number, table: DeskTable) => unknown} */
export function seatLines(tournament, round, table) {
  const ended = paired(tournament, round, table);
  const results = ended?.seats.map((seat) => ({ ...seat, score: scoreOf(ended, seat) }));
  return table.seats.map((seat, index) => seatLine(tournament, table, seat, results?.[index]));
}

/**
 * What the table needs or how it ended, and how far it has come.
 * @type {(tournament: Tournament, round: number, table: DeskTable) => unknown}
 */
export function stateLine(tournament, round, table) {
  const { attention, status, paused, progress, moves, readable } = table;
  if (!readable) return tag(_("Cannot be read"), "urgent");
  const ended = paired(tournament, round, table);
  const far = progress ?? (moves !== null && ngettext("{count} move", "{count} moves", moves));
  const state =
    status === "ACTIVE" ? far || pgettext("a table", "Playing") : ended && tableState({ ...ended, status, paused });
  return [
    h("span", { class: "quiet" }, state),
    paused && attention !== "PAUSED" && tag(NEEDS.PAUSED),
    attention && tag(NEEDS[attention], attention === "CALLED" ? "urgent" : ""),
  ];
}
