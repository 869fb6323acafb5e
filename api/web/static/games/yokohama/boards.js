// What lies beside the city: the rows of cards, the Church and Customs boards, and the achievements.

import { classes, h } from "../../core/dom.js";
import { _, ngettext } from "../../core/language.js";
import { explained } from "../../ui/explain.js";
import { cardOffer, orderCard, technologyCard, whole } from "./cards.js";
import { bareAmount, bareAmounts, described, icon, piece } from "./icons.js";
import { counted, lines, scoreHelp, spoken } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Schemas} Schemas */
/** @typedef {import("./offers.js").Offers} Offers */

/**
 * @param {import("./types.js").Tile} tile
 * @param {string} kind
 * @param {Table} table
 * @param {unknown} note
 * @param {unknown[]} places
 */
const board = (tile, kind, { view, trace }, note, places) =>
  h("section", {
    class: classes("yk-board", kind, `yk-${tile.area.toLowerCase()}`, view.turn?.tile === tile.key && "yk-active"),
    "aria-label": tile.name,
    "data-at": `board-${tile.key}`,
  },
  h("div", { class: "yk-title" }, h("h2", explained(tile.description), tile.name), trace(`board-${tile.key}`), note),
  h("div", { class: "yk-places" }, places));

/**
 * @param {Schemas["YokohamaBoard"]} cards
 * @param {Table} table
 * @param {Offers | null} offers
 */
export function cardBoard({ tile: key, slots }, table, offers) {
  const { view } = table;
  const tile = view.tiles.find((each) => each.key === key);
  if (!tile) return null;
  const ofOrders = tile.area === "PORT" || tile.area === "DOCK";
  const left = ofOrders ? view.orderDeck : view.technologyDeck;
  const deck = described(ngettext("{count} card is left in the deck.", "{count} cards are left in the deck.", left), "yk-deck", left);

  /** @param {Schemas["YokohamaCardSlot"]} place */
  function face({ slot, order, technology, surcharge }) {
    const needs = tile ? tile.byPower.findIndex((reach) => reach >= slot) + 1 : 0;
    return h("div", { class: "yk-slot", "data-at": `slot-${key}-${slot}` },
      order && orderCard(order, offers), technology && technologyCard(technology, offers, surcharge),
      order && described(_("Power {power} reaches this order.", { power: needs }), "yk-power yk-reach", needs));
  }
  return board(tile, ofOrders ? "yk-orders" : "yk-technologies", table, deck, slots.map(face));
}

/**
 * @param {"CHURCH" | "CUSTOMS"} area
 * @param {Table} table
 * @param {Offers | null} offers
 */
export function spaceBoard(area, table, offers) {
  const { view, nameOf, trace } = table;
  const tile = view.tiles.find((each) => each.area === area);
  if (!tile) return null;
  const key = area === "CHURCH" ? "church" : "customs";
  const dummyText = view.dummiesRanked
    ? _("A dummy blocks this space. It competes in final scoring, and nobody gets the points of its place.")
    : _("A dummy blocks this space. It takes no part in final scoring.");

  /** @param {Schemas["YokohamaSpace"]} space */
  function face({ key, needs, reward, owner, dummy }) {
    const asked = { item: area === "CHURCH" ? "FAITH" : "IMPORTS", count: needs };
    const number = key.replace(/^\D+/, "");
    const name = area === "CHURCH" ? _("Church space {number}", { number }) : _("Customs space {number}", { number });
    const about = lines(name, _("It needs {cost}, and gives {reward}.", { cost: counted(asked), reward: spoken(reward) }),
      dummy && dummyText, owner !== null && _("{name} has taken it.", { name: nameOf(owner) }));
    const taken = dummy || owner !== null;
    return h("div", { class: classes("yk-space", taken && "yk-taken"), "data-at": `space-${key}`, ...whole(name, about) },
      h("div", { class: "yk-head" }, bareAmount(asked)),
      h("div", { class: "yk-prize" }, taken ? piece("ASSISTANT", owner) : bareAmounts(reward), dummy && h("small", {}, _("Dummy"))),
      trace(`space-${key}`), cardOffer(offers, key, about));
  }

  const filled = view[key].filter(({ owner }) => owner !== null).length;
  const prizes = view.reference.finalScoring[key];
  const toEnd = _("{filled} of the {needed} assistants that trigger the end are on this board.", { filled, needed: view.assistantsToEnd });
  return board(tile, "yk-spaces", table, [
    described(lines(_("At the end, first place scores {first} and second place {second}.", { first: prizes[0], second: prizes[1] }), scoreHelp(key)),
      "yk-amount", prizes.join(" / "), icon("POINTS")),
    described(toEnd, "yk-amount", `${filled}/${view.assistantsToEnd}`, icon("ASSISTANT")),
  ], view[key].map(face));
}

/**
 * @param {Table} table
 * @param {Offers | null} offers
 */
export function achievements({ view, nameOf, trace }, offers) {
  /** @param {Schemas["YokohamaAchievement"]} achievement */
  function face({ key, description, pointsFirst, pointsLater, claimedBy }) {
    const about = lines(description,
      _("The first to claim it scores {first}, and the others {later}.", { first: pointsFirst, later: pointsLater }),
      claimedBy.map((seat) => _("{name} has claimed it.", { name: nameOf(seat) })));
    return h("div", { class: "yk-card yk-achievement", "data-at": `space-${key}`, ...whole(description, about) },
      bareAmount({ item: "POINTS", count: claimedBy.length ? pointsLater : pointsFirst }),
      h("p", {}, description),
      h("span", { class: "yk-claims" }, claimedBy.map((seat) => piece("ASSISTANT", seat))),
      trace(`space-${key}`), cardOffer(offers, key, about));
  }
  return h("section", { class: "yk-achievements", "aria-label": _("Achievements") }, view.achievements.map(face));
}
