// Any game at all: its view as an outline, and its moves by their labels.

import { h } from "../core/dom.js";
import { button, panel } from "../ui/controls.js";
import { words } from "../ui/words.js";

export const moveList = ({ moves, play }) => h("div", { class: "row move-list" }, moves.map((move) => button(move.label, () => play(move))));

const isNested = (value) => value !== null && typeof value === "object";

function outline(value) {
  if (!isNested(value)) return String(value ?? "–");
  if (!Array.isArray(value)) return h("dl", {}, Object.entries(value).map(([name, each]) => [h("dt", {}, words(name)), h("dd", {}, outline(each))]));
  return value.some(isNested) ? h("ol", {}, value.map((each) => h("li", {}, outline(each)))) : value.map(outline).join(", ");
}

export const cover = () => null;

export const draw = (scene) =>
  h("div", { class: "plain" }, scene.bar({ buttons: moveList(scene) }), panel("The game", outline(scene.view)));
