// One table of a round, as the pairings, the bracket and the projector all draw it.

import { classes, h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { tag } from "../ui/controls.js";
import { explained } from "../ui/explain.js";
import { figure, ordinal } from "../ui/words.js";
import { entrant, isMe, nameOf, tableLabel } from "./labels.js";

/** @import {Entrants, Seat, Table} from "./types.js" */

/**
 * @typedef {object} CardOptions
 * @property {boolean} [linked] Whether the heading leads to the table's match.
 * @property {boolean} [withPoints] For a duplicate round, in which the points do not follow from the places.
 */

const ENDINGS = {
  PLAYED: pgettext("a table", "Finished"),
  WALKOVER: _("Walkover"),
  RULING: _("Referee’s ruling"),
  ABORTED: pgettext("a table", "Called off"),
};

/** @param {Table} table */
export function tableState({ status, paused, ending }) {
  if (ending) return ENDINGS[ending];
  if (status === "OPEN") return _("Not started");
  if (status === "ABORTED") return ENDINGS.ABORTED;
  return paused ? pgettext("a table", "Paused") : pgettext("a table", "Playing");
}

/**
 * A table that was called off has no winner, though its players share the points.
 * @type {(table: Table, seat: Seat) => number | null}
 */
const placeOf = ({ ending }, { place, absent }) => (ending === "ABORTED" || absent ? null : place);

/** @type {(table: Table, seat: Seat) => number | null} */
export const scoreOf = ({ ending }, { score, absent }) =>
  ending === "ABORTED" || ending === "WALKOVER" || absent ? null : score;

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {Entrants} entrants
 * @param {CardOptions} options
 */
function seatLine(table, seat, entrants, { withPoints }) {
  const place = placeOf(table, seat);
  const note = seat.absent ? _("No-show") : seat.resigned && _("Resigned");
  return h(
    "li",
    { class: classes(place === 1 && "first-place", seat.absent && "absent", isMe(seat.playerId) && "mine") },
    place !== null && h("span", { class: "place" }, ordinal(place)),
    h("span", { class: "seat-name" }, nameOf(entrant(entrants, seat.playerId)), note && tag(note)),
    seat.advances &&
      h(
        "span",
        { class: "advances", role: "img", "aria-label": _("Goes on"), ...explained(_("Goes on to the next round")) },
        "→",
      ),
    h("span", { class: "seat-score" }, scoreOf(table, seat)),
    withPoints &&
      seat.points !== null &&
      h(
        "span",
        { class: "seat-points", ...explained(_("The tournament points that this score earned")) },
        `+${figure(seat.points)}`,
      ),
  );
}

/**
 * The seats are in turn order until the table is over, and then in the order of their places.
 * @param {Table} table
 * @param {Entrants} entrants
 * @param {CardOptions} options
 */
export function tableCard(table, entrants, options) {
  /** @param {Seat} seat */
  const order = (seat) => placeOf(table, seat) ?? table.seats.length + 1;
  const seats = table.seats.toSorted((one, other) => order(one) - order(other));
  const state = table.paused && !table.ending ? "paused" : (table.ending ?? table.status).toLowerCase();
  const heading = [h("b", {}, tableLabel(table.number)), " ", h("span", { class: "table-state" }, tableState(table))];
  return h(
    "article",
    { class: `table-card is-${state}`, "aria-label": tableLabel(table.number) },
    options.linked && table.status !== "OPEN"
      ? h("a", { class: "table-heading", href: `#/match/${table.matchId}` }, heading)
      : h("p", { class: "table-heading" }, heading),
    h(
      "ul",
      {},
      seats.map((seat) => seatLine(table, seat, entrants, options)),
    ),
  );
}

/**
 * @param {string} playerId
 * @param {Entrants} entrants
 */
export function byeCard(playerId, entrants) {
  const name = h("span", { class: "seat-name" }, nameOf(entrant(entrants, playerId)));
  return h(
    "article",
    { class: "table-card is-bye", "aria-label": _("Bye") },
    h(
      "ul",
      {},
      h(
        "li",
        { class: isMe(playerId) && "mine" },
        name,
        h("span", { class: "tag", ...explained(_("This player has no table in this round.")) }, _("Bye")),
      ),
    ),
  );
}
