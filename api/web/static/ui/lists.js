// Lists of matches and of players, as several pages show them.

import { h } from "../core/dom.js";
import { _, ngettext, pgettext } from "../core/language.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { button, field, form, input, quiet, submitButton, tag } from "./controls.js";
import { clockRule, isolated, listed, moment, ordinal, shortened } from "./words.js";

/** @typedef {import("../core/types.js").Player} Player */
/** @typedef {Player & {handle: string | null}} FoundPlayer */
/** @typedef {{index: number, player: Player | null, keptFor: Player | null, toAct: boolean}} Seat */
/** @typedef {{seat: number, rank: number, score: number}} Standing */
/** @typedef {Map<string, {id: string, name: string}>} Catalogue */

/**
 * @typedef {object} MatchSummary
 * @property {string} id
 * @property {string} game
 * @property {string} status
 * @property {Seat[]} seats
 * @property {any} clock
 * @property {boolean} private
 * @property {boolean} rated
 * @property {string | null} unratedText
 * @property {string | null} tournamentId
 * @property {boolean} fairDeal
 * @property {string | null} endedAt
 * @property {{standings: Standing[]} | null} result
 */

export { ordinal };

/** @type {Record<string, string>} */
const STATUSES = {
  OPEN: pgettext("a match", "Open"),
  ACTIVE: pgettext("a match", "Under way"),
  PAUSED: pgettext("a match", "Paused"),
  FINISHED: pgettext("a match", "Finished"),
  ABORTED: pgettext("a match", "Called off"),
};

/**
 * @param {import("../core/paged.js").PagedList<unknown>} list
 * @param {() => void} redraw
 */
export const moreButton = (list, redraw, label = _("Show more")) =>
  list.hasMore && button(label, () => list.more().then(redraw));

/** @param {Seat} seat */
export const isMine = (seat) => Boolean(seat.player) && seat.player?.id === session()?.id;

/** @param {MatchSummary} match */
export const isMyTurn = (match) => match.seats.some((seat) => seat.toAct && isMine(seat));

/** @param {Seat} seat */
export const isFree = (seat) => !seat.player && !seat.keptFor;

/** @param {(Player | null)[]} players */
const namesOf = (players) => listed(players.flatMap((player) => (player ? [isolated(shortened(player.name))] : [])));

/**
 * @param {MatchSummary} match
 * @param {Standing[]} standings
 * @param {string | undefined} subject
 */
function outcome(match, standings, subject) {
  const own = standings.find(({ seat }) => match.seats[seat].player?.id === subject);
  if (!own || standings.length === 1) return tag(STATUSES.FINISHED);
  const ranks = standings.map(({ rank }) => rank);
  if (Math.min(...ranks) === Math.max(...ranks)) return tag(pgettext("a match", "Tied"));
  if (own.rank === Math.min(...ranks)) return tag(pgettext("a match", "Won"), "won");
  return tag(standings.length === 2 ? pgettext("a match", "Lost") : _("{place} of {count}", { place: ordinal(own.rank), count: standings.length }));
}

/** @param {MatchSummary} match */
function stage(match) {
  if (isMyTurn(match)) return tag(match.status === "OPEN" ? _("Yours to shuffle") : _("Your turn"), "urgent");
  const free = match.seats.filter(isFree).length;
  if (match.status === "OPEN" && free) return tag(ngettext("{count} free seat", "{count} free seats", free));
  if (match.status === "OPEN" && match.fairDeal && match.seats.every((seat) => seat.player)) return tag(_("Shuffling"));
  const waiting = namesOf(match.seats.map((seat) => (seat.toAct ? seat.player : seat.keptFor)));
  return tag(waiting ? _("Waiting for {names}", { names: waiting }) : STATUSES[match.status]);
}

/**
 * @param {MatchSummary} match
 * @param {Catalogue} catalogue
 * @param {string | undefined} subject
 */
function matchEntry(match, catalogue, subject) {
  const { result, seats } = match;
  const who = result
    ? result.standings.map(({ seat, score }) => _("{name}:\u00a0{score}", { name: namesOf([seats[seat].player]), score })).join(" · ")
    : namesOf(seats.map((seat) => seat.player));
  const facts = [
    match.endedAt ? moment(match.endedAt) : match.clock && clockRule(match.clock),
    match.tournamentId && _("Tournament"),
    match.private && pgettext("a match", "Private"),
    match.fairDeal && _("Fair deal"),
    match.status !== "ABORTED" && (match.rated ? pgettext("a match", "Rated") : (match.status === "OPEN" && match.unratedText) || pgettext("a match", "Unrated")),
  ];
  return h("li", { "data-key": match.id }, h("a", { href: `#/match/${match.id}` },
    h("span", {}, h("b", {}, catalogue.get(match.game)?.name ?? match.game),
      h("small", {}, who), h("small", {}, facts.filter(Boolean).join(" · "))),
    result ? outcome(match, result.standings, subject) : stage(match)));
}

/**
 * @param {MatchSummary[]} matches
 * @param {Catalogue} catalogue
 * @param {string} none What to say if there are none.
 * @param {string} [subject] The player whose wins and losses it shows.
 */
export const matchEntries = (matches, catalogue, none, subject = session()?.id) =>
  matches.length ? h("ul", { class: "entries" }, matches.map((match) => matchEntry(match, catalogue, subject))) : quiet(none);

/**
 * A search form with its results.
 * @param {(player: FoundPlayer) => string} addressOf Where a result leads.
 * @param {() => void} redraw
 */
export function playerSearch(addressOf, redraw) {
  /** @type {import("../core/paged.js").PagedList<FoundPlayer> | null} */
  let found = null;
  let text = "";

  /** @param {{search: string}} typed */
  async function search(typed) {
    const list = pagedList("players", typed);
    await list.refresh();
    found = list;
    text = typed.search;
    redraw();
  }

  /** @param {FoundPlayer} player */
  const entry = (player) =>
    h("li", { "data-key": player.id }, h("a", { href: addressOf(player) },
      h("span", {}, h("b", {}, h("bdi", {}, player.name)),
        h("small", {}, player.handle ? h("bdi", {}, `@${player.handle}`) : _("No handle · id {start}…", { start: player.id.slice(0, 6) })))));

  const draw = () => [
    form(search,
      field(_("Name, handle or id"), input("search", { type: "search", required: true, maxlength: 200, value: text }), null),
      submitButton(_("Search"))),
    h("div", { role: "status" }, found && !found.items.length && quiet(_("Nobody was found. Try the start of a name."))),
    h("ul", { class: "entries" }, found?.items.map(entry)),
    found && moreButton(found, redraw),
  ];
  return { search, draw, typed: () => text };
}
