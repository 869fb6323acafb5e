// Lets an icon or a figure explain itself on hover, on focus and on a tap. A `title` does nothing on a phone.

import { create, h } from "../core/dom.js";

const MARGIN = 8;

/**
 * Attributes for the element that is explained. One that is also a control keeps its tap for itself.
 * @param {string} text
 */
export const explained = (text) => ({ "data-explain": text });

/**
 * @param {HTMLElement} bubble
 * @param {Element} subject
 */
function place(bubble, subject) {
  const box = subject.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const left = Math.min(box.left + (box.width - width) / 2, document.documentElement.clientWidth - width - MARGIN);
  const above = box.top - height - MARGIN;
  bubble.style.left = `${Math.max(MARGIN, left)}px`;
  bubble.style.top = `${above >= MARGIN ? above : box.bottom + MARGIN}px`;
}

export function startExplaining() {
  // As a popover it shows above an open dialog too.
  const bubble = create(h("div", { id: "explanation", role: "tooltip", popover: "manual" }));
  document.body.append(bubble);
  let hasMoved = () => false;

  /** @param {EventTarget | null} target */
  function show(target) {
    const subject = target instanceof Element ? target.closest("[data-explain]") : null;
    bubble.togglePopover(false);
    if (!subject) return;
    bubble.textContent = subject.getAttribute("data-explain");
    bubble.togglePopover(true);
    place(bubble, subject);
    const { x, y } = subject.getBoundingClientRect();
    hasMoved = () => subject.getBoundingClientRect().x !== x || subject.getBoundingClientRect().y !== y;
  }

  /** @param {EventTarget | null} target */
  const isControl = (target) => target instanceof Element && target.closest("button:enabled, a, summary, [role=button]");

  addEventListener("pointerover", ({ pointerType, target }) => pointerType === "mouse" && show(target));
  addEventListener("click", ({ target }) => show(isControl(target) ? null : target));
  addEventListener("focusin", ({ target }) => target instanceof Element && target.matches(":focus-visible") && show(target));
  addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
  // The log scrolls by itself, and the news of a scroll may come after the tap that follows it.
  addEventListener("scroll", () => hasMoved() && show(null), { capture: true, passive: true });
  addEventListener("hashchange", () => show(null));
}
