// Orders, technologies and achievements, and the boards that they lie on.

import { h } from "../../core/dom.js";
import { seatMark } from "../../match/seats.js";
import { panel } from "../../ui/controls.js";
import { words } from "../../ui/words.js";
import { amount, amounts, flag, pieces } from "./icons.js";

const card = (kind, id, offers, ...face) =>
  h("div", { class: `card ${kind}`, role: "group", "aria-label": words(id) }, face, offers.on((move) => move.card === id));

export const order = ({ id, nation, cost, reward }, offers) =>
  card("order", id, offers, h("header", {}, words(id), flag(nation)), amounts(cost), h("div", { class: "reward" }, "→", reward.map(amount)));

export const technology = ({ id, name, nation, cost, description }, offers, surcharge = 0) =>
  card("technology", id, offers, h("header", {}, name, flag(nation)),
    h("small", {}, h("b", {}, `Cost ${cost}${surcharge ? ` + ${surcharge}` : ""}. `), description));

export function cardBoard({ tile, slots }, { view, offers }) {
  const face = (slot) => {
    if (slot.order) return order(slot.order, offers);
    return slot.technology ? technology(slot.technology, offers, slot.surcharge) : h("div", { class: "card empty" }, "Empty");
  };
  return panel(view.tiles.find(({ id }) => id === tile).name, h("div", { class: "slots" }, slots.map(face)));
}

export function spaceBoard(title, needed, spaces, { view, offers, nameOf }) {
  const space = ({ id, needs, reward, owner, dummy }) =>
    h("div", { class: dummy || owner !== null ? "card space taken" : "card space", role: "group", "aria-label": words(id) },
      h("header", {}, needed(needs)), amounts(reward),
      dummy && h("small", {}, "Blocked"), owner !== null && pieces("ASSISTANT", owner, nameOf(owner)),
      offers.on((move) => move.space === id));
  return spaces.length > 0 && panel(title, h("div", { class: "spaces" }, spaces.map(space)),
    h("small", {}, `${view.assistantsToEnd} assistants here trigger the end.`));
}

export const achievements = ({ view, offers }) =>
  panel("Achievements", h("div", { class: "achievements" }, view.achievements.map(({ id, description, pointsFirst, pointsLater, claimedBy }) =>
    card("achievement", id, offers, description,
      h("div", { class: "reward" }, amount({ item: "POINTS", count: pointsFirst }), "then", amount({ item: "POINTS", count: pointsLater }), claimedBy.map(seatMark))))));
