// Finds players by name or handle, and holds those who were picked.

import { list } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { problemText } from "../core/problems.js";
import { session } from "../core/session.js";
import { button, field, input } from "./controls.js";

const TYPING_PAUSE_MS = 250;
const MOST_SHOWN = 8;

/** @typedef {{id: string, name: string, handle?: string | null}} Found */

/** @type {(one: string, other: string) => boolean} */
const alike = (one, other) => one.localeCompare(other, undefined, { sensitivity: "base" }) === 0;

/**
 * Names need not be unique. A guest has no handle, so the start of the id tells one from a namesake.
 * @param {Found} player
 * @param {Found[]} among Everyone who is on the screen.
 */
function described({ id, name, handle }, among) {
  const hasNamesake = among.some((other) => other.id !== id && alike(other.name, name));
  const mark = handle ? `@${handle}` : hasNamesake && `#${id.slice(0, 6)}`;
  return [h("bdi", {}, name), mark && [" ", h("small", {}, mark)]];
}

/**
 * @param {{label: string, hint: string, redraw: () => void, first?: Found[]}} context `first` start out picked.
 * @returns {{picked: () => string[], draw: () => unknown}} `picked` gives ids. It throws if a name was only typed.
 */
export function playerPicker({ label, hint, redraw, first = [] }) {
  /** @type {Map<string, Found>} */
  const picked = new Map(first.map((player) => [player.id, player]));
  /** @type {Found[]} */
  let found = [];
  /** @type {HTMLInputElement | undefined} */
  let box;
  let note = "";
  let timer = 0;
  const typed = () => box?.value.trim() ?? "";

  /** @param {string} text */
  async function matching(text) {
    /** @type {Found[]} */
    const players = text ? await list("players", { search: text, first: MOST_SHOWN + 1 + picked.size }) : [];
    return players.filter(({ id }) => id !== session()?.id && !picked.has(id)).slice(0, MOST_SHOWN);
  }

  async function search() {
    const text = typed();
    const answer = await matching(text).catch((/** @type {Error} */ error) => error);
    if (text !== typed()) return;
    found = answer instanceof Error ? [] : answer;
    note = text && !found.length ? _("No other player has that name or handle.") : "";
    // The redraw clears the form's refusal, which may have just said the same.
    if (found.length) note = _("Pick a player from the list.");
    if (answer instanceof Error) note = problemText(answer);
    redraw();
  }

  /** @param {Event} event */
  function oninput(event) {
    box = /** @type {HTMLInputElement} */ (event.currentTarget);
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE_MS);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    // Enter here means "search", and would otherwise send the whole form.
    if (event.key === "Enter") event.preventDefault();
  }

  /** @param {Found} player */
  function pick(player) {
    picked.set(player.id, player);
    found = [];
    note = "";
    if (box) box.value = "";
    redraw();
    box?.focus();
  }

  /** @param {Found} player */
  function remove(player) {
    picked.delete(player.id);
    redraw();
  }

  /** @param {Found} player */
  const shown = (player) => described(player, [...found, ...picked.values()]);

  /** @param {Found} player */
  const choice = (player) => button(shown(player), () => pick(player), { class: "choice", "data-key": player.id });

  /** @param {Found} player */
  const chosen = (player) =>
    h(
      "li",
      { "data-key": player.id },
      h("span", {}, shown(player)),
      button(_("Remove"), () => remove(player), { "aria-label": _("Remove {name}", { name: player.name }) }),
    );

  return {
    picked() {
      if (typed()) throw new Error(_("Pick a player from the list under “{label}”, or clear that field.", { label }));
      return [...picked.keys()];
    },
    draw: () =>
      h(
        "div",
        { class: "player-picker" },
        field(label, input("search", { type: "search", maxlength: 200, oninput, onkeydown }), hint),
        h("div", { class: "choices", role: "group", "aria-label": _("Players found") }, found.map(choice)),
        h("p", { class: "quiet", role: "status" }, note),
        h("ul", { "aria-label": _("Players picked") }, [...picked.values()].map(chosen)),
      ),
  };
}
