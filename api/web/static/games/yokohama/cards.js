// The faces of orders and technologies.

import { classes, h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { explained } from "../../ui/explain.js";
import { emblem } from "./emblems.js";
import { bareAmounts, bareFlag } from "./icons.js";
import { price } from "./offers.js";
import { lines, NATIONS, orderNumber, spoken } from "./words.js";

/** @typedef {import("./types.js").Schemas["YokohamaOrder"]} Order */
/** @typedef {import("./types.js").Schemas["YokohamaTechnology"]} Technology */
/** @typedef {import("./offers.js").Offers} Offers */

/** A longer description needs all the room of a small card. */
const WORDY = 52;

/** @type {Record<string, string>} */
const VERBS = {
  KEEP: _("Keep"), TAKE_ORDER: _("Take"), TAKE_TECHNOLOGY: _("Take"), OCCUPY: _("Take"), FULFIL: _("Fulfil"), CLAIM: _("Claim"),
};

/**
 * A button that covers a card or a space, if some move names it.
 * @param {Offers | null} offers
 * @param {string} key
 * @param {string} about
 */
export function cardOffer(offers, key, about) {
  const ways = offers?.claim(({ card, space }) => (card ?? space) === key) ?? [];
  if (!offers || ways.length === 0) return null;
  const { kind } = ways[0].details;
  const caption = (kind.startsWith("TAKE_") && price(ways)) || VERBS[kind];
  return offers.button(ways, h("span", { class: "yk-tab" }, caption), { look: "yk-over", about });
}

/**
 * The attributes of something that is read and explained as a whole.
 * @param {string} name
 * @param {string} about
 */
export const whole = (name, about) => ({ role: "group", "aria-label": name, "aria-description": about, ...explained(about) });

/**
 * @param {Order} order
 * @param {Offers | null} offers
 */
export function orderCard({ key, nation, cost, reward }, offers = null) {
  const name = _("Order {number}", { number: orderNumber(key) });
  const about = lines(`${name} · ${NATIONS[nation]}`, _("Deliver {goods} to gain {reward}.", { goods: spoken(cost), reward: spoken(reward) }));
  return h("div", { class: "yk-card yk-order-card", "data-at": `card-${key}`, ...whole(name, about) },
    h("div", { class: "yk-head" }, bareFlag(nation), h("span", {}, orderNumber(key))),
    h("div", { class: "yk-wanted" }, bareAmounts(cost)),
    h("div", { class: "yk-reward" }, bareAmounts(reward)),
    cardOffer(offers, key, about));
}

/** @param {Technology} technology */
const aboutTechnology = ({ name, nation, cost, description }, surcharge = 0) =>
  lines(`${name} · ${NATIONS[nation]}`, description,
    surcharge ? _("It costs {cost}, and its slot adds {surcharge}.", { cost, surcharge }) : _("It costs {cost}.", { cost }));

/**
 * @param {Technology} technology
 * @param {Offers | null} offers
 */
export function technologyCard(technology, offers = null, surcharge = 0) {
  const { key, name, nation, cost, description } = technology;
  const about = aboutTechnology(technology, surcharge);
  return h("div", { class: "yk-card yk-technology-card", "data-at": `card-${key}`, ...whole(name, about) },
    h("div", { class: "yk-head" },
      h("b", { class: "yk-cost" }, cost, surcharge > 0 && `+${surcharge}`), h("span", {}, name), bareFlag(nation)),
    h("div", { class: classes("yk-effect", description.length > WORDY && "yk-wordy") }, emblem(key), h("p", {}, description)),
    cardOffer(offers, key, about));
}

/**
 * A technology that somebody owns, as its emblem alone.
 * @param {Technology} technology
 * @param {boolean} spent
 */
export function technologyChip(technology, spent) {
  const about = lines(aboutTechnology(technology), spent && _("It has been used this turn."));
  return h("span", { class: classes("yk-chip", spent && "yk-spent"), ...whole(technology.name, about) }, emblem(technology.key));
}
