// The player aid: what a box would print on a card, for this match's variant and number of players.

import { h } from "../../core/dom.js";
import { _, locale, pgettext } from "../../core/language.js";
import { FIGURES } from "./figures.js";
import { amount, amounts, exchange, legend, power } from "./icons.js";
import { miniTile } from "./pictures.js";
import { BONUS_TIMES, points, RULES, TITLES, VARIANTS, yen } from "./rules.js";
import { scoreHelp, THINGS } from "./words.js";

/** @typedef {import("./types.js").View} View */

const { limits, prices, fullPowerPoints } = FIGURES;
const POWERS = Array.from({ length: limits.power }, (_unused, index) => index + 1);
const FULL_POWER = { power: limits.power, points: points(fullPowerPoints) };

/** @type {Record<string, string[]>} What else sets each variant apart. */
const DETAILS = {
  STANDARD: [
    _("The assistant for a Church or Customs space comes from that tile, so you need one there."),
    _("You may sell more imports than a Customs space needs. The surplus is lost."),
    _("Power {power} always takes the tile’s token. At the Port or the Dock it scores {points}, even if you take no order.", FULL_POWER),
  ],
  RULEBOOK: [
    _("The assistant for a Church or Customs space comes from your hand, or from that tile if your hand has none."),
    _("You sell exactly the imports that a Customs space needs."),
    _("At power {power} you may leave the tile’s token. The Port or the Dock scores {points} only if you take an order.", FULL_POWER),
  ],
};

/** @type {(title: string, ...parts: unknown[]) => unknown} */
const topic = (title, ...parts) =>
  h("details", {}, h("summary", {}, title), parts.map((part) => (typeof part === "string" ? h("p", {}, part) : part)));

/** @type {(tag: string, texts: unknown[]) => unknown} */
const list = (tag, texts) => h(tag, {}, texts.filter(Boolean).map((text) => h("li", {}, text)));

/** @param {[name: string, ...parts: unknown[]][]} lines */
const terms = (lines) =>
  h("dl", {}, lines.map(([name, ...parts]) => [h("dt", {}, name), h("dd", {}, parts.map((part) => (typeof part === "string" ? h("p", {}, part) : part)))]));

/** @param {View} view */
const hasDummies = ({ church }) => church.some(({ dummy }) => dummy);

/** @param {View} view */
const turn = ({ tiles }) =>
  topic(TITLES.turn,
    list("ol", [RULES.place, RULES.move, RULES.activate]), RULES.build, RULES.rivals, tiles.some(({ area }) => area === "CANAL") && RULES.canal,
    _("You may have one shop on each tile, and a tile has room for one trading house. Its owner gets {income} from the supply whenever a rival activates the tile.",
      { income: yen(prices.income) }));

/** @param {View} view */
function dummies(view) {
  if (!hasDummies(view)) return null;
  if (!view.dummiesRanked) return _("Dummies block one Church space and one Customs space. They take no place in final scoring.");
  return _("Dummies block one Church space and one Customs space. In final scoring each counts as a rival’s assistant, and a dummy has technologies that cost {total}. Nobody gets the points of a dummy’s place.",
    { total: view.reference.finalScoring.dummyTechnology.toLocaleString(locale) });
}

/** @param {View} view */
function variant(view) {
  const { name, enter, recall } = VARIANTS[view.variant];
  return topic(name, list("ul", [enter, recall, ...DETAILS[view.variant], dummies(view)]));
}

/** @param {View} view */
function areas({ tiles }) {
  const kinds = new Map(tiles.filter(({ byPower }) => byPower.length > 0).map((tile) => [tile.area, tile]));
  // Tiles of one kind differ only in the number after their name.
  const rows = [...kinds.values()].map((tile) => ({ ...tile, name: tile.name.replace(/\s\d+$/, "") }));
  rows.sort((a, b) => Number(b.production) - Number(a.production) || a.name.localeCompare(b.name, locale));
  return topic(_("What each tile gives"),
    h("table", {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, pgettext("on a tile", "Power")), POWERS.map((each) => h("th", { scope: "col" }, power(each))))),
      h("tbody", {}, rows.map(({ area, name, description, byPower }) =>
        h("tr", {},
          h("th", { scope: "row" }, h("div", {}, miniTile(area), h("span", {}, name, h("small", {}, description)))),
          byPower.map((figure) => h("td", {}, figure)))))));
}

/** @param {View} view */
function priceList({ tiles, reference: { exchanges, donations, warehousePrices, yenPerImport } }) {
  const price = yen(yenPerImport);
  const chinatown = tiles.find(({ area }) => area === "CHINATOWN");
  /** @param {readonly number[]} counts */
  const coins = (counts) => amounts(counts.map((count) => ({ item: "YEN", count })));
  /** @type {Parameters<typeof terms>[0]} */
  const lines = [
    [THINGS.ORDER[0], _("The first is free, and a second costs {price} or an import. Your hand holds {ordersInHand}.", { ...limits, price })],
    [THINGS.TECHNOLOGY[0],
      _("Add its cost and its slot’s surcharge, and take off your power. Each point that remains costs {price} or an import.", { price }),
      _("Once you own {technologiesWithoutFee}, each new one costs a further {price} or import. You cannot own two of one name.", { ...limits, price })],
    [THINGS.SHOP[0], coins([warehousePrices.shop]), _("You pay as it leaves the warehouse.")],
    [THINGS.TRADING_HOUSE[0], coins(warehousePrices.tradingHouses), _("You pay as it leaves the warehouse, and each costs more than the last.")],
    [_("Donations"), amounts(donations), _("Each of these adds 1 faith, once in an activation.")],
  ];
  if (chinatown) lines.push([chinatown.name, exchanges.map(({ cost, reward }) => exchange(cost, reward))]);
  return topic(_("Prices"), terms(lines));
}

/** @param {View} view */
const end = (view) =>
  topic(TITLES.end,
    _("Any one of these brings the end:"),
    list("ul", [
      _("A player has built {shopsToEnd} shops, or {tradingHousesToEnd} trading houses.", limits),
      _("The deck has too few orders to refill a board."),
      hasDummies(view)
        ? _("{count} assistants stand on the Church board, or on the Customs board. Dummies do not count.", { count: view.assistantsToEnd })
        : _("{count} assistants stand on the Church board, or on the Customs board.", { count: view.assistantsToEnd }),
    ]),
    RULES.lastRounds);

/** @param {View} view */
function scoring(view) {
  const { church, customs, technology, flagSets, perUnusedAgent, perImport, yenPerPoint, goodsPerPoint } = view.reference.finalScoring;
  /** @param {number} count */
  const stars = (count) => amount({ item: "POINTS", count });
  /** @param {readonly number[]} prizes */
  const places = ([first, second]) => h("b", {}, _("First: {first}. Second: {second}.", { first: points(first), second: points(second) }));
  const sets = flagSets.map((count, index) => count > 0 && h("span", { class: "yk-exchange" }, _("{count} flags", { count: index + 1 }), " → ", stars(count)));
  return topic(_("Final scoring"),
    terms([
      [pgettext("score line", "Church"), places(church), scoreHelp("church")],
      [pgettext("score line", "Customs"), places(customs), scoreHelp("customs")],
      [THINGS.TECHNOLOGY[0], places(technology), scoreHelp("technology")],
      [pgettext("score line", "Flags"), sets, scoreHelp("flags")],
      [_("What is left"), list("ul", [
        _("{points} for each unused foreign agent", { points: points(perUnusedAgent) }),
        _("{points} for each import", { points: points(perImport) }),
        _("1 point for every {yen}", { yen: yen(yenPerPoint) }),
        _("1 point for every {count} goods", { count: goodsPerPoint }),
      ])],
    ]),
    dummies(view), scoreHelp("tie-break"));
}

/**
 * The view has all that the match's options decide.
 * @param {View} view
 */
export const playerAid = (view) =>
  h("div", { class: "aid" },
    legend(),
    turn(view),
    variant(view),
    topic(TITLES.bonus, BONUS_TIMES, list("ul", [RULES.fulfil, RULES.claim, RULES.agent])),
    areas(view),
    priceList(view),
    end(view),
    scoring(view));
