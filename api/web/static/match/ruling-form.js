// What the dialogs of all rulings share: the table that they are about, and a reason.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { field, input } from "../ui/controls.js";
import { listed, seatName } from "../ui/words.js";

/**
 * What a ruling is about.
 * @typedef {object} Subject
 * @property {any} match The whole Match.
 * @property {string} title Names the table, as in "Round 2, table 5".
 * @property {number | null} at The step that the replay slider is on.
 */

/**
 * @param {any} match
 * @param {number[]} seats
 * @returns {string}
 */
export const namesAt = (match, seats) => listed(seats.map((seat) => seatName(match, seat)));

/** @param {Subject} subject */
export function tableLine({ match, title }) {
  /** @type {{index: number, player: unknown}[]} */
  const seats = match.seats;
  const taken = seats.filter((seat) => seat.player).map((seat) => seat.index);
  return h("p", { class: "ruled-table" }, h("b", {}, title), h("span", {}, namesAt(match, taken)));
}

/** @param {string} text */
export const warning = (text) => h("p", { class: "ruling-warning" }, text);

/**
 * The usual reasons come first, so that a phone does not open its keyboard over the dialog.
 * @param {string[]} usual One tap gives any of these.
 * @param {string} [first] What the field starts with.
 */
export function reasonField(usual, first = "") {
  /** @param {string} text */
  function offer(text) {
    /** @param {{currentTarget: any}} event */
    const onclick = ({ currentTarget }) => {
      currentTarget.form.elements.reason.value = text;
    };
    return h("button", { type: "button", onclick }, text);
  }
  return [
    h("div", { class: "row usual-reasons", role: "group", "aria-label": _("Usual causes") }, usual.map(offer)),
    field(_("Reason"), input("reason", { required: true, value: first, dir: "auto" }), _("The players see it.")),
  ];
}

/**
 * @param {Subject} subject
 * @param {string} path
 * @param {object} [body]
 */
export const rule = ({ match }, path, body) => post(`matches/${match.id}/${path}`, body);
