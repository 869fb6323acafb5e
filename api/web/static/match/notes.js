// What the table has to tell a player: a request, a ruling, a hint. Notes float, so that the board never moves for one.

import { classes, h } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { button } from "../ui/controls.js";
import { sign } from "./icons.js";
import { settle } from "./taps.js";

/** @typedef {{key: string, sketch: unknown, lasts: boolean}} Note */

/**
 * @param {string} key A new key is news.
 * @param {{label: string, kind?: string}} about A "request" or a "call" has no button that hides it.
 * @param {unknown} text
 * @param {unknown} [buttons]
 * @param {unknown} [more] Details, between the text and the buttons.
 * @returns {Note}
 */
export function note(key, { label, kind = "" }, text, buttons, more) {
  const attributes = { class: classes("table-note", kind), "data-key": key, "aria-label": label };
  const sketch = h("section", attributes, h("p", {}, text), more, h("div", { class: "row" }, buttons));
  return { key, sketch, lasts: kind === "request" || kind === "call" };
}

/** @type {(box: DOMRect, other: DOMRect) => boolean} */
const overlap = (box, other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;

/** @param {{root: HTMLElement, redraw: () => void}} context */
export function openNotes({ root, redraw }) {
  /** @type {string[]} */
  let keys = [];
  let hasNews = false;
  let isFolded = false;

  function toggle() {
    isFolded = !isFolded;
    redraw();
  }

  /**
   * Floating notes go to the corner where they hide the fewest offers.
   * @param {Element} tray
   */
  function moveAside(tray) {
    const offers = [...root.querySelectorAll(".stage [data-offer]")].map((offer) => offer.getBoundingClientRect());
    /** @param {string} corner */
    function hiddenFrom(corner) {
      tray.setAttribute("data-corner", corner);
      const box = tray.getBoundingClientRect();
      return offers.filter((offer) => overlap(offer, box)).length;
    }
    const corners = ["bottom right", "top right", "bottom left", "top left"];
    const counts = corners.map(hiddenFrom);
    tray.setAttribute("data-corner", corners[counts.indexOf(Math.min(...counts))]);
  }

  return {
    /**
     * @param {Note[]} notes
     * @param {boolean} floats
     */
    draw(notes, floats) {
      hasNews = notes.some(({ key }) => !keys.includes(key));
      keys = notes.map(({ key }) => key);
      if (hasNews || !floats) isFolded = false;
      const mayFold = floats && notes.some(({ lasts }) => lasts);
      const label = isFolded ? ngettext("Show {count} note", "Show {count} notes", notes.length) : _("Put aside");
      return h(
        "div",
        { class: classes("notes", floats && "floating"), "aria-live": "polite" },
        h("div", { class: "note-list", hidden: isFolded }, notes.map(({ sketch }) => sketch)),
        (mayFold || (isFolded && notes.length > 0)) && button([sign("notes"), label], toggle, { class: "fold" }),
      );
    },

    /**
     * Call it once the page is drawn.
     * @param {boolean} hasNewOffers
     */
    place(hasNewOffers) {
      const tray = root.querySelector(".notes");
      if (!tray || !keys.length || !(hasNews || hasNewOffers)) return;
      const before = tray.getAttribute("data-corner");
      if (tray.matches(".floating")) moveAside(tray);
      if (hasNews || before !== tray.getAttribute("data-corner")) settle(tray);
    },
  };
}
