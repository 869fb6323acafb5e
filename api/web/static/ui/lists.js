// Lists of matches and of players, as several pages show them.

import { h } from "../core/dom.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { button, field, form, input, quiet, submitButton, tag } from "./controls.js";
import { clockRule, counted, isolated, listed, moment, ordinal, words } from "./words.js";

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

/**
 * @param {import("../core/paged.js").PagedList<unknown>} list
 * @param {() => void} redraw
 */
export const moreButton = (list, redraw, label = "Show more") =>
  list.hasMore && button(label, () => list.more().then(redraw));

/** @param {Seat} seat */
export const isMine = (seat) => Boolean(seat.player) && seat.player?.id === session()?.id;

/** @param {MatchSummary} match */
export const isMyTurn = (match) => match.seats.some((seat) => seat.toAct && isMine(seat));

/** @param {Seat} seat */
export const isFree = (seat) => !seat.player && !seat.keptFor;

/** @param {(Player | null)[]} players */
const namesOf = (players) => listed(players.flatMap((player) => (player ? [isolated(player.name)] : [])));

/**
 * @param {MatchSummary} match
 * @param {Standing[]} standings
 * @param {string | undefined} subject
 */
function outcome(match, standings, subject) {
  const own = standings.find(({ seat }) => match.seats[seat].player?.id === subject);
  if (!own || standings.length === 1) return tag("Finished");
  const ranks = standings.map(({ rank }) => rank);
  if (Math.min(...ranks) === Math.max(...ranks)) return tag("Tied");
  if (own.rank === Math.min(...ranks)) return tag("Won", "won");
  return tag(standings.length === 2 ? "Lost" : `${ordinal(own.rank)} of ${standings.length}`);
}

/** @param {MatchSummary} match */
function stage(match) {
  if (isMyTurn(match)) return tag(match.status === "OPEN" ? "Yours to shuffle" : "Your turn", "urgent");
  const free = match.seats.filter(isFree).length;
  if (match.status === "OPEN" && free) return tag(counted(free, "free seat"));
  if (match.status === "OPEN" && match.fairDeal && match.seats.every((seat) => seat.player)) return tag("Shuffling");
  const waiting = namesOf(match.seats.map((seat) => (seat.toAct ? seat.player : seat.keptFor)));
  return tag(waiting ? `Waiting for ${waiting}` : words(match.status));
}

/**
 * @param {MatchSummary} match
 * @param {Catalogue} catalogue
 * @param {string | undefined} subject
 */
function matchEntry(match, catalogue, subject) {
  const { result, seats } = match;
  const who = result
    ? result.standings.map(({ seat, score }) => `${namesOf([seats[seat].player])}:\u00a0${score}`).join(" · ")
    : namesOf(seats.map((seat) => seat.player));
  const facts = [
    match.endedAt ? moment(match.endedAt) : match.clock && clockRule(match.clock),
    match.tournamentId && "Tournament",
    match.private && "Private",
    match.fairDeal && "Fair deal",
    match.status !== "ABORTED" && (match.rated ? "Rated" : (match.status === "OPEN" && match.unratedText) || "Unrated"),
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
        h("small", {}, player.handle ? h("bdi", {}, `@${player.handle}`) : `No handle · id ${player.id.slice(0, 6)}…`))));

  const draw = () => [
    form(search,
      field("Name, handle or id", input("search", { type: "search", required: true, maxlength: 200, value: text }), null),
      submitButton("Search")),
    h("div", { role: "status" }, found && !found.items.length && quiet("Nobody was found. Try the start of a name.")),
    h("ul", { class: "entries" }, found?.items.map(entry)),
    found && moreButton(found, redraw),
  ];
  return { search, draw, typed: () => text };
}
