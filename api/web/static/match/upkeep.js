// What must be seen to after each drawing of the table: the focus, offers out of sight, and controls that have just changed.

import { settle } from "./taps.js";

/** A player's own tap is guarded where it fell. Changes that come later than this are someone else's doing. */
const OWN_DOING_MS = 150;

/** @param {Element} offer */
function isInSight(offer) {
  const box = offer.getBoundingClientRect();
  const frame = offer.closest(".stage, .drawer-body, .buttons")?.getBoundingClientRect();
  return !frame || (box.top >= frame.top && box.bottom <= frame.bottom && box.left >= frame.left && box.right <= frame.right);
}

/**
 * Returns a function to call before each drawing. That gives another to call after it, which says whether the offers are new.
 * @param {{root: HTMLElement, drawers: {reveal: (offers: Element[]) => void}}} context
 */
export function openUpkeep({ root, drawers }) {
  /** @type {string | null} */
  let lastOffered = null;
  let actedAt = 0;
  let wasOwnDoing = false;
  for (const type of ["click", "keydown", "input"]) root.addEventListener(type, () => (actedAt = performance.now()), true);

  /** @param {string} selector */
  const all = (selector) => [...root.querySelectorAll(selector)];
  /** @param {string} part */
  const buttonsIn = (part) => all(`${part} button`).map((each) => each.textContent).join("\n");

  function revealOffers() {
    const offers = all("[data-offer]:not([data-bonus])");
    drawers.reveal(offers);
    const drawn = offers.filter((offer) => offer.getClientRects().length);
    if (!drawn.some(isInSight)) drawn[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** What scrolls must be in reach of the keyboard. */
  function reachScrollers() {
    for (const each of all(".says, .stage, .end, .drawer-body, .note-list, .seats")) {
      const scrolls = each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
      if (scrolls) each.setAttribute("tabindex", "0");
      else each.removeAttribute("tabindex");
    }
  }

  /** @param {{offered: string | null, isOwnDoing: boolean}} now `offered` is the decision whose moves are drawn. */
  return ({ offered, isOwnDoing }) => {
    const hadFocus = root.contains(document.activeElement);
    const parts = [".bar .buttons", ".bar .last"];
    const before = parts.map(buttonsIn);
    const hadEnd = all(".end").length > 0 || all(".match").length === 0;
    const wasMode = root.querySelector(".bar")?.getAttribute("data-mode");
    const isUnasked = !isOwnDoing && !wasOwnDoing && performance.now() - actedAt > OWN_DOING_MS;
    wasOwnDoing = isOwnDoing;

    return () => {
      const isNew = offered !== lastOffered;
      // The control that was used is often gone. From the status, Tab leads to the next offers.
      const isLost = document.activeElement === document.body || !document.activeElement?.checkVisibility();
      const status = root.querySelector(".status");
      if (hadFocus && isLost && status instanceof HTMLElement) status.focus({ preventScroll: true });
      if (isUnasked) {
        const changed = parts.filter((part, place) => before[place] && before[place] !== buttonsIn(part));
        for (const part of changed) settle(root.querySelector(part));
        // A time-out or a ruling has swapped one decision for another.
        if (isNew && offered && lastOffered && wasMode === "live") all(".stage, .bar, .drawers").forEach(settle);
        if (!hadEnd) settle(root.querySelector(".end"));
      }
      if (isNew) revealOffers();
      lastOffered = offered;
      reachScrollers();
      return isNew;
    };
  };
}
