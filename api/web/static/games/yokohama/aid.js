// The player aid: what a box would print on a card, all read from the view.

import { h } from "../../core/dom.js";
import { panel } from "../../ui/controls.js";
import { counted, listed, words } from "../../ui/words.js";
import { amount, amounts, exchange, legend } from "./icons.js";

const yen = (count) => amount({ item: "YEN", count });

const topic = (title, lines) =>
  h("details", {}, h("summary", {}, title), h("dl", { class: "aid" }, lines.map(([name, ...text]) => [h("dt", {}, name), h("dd", {}, text)])));

const areas = (tiles) => [...new Map(tiles.map(({ area, description }) => [words(area), description]))].sort();

const prices = ({ exchanges, donations, warehousePrices, yenPerImport }) => [
  ["Chinatown", exchanges.map(({ cost, reward }) => exchange(cost, reward))],
  ["Donations", amounts(donations)],
  ["Shop", yen(warehousePrices.shop)],
  ["Trading houses", warehousePrices.tradingHouses.map(yen)],
  ["In place of an import", yen(yenPerImport)],
];

const places = (points) => `${listed(points.map(String))} points`;

const scoring = ({ church, customs, technology, flagSets, perUnusedAgent, perImport, yenPerPoint, goodsPerPoint }) => [
  ["Church", `${places(church)} for the most assistants`],
  ["Customs", `${places(customs)} for the most assistants`],
  ["Technology", `${places(technology)} for the highest sums of costs`],
  ["Flags", `${places(flagSets)} for a set of 1 to ${flagSets.length} different ones`],
  ["Foreign agents", `${counted(perUnusedAgent, "point")} for each unused one`],
  ["Imports", `${counted(perImport, "point")} each`],
  ["Yen", `1 point for every ${yenPerPoint}`],
  ["Goods", `1 point for every ${goodsPerPoint}`],
];

export const playerAid = ({ tiles, reference }) =>
  panel("Player aid", legend(),
    topic("Areas", areas(tiles)), topic("Prices", prices(reference)), topic("Final scoring", scoring(reference.finalScoring)));
