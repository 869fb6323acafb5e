// Goods, pieces and flags. Each has a shape of its own, a name for a screen reader, and an explanation.

import { h, svg } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { explained } from "../../ui/explain.js";
import { seatLetter } from "../../ui/words.js";
import { counted, lines, THINGS } from "./words.js";

/** @typedef {import("./types.js").Amount} Amount */

const DISC = "M1.5 10a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0z";
const SHEET = "M4 1.5h9l3.5 3.5v13.5H4z";

/** @type {Record<string, string[]>} A filled outline, and then lines over it. */
const SHAPES = {
  POINTS: ["M10 1l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L10 15.2l-5.6 3.1 1.2-6.3L1 7.6l6.3-.8z"],
  YEN: [DISC, "M6.5 5l3.5 5 3.5-5M10 10v5.5M7 10.5h6M7 13h6"],
  IMPORTS: ["M2 3h16v14H2z", "M2 6h16M2 14h16M4 14L16 6M4 6l12 8"],
  COPPER: ["M5 5h10l4 11H1z", "M5 5l1 4h8l1-4M6 9l-2 7M14 9l2 7"],
  SILK: ["M4 2h12v3h-2v10h2v3H4v-3h2V5H4z", "M6 5h8M6 15h8M6 7l8 2M6 11l8 2"],
  TEA: ["M3 17C1 7 8 2 18 2c0 10-5 17-15 15z", "M2 18L13 7M7 13V9M7 13h4"],
  FISH: ["M1 10c3-6 10-6 13-1l5-4v10l-5-4c-3 5-10 5-13-1z", "M5 9v.5M8 7q1.5 3 0 6"],
  ANY_GOODS: ["M6 1h8l-2 4c4 2 6 6 6 9.5S15 19 10 19s-8-1-8-4.5S4 7 8 5z", "M8 5h4M7.8 10.5c0-2.8 4.4-2.8 4.4 0 0 1.4-2.2 1.4-2.2 3.2M10 16v.3"],
  WAREHOUSE_TAKES: ["M1 8l9-6 9 6v10H1z", "M10 8v7M7 12l3 3 3-3"],
  ASSISTANT_MOVES: ["M1 7h10V2l8 8-8 8v-5H1z"],
  ASSISTANT: ["M10 .8a3.3 3.3 0 0 1 2 5.9c3.5 1 4.5 5 4.8 12.5H3.2C3.5 11.7 4.5 7.7 8 6.7A3.3 3.3 0 0 1 10 .8z"],
  PRESIDENT: ["M4.5 1.5h11l-1 13.5h5v1q0 2.5-3 2.5h-13q-3 0-3-2.5v-1h5z", "M5.5 15h9M5.3 12.5h9.4"],
  SHOP: ["M.5 8l3-5h13l3 5h-2v11h-15V8z", "M2.5 8h15"],
  TRADING_HOUSE: ["M1 19v-2.5h1.5V7H.5L10 .5 19.5 7h-2v9.5H19V19z", "M2.5 7h15M4.8 7v9.5M15.2 7v9.5"],
  STATION: ["M1 4h7v5h5V3h3v6h2v6h-1a2.5 2.5 0 0 1-5 0H9a3 3 0 0 1-6 0H2V6H1z", "M4 6.5h2V9H4zM3 15h14"],
  ORDER: [SHEET, "M7 8h6M7 11h6M7 14h4"],
  FULFILLED: [SHEET, "M6.5 11l2.5 3 5-6.5"],
  TECHNOLOGY: [
    "M8.3 1h3.4l.5 2.6 2.2 1.3 2.5-.9 1.7 3-2 1.7v2.6l2 1.7-1.7 3-2.5-.9-2.2 1.3-.5 2.6H8.3l-.5-2.6-2.2-1.3-2.5.9-1.7-3 2-1.7V8.7l-2-1.7 1.7-3 2.5.9 2.2-1.3z",
    "M7.3 10a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0z",
  ],
  TOKEN: ["M6 1.5h8L18.5 6v8L14 18.5H6L1.5 14V6z", "M12.5 5.5H8l-.4 4c6.4-2 6.4 7-.1 4.5"],
  AGENT: ["M5.5 6c0-6.5 9-6.5 9 0H17v1.5h-3.5c0 2-.5 3-1.5 4 4 1 5.5 3 5.5 7.5h-15c0-4.5 1.5-6.5 5.5-7.5-1-1-1.5-2-1.5-4H3V6z", "M6.5 7.5h7M8 11.5l2 4 2-4"],
  FAITH: ["M10 1.5c4 0 5 3.5 5 7s1.5 5.5 3 7h-6a2 2.5 0 0 1-4 0H2c1.5-1.5 3-3.5 3-7s1-7 5-7z", "M8 15.5h4"],
};

/** @type {Record<string, [fill: string, outline: string][]>} */
const FLAGS = {
  BRITAIN: [
    ["#012169", "M0 0h30v20H0z"],
    ["#fff", "M0 0h3.6L30 17.6V20h-3.6L0 2.4zM30 0v2.4L3.6 20H0v-2.4L26.4 0z"],
    ["#c8102e", "M0 0l15 10h-2.4L0 1.6zM30 0L15 10V8.4L27.6 0zM30 20L15 10h2.4L30 18.4zM0 20l15-10v1.6L2.4 20z"],
    ["#fff", "M11.7 0h6.6v6.7H30v6.6H18.3V20h-6.6v-6.7H0V6.7h11.7z"],
    ["#c8102e", "M13 0h4v8h13v4H17v8h-4v-8H0V8h13z"],
  ],
  USA: [
    ["#fff", "M0 0h30v20H0z"],
    ["#b22234", Array.from({ length: 7 }, (_unused, stripe) => `M0 ${stripe * 3.077}h30v1.54H0z`).join("")],
    ["#3c3b6e", "M0 0h13v10.8H0z"],
    ["#fff", Array.from({ length: 20 }, (_unused, star) => `M${1.7 + (star % 5) * 2.4} ${1 + Math.floor(star / 5) * 2.4}l.7 .7-.7.7-.7-.7z`).join("")],
  ],
  FRANCE: [["#0055a4", "M0 0h10v20H0z"], ["#fff", "M10 0h10v20H10z"], ["#ef4135", "M20 0h10v20H20z"]],
  GERMANY: [["#111", "M0 0h30v7H0z"], ["#d00", "M0 6.7h30v7H0z"], ["#ffce00", "M0 13.3h30V20H0z"]],
  NETHERLANDS: [["#ae1c28", "M0 0h30v7H0z"], ["#fff", "M0 6.7h30v7H0z"], ["#21468b", "M0 13.3h30V20H0z"]],
};

/** @param {string} name A key of `THINGS`. */
export function icon(name) {
  const [outline, detail] = SHAPES[name];
  return svg("svg", { class: `yk-icon yk-${name.toLowerCase()}`, viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: outline }), detail && svg("path", { class: "yk-detail", d: detail }));
}

/**
 * A picture that says in words what it shows.
 * @param {string} text
 * @param {string} className
 * @param {unknown[]} content
 */
export const described = (text, className, ...content) =>
  h("span", { class: className, role: "img", "aria-label": text, ...explained(text) }, content);

/**
 * A figure and its icon, for something larger that explains them.
 * @param {Amount} amount
 */
export const bareAmount = ({ item, count }) => h("span", { class: "yk-amount" }, count, icon(item));

/** @param {readonly Amount[]} list */
export const bareAmounts = (list) => h("span", { class: "yk-amounts" }, list.map(bareAmount));

/** @param {Amount} amount */
export const amount = ({ item, count }) =>
  h("span", { class: "yk-amount", role: "img", "aria-label": counted({ item, count }), ...explained(lines(counted({ item, count }), THINGS[item][1])) },
    count, icon(item));

/** @param {readonly Amount[]} list */
export const amounts = (list) => h("span", { class: "yk-amounts" }, list.map(amount));

/**
 * @param {readonly Amount[]} cost
 * @param {readonly Amount[]} gain
 */
export const exchange = (cost, gain) => h("span", { class: "yk-exchange" }, amounts(cost), "→", amounts(gain));

/** @param {string} nation */
export const bareFlag = (nation) =>
  svg("svg", { class: "yk-flag", viewBox: "0 0 30 20", "aria-hidden": "true" }, FLAGS[nation].map(([fill, d]) => svg("path", { fill, d })));

/**
 * A piece in a seat's colour, with its letter. A dummy's has no seat.
 * @param {string} kind
 * @param {number | null} seat
 */
export const piece = (kind, seat, count = 1) =>
  h("span", { class: `yk-piece yk-is-${kind.toLowerCase()} ${seat === null ? "yk-dummy" : `seat-${seat}`}` },
    icon(kind), h("b", {}, seat === null ? "×" : seatLetter(seat)), count > 1 && h("i", {}, count));

/**
 * @param {string} kind
 * @param {number} seat
 * @param {string} owner
 */
export function pieces(kind, seat, owner, count = 1) {
  const what = count > 1 ? counted({ item: kind, count }) : THINGS[kind][0];
  return described(lines(_("{name}: {pieces}", { name: owner, pieces: what }), THINGS[kind][1]), "yk-pieces", piece(kind, seat, count));
}

/** @param {unknown} figure */
export const power = (figure) => h("b", { class: "yk-power" }, figure);

export const legend = () =>
  h("p", { class: "yk-legend" },
    Object.entries(THINGS).map(([key, [name, purpose]]) => h("span", explained(purpose), icon(key), name)),
    h("span", explained(_("The more of your pieces a tile has, the higher your power there, and the more the tile gives.")), power(3), pgettext("on a tile", "Power")));
