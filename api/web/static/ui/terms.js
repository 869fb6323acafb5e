// The fields that a match and a tournament share: a game's options, and the clock.

import { h } from "../core/dom.js";
import { checkbox, field, input, select } from "./controls.js";
import { words } from "./words.js";

function optionField({ name, description, type, choices, default: usual }) {
  const [key, label] = [`option.${name}`, words(name)];
  if (type === "boolean") return checkbox(key, label, description, usual);
  if (!choices.length) return field(label, input(key, { type: type === "integer" ? "number" : "text", value: usual }), description);
  const unset = choices.includes(usual) ? [] : [["", "The usual"]];
  return field(label, select(key, [...unset, ...choices.map((choice) => [choice, words(choice)])], usual), description);
}

export const optionFields = (game) =>
  game.options.length > 0 && h("fieldset", { "data-key": game.id }, h("legend", {}, "Options"), game.options.map(optionField));

export const optionsFrom = (game, values) =>
  Object.fromEntries(game.options.flatMap(({ name, type }) => {
    const value = values[`option.${name}`];
    if (type === "boolean") return [[name, Boolean(value)]];
    return value ? [[name, type === "integer" ? Number(value) : value]] : [];
  }));

export const clockFields = () =>
  h("fieldset", { class: "clock-fields" }, h("legend", {}, "Clock"),
    field("Time limit", select("clock", [["", "None"], ["BANK", "A bank for the whole game"], ["PER_MOVE", "The same for each move"]])),
    h("div", { class: "timed" }, field("Minutes", input("minutes", { type: "number", step: "any", value: 10 }))),
    h("div", { class: "banked" }, field("Seconds added each turn", input("increment", { type: "number", value: 5 }))),
    h("div", { class: "timed" }, field("When time is up", select("onTimeout",
      [["DEFAULT_MOVE", "A default move is played"], ["BOT", "A bot takes the seat"], ["FORFEIT", "The seat forfeits"]]))));

export function clockFrom({ clock: kind, minutes, increment, onTimeout }) {
  if (!kind) return null;
  return { kind, seconds: Math.round(minutes * 60), incrementSeconds: kind === "BANK" ? Number(increment) : 0, onTimeout };
}

export const seatCounts = (least, most) => Array.from({ length: most - least + 1 }, (_, index) => [least + index, least + index]);
