// Who sits where, with scores and clocks.

import { classes, h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { explained } from "../ui/explain.js";
import { seatLetter } from "../ui/words.js";
import { seatClock } from "./clocks.js";

export { countdown, tickClocks } from "./clocks.js";

/** @type {Record<string, string>} */
const LEFT = {
  RESIGNED: pgettext("a seat", "resigned"),
  TIMED_OUT: pgettext("a seat", "timed out"),
  TAKEN_OVER: pgettext("a seat", "timed out"),
  NO_SHOW: pgettext("a seat", "did not come"),
  WITHDRAWN: pgettext("a seat", "withdrawn"),
  DISQUALIFIED: pgettext("a seat", "disqualified"),
};

/**
 * A seat has a letter as well as a colour.
 * @param {number} seat
 */
export const seatMark = (seat) => h("span", { class: `seat-mark seat-${seat}` }, seatLetter(seat));

/** @param {any} seat */
const nameAt = ({ player, keptFor }) => (player ?? keptFor)?.name ?? _("Free seat");

/**
 * @param {any} seat
 * @param {boolean} isLinked
 */
function occupant(seat, isLinked) {
  const { id } = seat.player ?? seat.keptFor ?? {};
  const hasProfile = isLinked && id && !(seat.bot && id.startsWith("bot-"));
  return h("bdi", {}, hasProfile ? h("a", { href: `#/player/${encodeURIComponent(id)}` }, nameAt(seat)) : nameAt(seat));
}

/**
 * @param {any} seat
 * @param {any} table
 */
function notesOn(seat, { match, connectedSeats }) {
  const isOwn = seat.index === match.you?.seat;
  const presence = connectedSeats?.includes(seat.index) ? pgettext("a seat", "online") : pgettext("a seat", "away");
  const notes = [
    LEFT[seat.leftReason],
    isOwn && pgettext("a seat", "you"),
    seat.bot && pgettext("a seat", "bot"),
    seat.keptFor && pgettext("a seat", "invited"),
    seat.toAct && (match.revealBy ? pgettext("a seat", "to shuffle") : pgettext("a seat", "to play")),
    connectedSeats && seat.player && !seat.bot && !isOwn && presence,
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * The scores are those of the step that is shown. Turns and clocks are always the real ones.
 * @param {any} shown
 * @param {any} table
 * @param {(view: any, seat: number) => string | null} [scoreNote] The game's word on why a score is what it is.
 */
export function seatList(shown, table, scoreNote) {
  const { match } = table;
  /** @param {any} seat */
  function item(seat) {
    const { index } = seat;
    const notes = notesOn(seat, table);
    const why = shown.view && scoreNote?.(shown.view, index);
    const looks = classes(`seat-${index}`, seat.toAct && "to-act", index === match.you?.seat && "own", seat.leftReason && "left");
    // A slip of the finger on a name must not lead away from a running game.
    const name = occupant(seat, match.status !== "ACTIVE" || !match.you);
    return h(
      "li",
      { class: looks, "data-at": `seat-${index}` },
      h("div", { class: "seat", ...explained(`${nameAt(seat)}\n${notes}`.trim()) },
        seatMark(index),
        h("span", { class: "who" }, name),
        h("small", {}, notes),
        seatClock(seat, table),
        h("b", { class: "score", "data-at": `score-${index}`, ...explained(why || _("Score")) }, shown.seats[index].score)),
    );
  }
  return h("ul", { class: "seats", "aria-label": _("Seats") }, match.seats.map(item));
}

/**
 * Everyone's whole name, with the way to their profile.
 * @param {any} table
 */
export function playerList(table) {
  /** @param {any} seat */
  const item = (seat) => h("li", {}, seatMark(seat.index), h("span", {}, occupant(seat, true), " ", h("small", {}, notesOn(seat, table))));
  return h("ul", { class: "player-list" }, table.match.seats.map(item));
}
