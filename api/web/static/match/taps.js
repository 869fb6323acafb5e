// Keeps a tap that was meant for one control from landing on the next.
//
// Only the spot that was just tapped is covered, and only for a moment, so quick play elsewhere never waits.

import { create, h } from "../core/dom.js";

/** The longest gap between the halves of a double tap. */
const DOUBLE_TAP_MS = 450;
/** Nobody sees a control and taps it in less time. */
const REACTION_MS = 300;
const CONTROLS = "button, a, [role=button], [data-offer]";
/** Controls that are meant to be tapped again and again, and everything in one, have this. */
const REPEATS = "[data-repeats]";

/** @param {EventTarget | null} target */
const isGuarded = (target) => target instanceof Element && target.closest(CONTROLS) !== null && !target.closest(REPEATS);

/** @type {WeakMap<Element, number>} */
const settling = new WeakMap();

/**
 * The controls in the element take no tap for a moment. For those that appear through no act of the player's.
 * @param {Element | null} element
 */
export function settle(element) {
  if (!element) return;
  clearTimeout(settling.get(element));
  element.toggleAttribute("data-settling", true);
  settling.set(element, setTimeout(() => element.removeAttribute("data-settling"), REACTION_MS));
}

/**
 * Guards the page and its dialogs until the signal is aborted.
 * @param {AbortSignal} signal
 * @returns {() => void} Call it when a late reply changes the controls: the player may be tapping again by then.
 */
export function guardTaps(signal) {
  const shield = create(h("div", { class: "tap-shield", onmousedown: (/** @type {Event} */ event) => event.preventDefault() }));
  let until = 0;
  /** @type {number | undefined} */
  let timer;
  let usedKeys = false;

  // An open dialog is above all else, so the shield must be inside it.
  function place() {
    const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (usedKeys || performance.now() >= until) shield.remove();
    else if (shield.parentNode !== parent) parent.append(shield);
  }

  /** @param {number} milliseconds */
  function cover(milliseconds) {
    until = Math.max(until, performance.now() + milliseconds);
    clearTimeout(timer);
    timer = setTimeout(uncover, until - performance.now());
    place();
  }

  function uncover() {
    until = 0;
    place();
  }

  /** @param {PointerEvent} event */
  function onClick({ target, detail, clientX, clientY, pointerType }) {
    if (!isGuarded(target)) return;
    usedKeys = detail === 0;
    shield.style.cssText = `left: ${clientX}px; top: ${clientY}px`;
    shield.classList.toggle("fine", pointerType === "mouse");
    cover(DOUBLE_TAP_MS);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Enter" && event.key !== " ") return uncover();
    if (!isGuarded(event.target)) return;
    if (event.repeat || (usedKeys && performance.now() < until)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    // A control that is no button gets no click from a key.
    usedKeys = true;
    cover(DOUBLE_TAP_MS);
  }

  const dialogs = new MutationObserver(place);
  dialogs.observe(document.body, { childList: true });
  addEventListener("click", onClick, { capture: true, signal });
  addEventListener("keydown", onKey, { capture: true, signal });
  signal.addEventListener("abort", () => dialogs.disconnect());
  return () => cover(REACTION_MS);
}
