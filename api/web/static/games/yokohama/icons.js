// Goods, pieces and flags. Each has a shape or letters of its own, and a name for a screen reader.

import { h, svg } from "../../core/dom.js";
import { seatLetter, words } from "../../ui/words.js";

const PAWN = "M10 1.5a3.5 3.5 0 0 1 2 6.4L15.5 18h-11L8 7.9a3.5 3.5 0 0 1 2-6.4z";
// A filled outline, and then lines over it.
const SHAPES = {
  POINTS: ["M10 1l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L10 15.2l-5.6 3.1 1.2-6.3L1 7.6l6.3-.8z"],
  YEN: ["M1.5 10a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0z", "M6.5 5l3.5 5 3.5-5M10 10v5.5M7 10.5h6M7 13h6"],
  IMPORTS: ["M2 3h16v14H2z", "M2 3l16 14M18 3L2 17"],
  COPPER: ["M5 5h10l4 11H1z", "M6.5 8.5h7"],
  SILK: ["M4 2h12v3h-2v10h2v3H4v-3h2V5H4z", "M6 7l8 2M6 11l8 2"],
  TEA: ["M3 17C1 7 8 2 18 2c0 10-5 17-15 15z", "M2 18L13 7"],
  FISH: ["M1 10c3-6 10-6 13-1l5-4v10l-5-4c-3 5-10 5-13-1z", "M5.5 9v.5"],
  ANY_GOODS: ["M10 1l9 9-9 9-9-9z", "M7.7 8c0-3 4.6-3 4.6 0 0 1.5-2.3 1.5-2.3 3.3M10 14v.3"],
  WAREHOUSE_TAKES: ["M1 8l9-6 9 6v10H1z", "M10 8v7M7 12l3 3 3-3"],
  ASSISTANT_MOVES: ["M1 7h10V2l8 8-8 8v-5H1z"],
  ASSISTANT: [PAWN],
  PRESIDENT: ["M5 2h10v12h4v4H1v-4h4z", "M5 11h10"],
  SHOP: ["M2 9l8-6 8 6v9H2z"],
  TRADING_HOUSE: ["M1 18V7h3V4l6-3 6 3v3h3v11z", "M6 10v5M10 10v5M14 10v5"],
  STATION: ["M4 2h12v12l2 4H2l2-4z", "M7 5h6v4H7zM7 12.5h.5M12.5 12.5h.5"],
};
const NATIONS = { BRITAIN: "GB", USA: "US", FRANCE: "FR", GERMANY: "DE", NETHERLANDS: "NL" };

export function icon(name) {
  const [outline, lines] = SHAPES[name];
  return svg("svg", { class: `icon ${name.toLowerCase()}`, viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: outline }), lines && svg("path", { class: "detail", d: lines }));
}

export const described = (label, className, ...content) => h("span", { class: className, role: "img", "aria-label": label, title: label }, content);

export const amount = ({ item, count }) => described(`${words(item)}: ${count}`, "amount", count, icon(item));

export const amounts = (list) => h("span", { class: "amounts" }, list.map(amount));

export const exchange = (cost, gain) => h("span", { class: "exchange" }, amounts(cost), "→", amounts(gain));

export const flag = (nation) => described(nation === "USA" ? nation : words(nation), `flag ${nation.toLowerCase()}`, NATIONS[nation]);

/** `count` pieces of one seat. Its letter goes with its colour. */
export const pieces = (kind, seat, owner, count = 1) =>
  described(`${words(kind)} of ${owner}${count > 1 ? `: ${count}` : ""}`, `pieces seat-${seat} of-${kind.toLowerCase()}`,
    h("b", {}, seatLetter(seat)), count > 3 ? [icon(kind), `×${count}`] : Array.from({ length: count }, () => icon(kind)));

export const legend = () => h("p", { class: "legend" }, Object.keys(SHAPES).map((name) => h("span", {}, icon(name), words(name))),
  h("span", {}, h("b", { class: "power" }, 3), "Power"), h("span", {}, h("span", { class: "token" }, "5"), "Five-power token"));
