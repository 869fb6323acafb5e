// What Yokohama's things are called, and what each one is for.

import { _, locale, ngettext, pgettext } from "../../core/language.js";

/** @typedef {import("./types.js").Amount} Amount */

/** @type {Record<string, (count: number) => string>} */
const COUNTED = {
  POINTS: (count) => ngettext("{count} point", "{count} points", count),
  YEN: (count) => ngettext("{count} yen", "{count} yen", count),
  IMPORTS: (count) => ngettext("{count} import", "{count} imports", count),
  COPPER: (count) => ngettext("{count} copper", "{count} copper", count),
  SILK: (count) => ngettext("{count} silk", "{count} silk", count),
  TEA: (count) => ngettext("{count} tea", "{count} tea", count),
  FISH: (count) => ngettext("{count} fish", "{count} fish", count),
  ANY_GOODS: (count) => ngettext("{count} good of any kind", "{count} goods of any kind", count),
  WAREHOUSE_TAKES: (count) => ngettext("{count} warehouse take", "{count} warehouse takes", count),
  ASSISTANT_MOVES: (count) => ngettext("{count} assistant move", "{count} assistant moves", count),
  ASSISTANT: (count) => ngettext("{count} assistant", "{count} assistants", count),
  PRESIDENT: (count) => ngettext("{count} President", "{count} Presidents", count),
  SHOP: (count) => ngettext("{count} shop", "{count} shops", count),
  TRADING_HOUSE: (count) => ngettext("{count} trading house", "{count} trading houses", count),
  ORDER: (count) => ngettext("{count} order", "{count} orders", count),
  FULFILLED: (count) => ngettext("{count} fulfilled order", "{count} fulfilled orders", count),
  TECHNOLOGY: (count) => ngettext("{count} technology", "{count} technologies", count),
  TOKEN: (count) => ngettext("{count} five-power token", "{count} five-power tokens", count),
  AGENT: (count) => ngettext("{count} foreign agent", "{count} foreign agents", count),
  FAITH: (count) => ngettext("{count} faith", "{count} faith", count),
};

const GOOD = _("A good. Goods fulfil orders.");

/** @type {Record<string, [name: string, purpose: string]>} */
export const THINGS = {
  POINTS: [_("Points"), _("The player with the most points wins.")],
  YEN: [_("Yen"), _("Money, for fees, tolls, cards and buildings.")],
  IMPORTS: [_("Imports"), _("Sell imports at Customs, or pay for cards with them.")],
  COPPER: [_("Copper"), GOOD],
  SILK: [_("Silk"), GOOD],
  TEA: [_("Tea"), GOOD],
  FISH: [_("Fish"), GOOD],
  ANY_GOODS: [_("Any good"), _("Pick copper, silk, tea or fish.")],
  WAREHOUSE_TAKES: [_("Warehouse take"), _("Bring a piece from your warehouse to your hand. Buildings cost yen.")],
  ASSISTANT_MOVES: [_("Assistant move"), _("Move one of your assistants to another tile, for free.")],
  ASSISTANT: [_("Assistant"), _("Assistants add power to a tile, and make a path for their President.")],
  PRESIDENT: [_("President"), _("A President activates the tile where it stops.")],
  SHOP: [_("Shop"), _("A shop adds to its owner’s power on its tile.")],
  TRADING_HOUSE: [_("Trading house"), _("A trading house adds to its owner’s power, and earns yen when a rival activates its tile.")],
  STATION: [pgettext("a railway", "Station"), _("The station adds to everyone’s power on its tile.")],
  ORDER: [pgettext("a card", "Order"), _("Deliver an order’s goods to gain its reward.")],
  FULFILLED: [_("Fulfilled order"), _("Its flag counts for foreign agents and for final scoring.")],
  TECHNOLOGY: [_("Technology"), _("A technology helps its owner for the rest of the game.")],
  TOKEN: [_("Five-power token"), _("It goes to a player who activates its tile at power 5.")],
  AGENT: [_("Foreign agent"), _("Spend an agent to activate a tile without your President.")],
  FAITH: [_("Faith"), _("Power and donations make faith, which wins a Church space.")],
};

/** @type {Record<string, string>} */
export const NATIONS = { BRITAIN: _("Britain"), USA: _("USA"), FRANCE: _("France"), GERMANY: _("Germany"), NETHERLANDS: _("Netherlands") };

/** @param {Amount} amount */
export const counted = ({ item, count }) => COUNTED[item](count);

const ALL_OF = new Intl.ListFormat(locale);

/** @param {readonly Amount[]} list */
export const spoken = (list) => ALL_OF.format(list.map(counted));

/**
 * An explanation of several lines. An absent one is left out.
 * @param {unknown[]} texts
 */
export const lines = (...texts) => texts.flat().filter(Boolean).join("\n");

/** @param {string} key Such as order-07. */
export const orderNumber = (key) => key.replace("order-", "");

/** @type {Record<string, string>} */
const SCORE_LINES = {
  play: _("Points won during the game, from orders, buildings, the Church, Customs and achievements."),
  church: _("The two players with the most assistants on the Church board score. The rightmost assistant breaks a tie."),
  customs: _("The two players with the most assistants on the Customs board score. The rightmost assistant breaks a tie."),
  technology: _("The two players whose technologies have the highest total cost score. Turn order breaks a tie."),
  flags: _("Each set of different flags on fulfilled orders and technologies scores. A larger set scores more."),
  "foreign-agents": _("Points for foreign agents that were never sent."),
  imports: _("Points for the imports left at the end."),
  yen: _("Points for the yen left at the end."),
  goods: _("Points for the copper, silk, tea and fish left at the end."),
  "tie-break": _("A tie goes to the player who is earlier in turn order."),
};

/** @param {string} key */
export const scoreHelp = (key) => SCORE_LINES[key];
