// Turns legal moves into buttons. Each part of the table claims the moves that name it, and the bar gets the rest.

import { classes, h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { seatMark } from "../../match/seats.js";
import { button } from "../../ui/controls.js";
import { choose } from "../../ui/dialog.js";
import { explained } from "../../ui/explain.js";
import { bareAmount } from "./icons.js";
import { warningFor, wasteOf } from "./warnings.js";
import { lines } from "./words.js";

/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./types.js").Details} Details */
/** @typedef {ReturnType<typeof offersOf>} Offers */

/** @param {Move} move */
const size = ({ details }) => details.cost.reduce((sum, { count }) => sum + count, 0);

/**
 * The least that one of the moves costs, with the mark of each rival who is paid.
 * @param {Move[]} ways
 */
export function price(ways) {
  const { cost, payments } = ways.reduce((least, way) => (size(way) < size(least) ? way : least)).details;
  return cost.length > 0 && h("span", { class: "yk-price" }, cost.map(bareAmount), payments.map(({ seat }) => seatMark(seat)));
}

/** @param {Move} move */
const way = (move) => h("span", { class: "yk-way", "data-move": move.notation }, move.label, h("small", {}, wasteOf(move)));

/** @param {{moves: Move[], play: (move: Move, terms?: {warning?: string}) => unknown}} scene */
export function offersOf({ moves, play }) {
  const unclaimed = new Set(moves);

  return {
    /** @param {(details: Details) => unknown} test */
    find: (test) => moves.filter(({ details }) => test(details)),

    /** @param {(details: Details) => unknown} test */
    claim(test) {
      const claimed = moves.filter(({ details }) => test(details));
      for (const move of claimed) unclaimed.delete(move);
      return claimed;
    },

    /** Ask last, when everything on the table has had its turn. */
    rest: () => [...unclaimed],

    /**
     * Moves that differ only in the route or the payment share a button, which then asks.
     * @param {Move[]} ways
     * @param {unknown} content
     * @param {{look?: string | false, about?: string}} [options] `about` explains the thing that the button covers.
     */
    button(ways, content, { look, about } = {}) {
      const [first] = ways;
      async function act() {
        const move = ways.length > 1 ? await choose(_("Which way?"), ways, way) : first;
        if (move) await play(move, { warning: warningFor(move, moves) });
      }
      const name = ways.length > 1 ? _("{move}, or another way", { move: first.label }) : first.label;
      const face = content === name ? name : [h("span", { class: "yk-face", "aria-hidden": "true" }, content), h("span", { class: "yk-said" }, name)];
      return button(face, act, {
        class: classes("yk-offer", look),
        "data-offer": first.details.kind,
        "data-key": first.notation,
        "aria-description": wasteOf(first),
        ...explained(lines(about, name, wasteOf(first))),
      });
    },
  };
}
