// What each seat has.

import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { seatMark } from "../../match/seats.js";
import { orderCard, technologyCard, technologyChip } from "./cards.js";
import { amount, bareAmount, bareAmounts, bareFlag, described, icon } from "./icons.js";
import { counted, lines, NATIONS, scoreHelp, spoken, THINGS } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Player} Player */
/** @typedef {import("./offers.js").Offers} Offers */

/** @param {Player} player */
export function stock({ seat, yen, copper, silk, tea, fish, imports }) {
  const held = Object.entries({ YEN: yen, COPPER: copper, SILK: silk, TEA: tea, FISH: fish, IMPORTS: imports });
  return h("div", { class: "yk-stock", "data-at": `stock-${seat}` },
    held.map(([item, count]) => h("span", { class: !count && "yk-none", "data-at": `stock-${seat}-${item}` }, amount({ item, count }))));
}

/** @param {Player["hand"]} pieces */
const listed = ({ assistants, shops, tradingHouses }) =>
  Object.entries({ ASSISTANT: assistants, SHOP: shops, TRADING_HOUSE: tradingHouses }).map(([item, count]) => ({ item, count }));

/** @param {Player} player */
export function hand(player) {
  const held = [...(player.president ? [] : [{ item: "PRESIDENT", count: 1 }]), ...listed(player.hand)];
  return h("div", { class: `yk-hand seat-${player.seat}`, "data-at": `hand-${player.seat}` },
    described(_("In hand, ready for use: {pieces}.", { pieces: spoken(held) }), "yk-labelled", h("small", {}, _("Hand")), bareAmounts(held)));
}

/** @param {Player} player */
function warehouse(player) {
  const stored = listed(player.warehouse);
  return h("div", { class: "yk-warehouse", "data-at": `warehouse-${player.seat}` },
    described(_("In the warehouse, not yet for use: {pieces}.", { pieces: spoken(stored) }), "yk-labelled",
      h("small", {}, _("Warehouse")), bareAmounts(stored)));
}

/** @param {Player} player */
function agents({ agents, agentsUsed }) {
  const ready = { item: "AGENT", count: agents.length - agentsUsed };
  return described(lines(_("Foreign agents: {ready} ready, {used} used.", { ready: ready.count, used: agentsUsed }), THINGS.AGENT[1]),
    "yk-amount", bareAmount(ready));
}

/** @param {Player} player */
function tallies(player) {
  const total = player.technologies.reduce((sum, { cost }) => sum + cost, 0);
  const technologies = lines(counted({ item: "TECHNOLOGY", count: player.technologies.length }),
    _("Their costs add up to {total}.", { total }), scoreHelp("technology"));
  return h("div", { class: "yk-amounts yk-tallies" },
    amount({ item: "ORDER", count: player.orderCount }), amount({ item: "FULFILLED", count: player.fulfilled.length }),
    amount({ item: "TOKEN", count: player.tokens.length }), agents(player), described(technologies, "yk-amount", `Σ${total}`, icon("TECHNOLOGY")));
}

/**
 * @param {Player["flags"]} counts
 * @param {(nation: string, count: number) => string} about
 */
export const flagCounts = (counts, about) =>
  h("div", { class: "yk-amounts yk-flags" },
    counts.map(({ nation, count }) => count > 0 && described(about(NATIONS[nation], count), "yk-amount", count, bareFlag(nation))));

/** @param {Player} player */
const flags = (player) => flagCounts(player.flags, (nation, count) => lines(_("Flags of {nation}: {count}", { nation, count }), scoreHelp("flags")));

/**
 * @param {Player} player
 * @param {Table} table
 */
const heading = ({ seat }, { view, nameOf }) =>
  h("h2", {}, seatMark(seat), h("span", { class: "yk-name" }, nameOf(seat)),
    seat === view.firstPlayer && described(_("This player starts each round."), "yk-first", pgettext("in turn order", "1st")));

/**
 * @param {Player} player
 * @param {Table} table
 */
const chips = ({ technologies }, { view }) =>
  h("div", { class: "yk-chips" },
    technologies.map((each) => technologyChip(each, view.turn?.technologiesUsed.includes(each.key) ?? false)));

/**
 * @param {Player} player
 * @param {Offers | null} offers
 */
export function heldOrders({ seat, secrets, orderCount }, offers) {
  const back = () => described(_("An order that only its owner sees."), "yk-card yk-back");
  const cards = secrets ? secrets.orders.map((order) => orderCard(order, offers)) : Array.from({ length: orderCount }, back);
  return h("div", { class: "yk-held", "data-at": `orders-${seat}` }, cards.length ? cards : h("small", {}, _("No order in hand")));
}

/**
 * @param {Player} player
 * @param {Table} table
 * @param {string} kind
 * @param {unknown[]} content
 */
const sheet = (player, table, kind, ...content) =>
  h("section", {
    class: classes("yk-player", kind, `seat-${player.seat}`, table.view.turn?.seat === player.seat && "yk-active"),
    "aria-label": table.nameOf(player.seat),
    "data-at": `player-${player.seat}`,
  }, heading(player, table), content);

/**
 * On a wide screen, the viewer's own things, and those of both seats in a game for two.
 * @param {Player} player
 * @param {Table} table
 */
export const largeSheet = (player, table) =>
  sheet(player, table, "yk-large", stock(player), hand(player), warehouse(player), tallies(player), flags(player),
    chips(player, table), heldOrders(player, table.offers));

/**
 * Another seat's essentials, in two lines.
 * @param {Player} player
 * @param {Table} table
 */
export const rivalSheet = (player, table) =>
  sheet(player, table, "yk-rival",
    h("div", { class: "yk-line" }, stock(player), hand(player)),
    h("div", { class: "yk-line" }, tallies(player), flags(player), chips(player, table)));

/**
 * All that the viewer may know of a seat, for a drawer.
 * @param {Player} player
 * @param {Table} table
 */
export function fullSheet(player, table) {
  const { secrets, technologies } = player;
  const orders = secrets ? [...secrets.dealt, ...secrets.orders] : [];
  return sheet(player, table, "yk-full", stock(player), hand(player), warehouse(player), tallies(player), flags(player),
    orders.length > 0 && h("div", { class: "yk-held" }, orders.map((order) => orderCard(order))),
    technologies.length > 0 && h("div", { class: "yk-owned" }, technologies.map((each) => technologyCard(each))));
}
