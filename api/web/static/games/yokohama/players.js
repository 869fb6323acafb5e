// What each seat has.

import { h } from "../../core/dom.js";
import { seatMark } from "../../match/seats.js";
import { tag } from "../../ui/controls.js";
import { counted } from "../../ui/words.js";
import { order, technology } from "./cards.js";
import { amount, amounts, flag } from "./icons.js";

export const stock = (player) =>
  ["YEN", "COPPER", "SILK", "TEA", "FISH", "IMPORTS"].map((item) => ({ item, count: player[item.toLowerCase()] }));

const supply = ({ assistants, shops, tradingHouses }) =>
  [["ASSISTANT", assistants], ["SHOP", shops], ["TRADING_HOUSE", tradingHouses]].map(([item, count]) => ({ item, count }));

export const nationCounts = (counts) =>
  counts.filter(({ count }) => count).map(({ nation, count }) => h("span", { class: "amount" }, count, flag(nation)));

export function playerPanel(player, { view, offers, nameOf, seat }) {
  const line = (name, ...content) => [h("dt", {}, name), h("dd", {}, content)];
  const orders = player.secrets ? [...player.secrets.dealt, ...player.secrets.orders] : [];
  const technologies = h("div", { class: "owned" }, player.technologies.map((each) => technology(each, offers)));
  const own = player.seat === seat;
  return h("section", { class: `panel player seat-${player.seat}`, "aria-label": nameOf(player.seat) },
    h("h2", {}, seatMark(player.seat), h("span", { class: "who" }, nameOf(player.seat)),
      player.seat === view.firstPlayer && tag("First"), amount({ item: "POINTS", count: player.points })),
    amounts(stock(player)),
    h("dl", {},
      line("Hand", amounts([...(player.president ? [] : [{ item: "PRESIDENT", count: 1 }]), ...supply(player.hand)])),
      line("Warehouse", amounts(supply(player.warehouse))),
      line("Orders", `${player.orderCount} held, ${player.fulfilled.length} fulfilled`),
      player.flags.some(({ count }) => count) && line("Flags", nationCounts(player.flags)),
      player.agents.length > 0 && line("Agents", player.agents.map(flag), `${player.agentsUsed} used`),
      player.tokens.length > 0 && line("Tokens", player.tokens.length)),
    h("div", { class: "hand" }, orders.map((each) => order(each, offers))),
    player.technologies.length > 0 &&
      (own ? technologies : h("details", {}, h("summary", {}, counted(player.technologies.length, "technology card")), technologies)));
}
