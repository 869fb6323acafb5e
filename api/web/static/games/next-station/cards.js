// The cards: the one that is up, and the rest of the round's deck.

import { classes, h, svg } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { wantsMotion } from "../../core/preferences.js";
import { explained } from "../../ui/explain.js";
import { symbol } from "./symbols.js";
import { cardHelp, cardName } from "./words.js";

/** @import {View} from "./types.js" */

const ROOFS = "M0 70V61h5v-5h7v7h4v-9l4-3 4 3v7h5v-4h6v-5h6v10h4v-3h5V70z";

/** @type {(id: string) => boolean} */
const isMetro = (id) => id.startsWith("metro-");

/**
 * A street card is light, with roofs. A metro card is dark, with a train in its tunnel.
 * @type {(id: string) => unknown}
 */
export const cardFace = (id) =>
  svg("svg", { class: classes("metro-card", isMetro(id) ? "underground" : "overground"), viewBox: "0 0 50 70", "aria-hidden": "true" },
    isMetro(id)
      ? [svg("path", { class: "scenery", d: "M0 70V65H11a14 16 0 0 1 28 0H50V70z" }),
        svg("rect", { class: "train", x: 18, y: 54, width: 14, height: 14, rx: 4 }),
        svg("path", { class: "window", d: "M20.5 57h9v4.5h-9zM20.5 63.5h2v2h-2zM27.5 63.5h2v2h-2z" })]
      : svg("path", { class: "scenery", d: ROOFS }),
    svg("circle", { class: "disc", cx: 25, cy: 26, r: 19 }),
    svg("g", { transform: "translate(25 26.5) scale(.88)" }, symbol(id.split("-")[1])));

/** @type {(id: string, city: string, attributes?: object) => unknown} */
export const card = (id, city, attributes) =>
  h("span", { class: "metro-card-place", role: "img", "aria-label": cardName(id), ...explained(cardHelp(id, city)), ...attributes }, cardFace(id));

/**
 * The turn's cards. Each turn makes new elements, which is what turns them over.
 * @type {(view: View) => unknown}
 */
export function cardsUp({ round, turn, sheet }) {
  const back = svg("svg", { class: "metro-card back", viewBox: "0 0 50 70", "aria-hidden": "true" },
    svg("path", { d: "M-2 50H14L36 28H52" }), svg("path", { d: "M14-2V22L36 44V72" }), svg("circle", { cx: 25, cy: 36, r: 7 }));
  return h("div", { class: classes("metro-cards-up", wantsMotion() && "turns"), "data-at": "card", "data-key": `${round} ${turn?.number}` },
    turn ? turn.cards.map((id) => card(id, sheet.city, { tabindex: 0 })) : h("span", { class: "metro-card-place" }, back));
}

/**
 * One mark for each metro card, filled once it has come up.
 * @type {(view: View) => unknown}
 */
export function metroCount({ cardsRevealed, cardsToCome }) {
  const seen = cardsRevealed.filter(isMetro).length;
  const total = seen + cardsToCome.filter(isMetro).length;
  const text = _("Metro cards so far: {seen} of {total}. The last one ends the round.", { seen, total });
  return h("span", { class: "metro-count", role: "img", "aria-label": text, tabindex: 0, ...explained(text) },
    Array.from({ length: total }, (_each, index) => h("i", { class: classes(index < seen && "seen") })));
}

/**
 * Every card keeps its place all round, and fades once it has come up.
 * @type {(view: View) => unknown}
 */
export function deck({ cardsRevealed, cardsToCome, sheet }) {
  const all = [...cardsRevealed, ...cardsToCome].sort();
  /** @param {string} id */
  function placed(id) {
    const isGone = cardsRevealed.includes(id);
    const state = isGone ? _("It has come up in this round.") : _("It is still in the deck.");
    return card(id, sheet.city, {
      class: classes("metro-card-place", isGone && "gone"),
      "aria-label": `${cardName(id)}. ${state}`,
      ...explained(`${cardHelp(id, sheet.city)}\n${state}`),
    });
  }
  return h("div", { class: "metro-deck" },
    h("span", {}, pgettext("kind of card", "Metro")), h("div", {}, all.filter(isMetro).map(placed)),
    h("span", {}, pgettext("kind of card", "Street")), h("div", {}, all.filter((id) => !isMetro(id)).map(placed)));
}
