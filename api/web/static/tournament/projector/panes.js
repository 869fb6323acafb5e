// The panels that a projector shows.

import { classes, h } from "../../core/dom.js";
import { _, filled, locale, pgettext } from "../../core/language.js";
import { addressOf, quiet, tag } from "../../ui/controls.js";
import { figure, moment } from "../../ui/words.js";
import { countTablesOver, entrant, entrantsOf, nameOf, statusTag } from "../labels.js";
import { comparesTables, progressOf } from "../pairings.js";
import { roundMark } from "../round-marks.js";
import { standingsNote } from "../scoring-rules.js";
import { checkInTags, placeText } from "../standings.js";
import { byeCard, tableCard } from "../table-card.js";

/** @import {Entrants, Round, Standing, Tournament} from "../types.js" */

const LEADERS = 5;
const LATEST_ROUNDS = 5;
/** Up to this many tables, a player finds their own at a glance. */
const FEW_TABLES = 6;
const FEW_PLAYERS = 16;

const TITLES = { bracket: _("Bracket"), pairings: _("Pairings"), standings: _("Standings"), players: _("Players") };

const ALPHABET = new Intl.Collator(locale, { numeric: true });

/** @type {(one: Standing, other: Standing) => number} */
const byName = (one, other) => ALPHABET.compare(one.player.name, other.player.name);

/**
 * @param {keyof typeof TITLES} name
 * @param {unknown} note Stands beside the heading.
 * @param {unknown[]} content
 */
export const pane = (name, note, ...content) =>
  h(
    "section",
    { class: `panel pane-${name}`, "aria-label": TITLES[name] },
    h(
      "header",
      {},
      h("h2", {}, TITLES[name]),
      h("span", { class: "quiet" }, note),
      h("span", { class: "page-number" }),
    ),
    content,
  );

/**
 * Everyone in the round from A to Z, each with their table.
 * @param {Round} round
 * @param {Entrants} entrants
 */
function seatFinder(round, entrants) {
  const seats = [
    ...round.tables.flatMap(({ playerIds, number, paused }) => playerIds.map((id) => ({ id, where: number, paused }))),
    ...round.byes.map((id) => ({ id, where: _("Bye"), paused: false })),
  ].map((seat) => ({ ...seat, standing: entrant(entrants, seat.id) }));
  seats.sort((one, other) => byName(one.standing, other.standing));
  const lines = seats.map(({ standing, where, paused }) =>
    h(
      "li",
      {},
      h("b", { class: "table-number" }, where),
      h("span", {}, nameOf(standing), paused && tag(pgettext("a table", "Paused"))),
    ),
  );
  return h("ul", { class: "turns name-list", "data-key": round.number }, lines);
}

/**
 * While most tables of a large round are still to finish, people look for their seats. Later they look for results.
 * @param {Tournament} tournament
 * @param {Round} round
 */
export function pairingsPane(tournament, round) {
  const entrants = entrantsOf(tournament);
  const { tables, byes } = round;
  if (tables.length > FEW_TABLES && countTablesOver(round) < tables.length / 2) {
    return pane("pairings", [_("Find your name and your table."), " ", progressOf(round)], seatFinder(round, entrants));
  }
  const options = { withPoints: comparesTables(tournament, round) };
  const cards = [
    ...tables.map((table) => tableCard(table, entrants, options)),
    ...byes.map((id) => byeCard(id, entrants)),
  ];
  const kind = classes("turns card-list", cards.length <= FEW_TABLES && "few");
  return pane("pairings", progressOf(round), h("div", { class: kind, "data-key": round.number }, cards));
}

/**
 * The leaders stay in view, and the rest turn pages below them.
 * @param {Tournament} tournament
 */
export function standingsPane(tournament) {
  /** @param {Standing} standing */
  const line = (standing) =>
    h(
      "li",
      {},
      h("span", { class: "rank" }, placeText(standing)),
      h("span", { class: "seat-name" }, nameOf(standing), statusTag(standing, tournament)),
      h(
        "span",
        { class: "round-marks" },
        standing.rounds.slice(-LATEST_ROUNDS).map((each) => roundMark(each, tournament)),
      ),
      h("b", { class: "total" }, figure(standing.points)),
    );
  const { standings } = tournament;
  return pane(
    "standings",
    null,
    standingsNote(tournament),
    h("ol", { class: "ranking leaders" }, standings.slice(0, LEADERS).map(line)),
    h("ol", { class: "turns ranking" }, standings.slice(LEADERS).map(line)),
  );
}

/** @param {Tournament} tournament */
export function entrantsPane(tournament) {
  const entered = tournament.standings.filter(({ status }) => status === "ENTERED").sort(byName);
  if (!entered.length) return pane("players", null, quiet(_("Nobody has entered yet.")));
  const checkInTag = checkInTags(tournament);
  const lines = entered.map((standing) => h("li", {}, h("span", {}, nameOf(standing), checkInTag(standing))));
  const note = tournament.checkIn
    ? _("Checked in: {present} of {count}", { present: entered.filter(checkInTag).length, count: entered.length })
    : _("Entered: {count}", { count: entered.length });
  return pane(
    "players",
    note,
    h("ul", { class: classes("turns name-list", entered.length <= FEW_PLAYERS && "few") }, lines),
  );
}

/**
 * @param {Tournament} tournament
 * @param {unknown} qr
 */
export function invitationPane({ private: isPrivate, inviteOnly, startsAt }, qr) {
  return h(
    "section",
    { class: "panel pane-invitation", "aria-label": _("Address") },
    h("h2", {}, inviteOnly ? _("Scan to follow") : _("Scan to enter")),
    // Someone from a sign-up list who entered here would be in twice.
    h("p", {}, _("If you were given your own link, use that.")),
    h("div", { class: "qr-frame" }, qr),
    !isPrivate &&
      h(
        "p",
        {},
        filled(_("Or find it at {address}"), { address: h("b", { class: "address" }, addressOf("#/tournaments")) }),
      ),
    startsAt && h("p", {}, _("It starts on {time}.", { time: moment(startsAt) })),
  );
}
