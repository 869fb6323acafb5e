// What is one tap away from the board. One drawer is open at a time, and some stand open where there is room.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button } from "../ui/controls.js";
import { sign } from "./icons.js";

/**
 * @typedef {object} Drawer
 * @property {string} key
 * @property {string} label
 * @property {unknown} content A function is called only while the drawer is in sight.
 * @property {unknown} [icon] It stands for the label on a phone.
 * @property {boolean} [stands] It is in sight beside the stage while no other is open.
 * @property {string | false} [news] What is new in it, for those who cannot see the `count`.
 * @property {number} [count]
 */

/** @param {{root: HTMLElement, redraw: () => void, isRoomy: () => boolean}} context */
export function openDrawers({ root, redraw, isRoomy }) {
  /** @type {string | null} */
  let chosen = null;
  /** It was opened for a decision, and closes with it. */
  let isForOffers = false;

  /** @param {Pick<Drawer, "key" | "stands">} drawer */
  const isInSight = ({ key, stands }) => (chosen === null ? Boolean(stands) && isRoomy() : chosen === key);

  /** @param {string | null} key */
  function open(key) {
    chosen = key;
    isForOffers = false;
    redraw();
  }

  function close() {
    const tab = root.querySelector(`[aria-controls="drawer-${CSS.escape(chosen ?? "")}"]`);
    if (tab instanceof HTMLElement && document.activeElement?.closest(".drawer")) tab.focus();
    open(null);
  }

  /** @param {Drawer} drawer */
  function tab({ key, label, icon, news, count }) {
    const content = [icon, h("span", { class: "label" }, label), " ", Boolean(count) && h("span", { class: "count" }, count)];
    return button(content, () => open(chosen === key ? null : key), {
      class: classes("tab", Boolean(icon) && "signed"),
      "data-key": key,
      "aria-label": news ? `${label}, ${news}` : label,
      "aria-controls": `drawer-${key}`,
      "aria-expanded": String(chosen === key),
    });
  }

  /** @param {Drawer} drawer */
  function sketch(drawer) {
    const { key, label, content } = drawer;
    const shows = isInSight(drawer);
    return h(
      "section",
      { class: "drawer", id: `drawer-${key}`, "data-key": key, "data-drawer": key, "aria-label": label, hidden: !shows },
      h("header", {}, h("h2", {}, label), chosen === key && button(sign("close"), close, { "aria-label": _("Close") })),
      h("div", { class: "drawer-body" }, typeof content === "function" ? shows && content() : content),
    );
  }

  /**
   * Opens the drawer that has all of a decision's offers, and closes one that would hide them.
   * @param {Element[]} offers
   */
  function reveal(offers) {
    const homes = new Set(offers.map((offer) => offer.closest("[data-drawer]")?.getAttribute("data-drawer") ?? null));
    const [home] = homes;
    if (homes.size === 1 && home !== null) {
      if (chosen === home) return;
      open(home);
      isForOffers = true;
    } else if (isForOffers) open(null);
  }

  return { open, close, tab, sketch, reveal, isInSight, chosen: () => chosen };
}
