// Any game at all: its view as an outline, and its moves by their labels.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, panel } from "../ui/controls.js";
import { words } from "../ui/words.js";

/**
 * @param {{moves: {label: string}[], play: (move: any) => unknown}} scene
 * @param {object} [attributes]
 */
export const moveList = ({ moves, play }, attributes) =>
  h("div", { class: "row move-list" }, moves.map((move) => button(move.label, () => play(move), attributes)));

/** @param {unknown} value */
const isNested = (value) => value !== null && typeof value === "object";

/**
 * A game from outside has no translations here, so its fields show under their own names.
 * @param {any} value
 * @returns {unknown}
 */
function outline(value) {
  if (!isNested(value)) return String(value ?? "–");
  if (!Array.isArray(value)) return h("dl", {}, Object.entries(value).map(([name, each]) => [h("dt", {}, words(name)), h("dd", {}, outline(each))]));
  return value.some(isNested) ? h("ol", {}, value.map((each) => h("li", {}, outline(each)))) : value.map(outline).join(", ");
}

export const cover = () => null;

/** @param {any} scene */
export const draw = (scene) =>
  h("div", { class: "plain" }, scene.bar({}), panel(_("The game"), outline(scene.view)), panel(_("Your moves"), moveList(scene, { "data-offer": true })));
