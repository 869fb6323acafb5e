// Nobody scrolls a projector, so each long list turns its own pages.
//
// A list of the class `turns` has a fixed height, and the browser flows its items into as many columns as they need,
// each item whole. A page is the columns that are in view.

import { _ } from "../../core/language.js";

const PAGE_MS = 8000;

/** @param {Element} list */
function measure(list) {
  const gap = Number.parseFloat(getComputedStyle(list).columnGap) || 0;
  const width = list.getBoundingClientRect().width + gap;
  // The last page may have fewer columns than the others. The allowance is for widths that were rounded.
  return { width, count: Math.max(1, Math.ceil((list.scrollWidth + gap) / width - 0.02)) };
}

/**
 * Turns the pages until the visitor leaves. Returns a function that puts each list back on its page after a redraw.
 * @param {import("../../core/types.js").Page} page
 */
export function keepTurning({ root, signal }) {
  /**
   * Each list's page, by its panel and its key. A redraw may have replaced the element.
   * @type {Map<string, number>}
   */
  const pages = new Map();

  /** @param {number} by */
  function turn(by) {
    for (const list of root.querySelectorAll(".turns")) {
      const section = list.closest("section");
      const key = `${section?.ariaLabel} ${list.getAttribute("data-key")}`;
      const { width, count } = measure(list);
      const page = ((pages.get(key) ?? 0) + by) % count;
      pages.set(key, page);
      list.scrollLeft = page * width;
      const number = section?.querySelector(".page-number");
      if (number) number.textContent = count > 1 ? _("Page {page} of {count}", { page: page + 1, count }) : "";
    }
  }

  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : turn(1)), PAGE_MS);
  return () => turn(0);
}
