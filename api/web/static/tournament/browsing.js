// Finding a player in a long list: a search by name, and pages.

import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button, quiet } from "../ui/controls.js";

/**
 * What the visitor has chosen to look at.
 * @typedef {object} Looking
 * @property {string} search
 * @property {number | null} round The round of the pairings. Null follows the latest.
 * @property {number | null} bracketFrom The bracket's first round. Null leaves it to the page.
 * @property {number} pairingsPage From 0.
 * @property {number} standingsPage From 0.
 * @property {(change: Partial<Looking>) => void} change Changes some of these, and draws the page again.
 */

/** @type {(redraw: () => void) => Looking} */
export const startLooking = (redraw) => ({
  search: "",
  round: null,
  bracketFrom: null,
  pairingsPage: 0,
  standingsPage: 0,
  change(change) {
    Object.assign(this, change);
    redraw();
  },
});

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * A test of whether a name has each word of the search, whatever their order, case and accents.
 * @param {string} search
 * @returns {(name: string) => boolean}
 */
export function nameFilter(search) {
  const wanted = folded(search)
    .split(/[\s,]+/)
    .filter(Boolean);
  return (name) => wanted.every((word) => folded(name).includes(word));
}

export const nobodyFound = () => quiet(_("Nobody here has that name."));

/**
 * One page of a list, and the buttons for the others.
 * @template Item
 * @param {Item[]} items
 * @param {{size: number, page: number, turnTo: (page: number) => void}} paging
 */
export function onePage(items, { size, page, turnTo }) {
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const current = Math.min(page, last);
  const start = current * size;
  const shown = items.slice(start, start + size);
  const buttons =
    last > 0 &&
    h(
      "div",
      { class: "page-buttons" },
      button(pgettext("a page", "Previous"), () => turnTo(current - 1), { disabled: current === 0 }),
      h(
        "span",
        { class: "quiet" },
        _("{from}–{to} of {count}", { from: start + 1, to: start + shown.length, count: items.length }),
      ),
      button(pgettext("a page", "Next"), () => turnTo(current + 1), { disabled: current === last }),
    );
  return { shown, buttons };
}
