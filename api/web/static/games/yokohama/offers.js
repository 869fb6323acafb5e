// Turns legal moves into buttons. Each part of the table claims the moves that name it, and the bar gets the rest.

import { classes, h } from "../../core/dom.js";
import { _, ngettext } from "../../core/language.js";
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

/** @param {Details} details */
const yenToSupply = ({ cost, payments }) =>
  (cost.find(({ item }) => item === "YEN")?.count ?? 0) - payments.reduce((sum, { yen }) => sum + yen, 0);

/**
 * @param {Details} details
 * @param {(seat: number) => string} nameOf
 */
function payees(details, nameOf) {
  const rest = yenToSupply(details);
  return [
    ...details.payments.map(({ seat, yen }) => ngettext("{name} gets {count} yen.", "{name} gets {count} yen.", yen, { name: nameOf(seat) })),
    rest > 0 && ngettext("The supply gets {count} yen.", "The supply gets {count} yen.", rest),
  ].filter(Boolean);
}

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

/**
 * @param {{moves: Move[], play: (move: Move, terms?: {warning?: string}) => unknown}} scene
 * @param {(seat: number) => string} nameOf
 */
export function offersOf({ moves, play }, nameOf) {
  const unclaimed = new Set(moves);

  /** @param {Move} move */
  const terms = (move) => [...payees(move.details, nameOf), wasteOf(move)].filter(Boolean).join(" ");

  /** @param {Move} move */
  const way = (move) => h("span", { class: "yk-way", "data-move": move.notation }, move.label, h("small", {}, terms(move)));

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
        "aria-description": terms(first) || null,
        ...explained(lines(about, name, terms(first))),
      });
    },
  };
}
