// The fields that a match and a tournament share: a game's options, and the clock.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { checkbox, field, input, select } from "./controls.js";
import { choiceName, optionWording } from "./option-words.js";

/** @typedef {{name: string, description: string, type: string, choices: string[], default: any}} Option */
/** @typedef {{id: string, options: Option[]}} Game */

/**
 * All of an option's choices with their meanings, side by side, so that they can be compared.
 * @param {string} key
 * @param {import("./option-words.js").Wording} wording
 * @param {[value: string, name: string, meaning?: string][]} choices
 * @param {string} chosen
 */
function choiceCards(key, { label, hint }, choices, chosen) {
  const cards = choices.map(([value, name, meaning]) =>
    h("label", {}, input(key, { type: "radio", value, checked: value === chosen }), h("b", {}, name), h("small", {}, meaning)));
  return h("div", { class: "choice-cards", role: "radiogroup", "aria-label": label },
    h("span", {}, label), h("div", {}, cards), hint && h("small", {}, hint));
}

/**
 * @param {string} gameId
 * @param {Option} option
 */
function optionField(gameId, { name, description, type, choices, default: usual }) {
  const key = `option.${name}`;
  const wording = optionWording(gameId, name);
  const { label, hint = description } = wording;
  if (type === "boolean") return checkbox(key, label, hint, usual);
  if (!choices.length) return field(label, input(key, { type: type === "integer" ? "number" : "text", value: usual }), hint);
  /** @type {[string, string, string | undefined][]} */
  const named = choices.map((choice) => [choice, choiceName(gameId, name, choice), wording.choices?.[choice]?.[1]]);
  if (named.every(([, , meaning]) => meaning)) return choiceCards(key, wording, named, usual);
  const unset = choices.includes(usual) ? [] : [["", wording.usual ?? _("The usual")]];
  return field(label, select(key, [...unset, ...named], usual), hint);
}

/** @param {Game} game */
export const optionFields = (game) =>
  game.options.length > 0 &&
  h("fieldset", { "data-key": game.id }, h("legend", {}, _("Options")), game.options.map((option) => optionField(game.id, option)));

/**
 * @param {Game} game
 * @param {Record<string, any>} values
 */
export const optionsFrom = (game, values) =>
  Object.fromEntries(game.options.flatMap(({ name, type }) => {
    const value = values[`option.${name}`];
    if (type === "boolean") return [[name, Boolean(value)]];
    return value ? [[name, type === "integer" ? Number(value) : value]] : [];
  }));

export function clockFields() {
  const kinds = [["", _("No clock")], ["BANK", _("A total for the whole game")], ["PER_MOVE", _("The same for each turn")]];
  const outcomes = [["DEFAULT_MOVE", _("A move is made for the player")], ["BOT", _("A bot takes the seat")], ["FORFEIT", _("The player loses")]];
  const minutes = input("minutes", { type: "number", step: "any", value: 10, "data-field": "seconds", "data-unit": 60 });
  const increment = input("increment", { type: "number", value: 5, "data-field": "incrementSeconds" });
  return h("fieldset", { class: "clock-fields" }, h("legend", {}, _("Clock")),
    field(_("Time limit"), select("clock", kinds)),
    h("div", { class: "timed" }, field(_("Minutes"), minutes)),
    h("div", { class: "banked" }, field(_("Seconds added each turn"), increment)),
    h("div", { class: "timed" }, field(_("When time is up"), select("onTimeout", outcomes))));
}

/** @param {Record<string, any>} values */
export function clockFrom({ clock: kind, minutes, increment, onTimeout }) {
  if (!kind) return null;
  return { kind, seconds: Math.round(minutes * 60), incrementSeconds: kind === "BANK" ? Number(increment) : 0, onTimeout };
}

/** @type {(least: number, most: number) => number[][]} */
export const seatCounts = (least, most) => Array.from({ length: most - least + 1 }, (_each, index) => [least + index, least + index]);
