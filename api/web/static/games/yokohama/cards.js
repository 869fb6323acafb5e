// Orders, technologies and achievements, and the boards that they lie on.

import { h } from "../../core/dom.js";
import { seatMark } from "../../match/seats.js";
import { panel } from "../../ui/controls.js";
import { words } from "../../ui/words.js";
import { amount, amounts, flag, pieces } from "./icons.js";

const card = (kind, id, offers, ...face) =>
  h("div", { class: `card ${kind}`, role: "group", "aria-label": words(id) }, face, offers.on((move) => move.card === id));

export const order = ({ key, nation, cost, reward }, offers) =>
  card("order", key, offers, h("header", {}, words(key), flag(nation)), amounts(cost), h("div", { class: "reward" }, "→", reward.map(amount)));

export const technology = ({ key, name, nation, cost, description }, offers, surcharge = 0) =>
  card("technology", key, offers, h("header", {}, name, flag(nation)),
    h("small", {}, h("b", {}, `Cost ${cost}${surcharge ? ` + ${surcharge}` : ""}. `), description));

export function cardBoard({ tile, slots }, { view, offers }) {
  const face = (slot) => {
    if (slot.order) return order(slot.order, offers);
    return slot.technology ? technology(slot.technology, offers, slot.surcharge) : h("div", { class: "card empty" }, "Empty");
  };
  return panel(view.tiles.find(({ key }) => key === tile).name, h("div", { class: "slots" }, slots.map(face)));
}

export function spaceBoard(title, needed, spaces, { view, offers, nameOf }) {
  const space = ({ key, needs, reward, owner, dummy }) =>
    h("div", { class: dummy || owner !== null ? "card space taken" : "card space", role: "group", "aria-label": words(key) },
      h("header", {}, needed(needs)), amounts(reward),
      dummy && h("small", {}, "Blocked"), owner !== null && pieces("ASSISTANT", owner, nameOf(owner)),
      offers.on((move) => move.space === key));
  return spaces.length > 0 && panel(title, h("div", { class: "spaces" }, spaces.map(space)),
    h("small", {}, `${view.assistantsToEnd} assistants here trigger the end.`));
}

export const achievements = ({ view, offers }) =>
  panel("Achievements", h("div", { class: "achievements" }, view.achievements.map(({ key, description, pointsFirst, pointsLater, claimedBy }) =>
    card("achievement", key, offers, description,
      h("div", { class: "reward" }, amount({ item: "POINTS", count: pointsFirst }), "then", amount({ item: "POINTS", count: pointsLater }), claimedBy.map(seatMark))))));
