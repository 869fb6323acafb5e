// Moves things over the page: a token flies, a stroke draws itself, a spot pulses. None of it takes a tap or changes the page.

import { create, h } from "../core/dom.js";

/** @typedef {string | string[]} Anchor A name in some `data-at`, or several, of which the first visible one counts. */
/** @typedef {{token?: unknown, from?: Anchor, via?: Anchor[], to?: Anchor, draw?: Anchor, pulse?: Anchor}} Motion */
/** @typedef {Motion & {seat: number | null}} SeatMotion It has the colour of that seat. */
/** @typedef {{element: Element, box: DOMRect}} Place */
/** @typedef {Map<string, Place>} Places */
/** @typedef {{delay: number, duration: number}} Timing */
/** @typedef {{duration: number, start: (timing: Timing) => Animation[]}} Act */

const FLIGHT_MS = 520;
const LEG_MS = 200;
const STROKE_MS = 560;
const PULSE_MS = 440;
/** The next motion sets off when this share of the one before it is done. */
const OVERLAP = 0.55;
const LONGEST_MS = 2400;

/** @param {DOMRect} box */
const centre = (box) => ({ x: box.left + box.width / 2, y: box.top + box.height / 2 });

/** @param {Place} place */
function isVisible({ element, box }) {
  const { x, y } = centre(box);
  const isInWindow = x >= 0 && y >= 0 && x <= innerWidth && y <= innerHeight;
  return isInWindow && box.width + box.height > 0 && (element.checkVisibility?.({ visibilityProperty: true }) ?? true);
}

/**
 * Where each name is to be seen now.
 * @param {HTMLElement} root
 */
export function placesIn(root) {
  /** @type {Places} */
  const places = new Map();
  for (const element of root.querySelectorAll("[data-at]")) {
    const place = { element, box: element.getBoundingClientRect() };
    if (!isVisible(place)) continue;
    for (const name of element.getAttribute("data-at")?.split(" ") ?? []) if (!places.has(name)) places.set(name, place);
  }
  return places;
}

/**
 * @param {Anchor | undefined} anchor
 * @param {Places[]} boards In the order of preference.
 */
function find(anchor, ...boards) {
  for (const name of [anchor ?? []].flat()) {
    const place = boards.find((board) => board.has(name))?.get(name);
    if (place) return { name, ...place };
  }
  return null;
}

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} options
 */
function fleeting(element, keyframes, options) {
  const animation = element.animate(keyframes, options);
  animation.onfinish = animation.oncancel = () => element.remove();
  return animation;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function openMotions(root, signal) {
  const layer = create(h("div", { class: "motions", "aria-hidden": "true", inert: true }));
  /** @type {Set<Animation>} */
  const running = new Set();
  document.body.append(layer);
  signal.addEventListener("abort", () => layer.remove());

  /** @type {(kind: string, seat: number | null, content?: unknown) => HTMLElement} */
  const add = (kind, seat, content) => layer.appendChild(create(h("div", { class: `${kind} seat-${seat}` }, content)));

  /** @type {(motion: SeatMotion, before: Places, now: Places) => Act | null} */
  function flight({ token, from, via = [], to, seat }, before, now) {
    const [source, target] = [find(from, before, now), find(to, now, before)];
    if (!source || !target) return null;
    const points = [source, ...via.map((anchor) => find(anchor, now)), target].filter((stop) => stop !== null).map(({ box }) => centre(box));
    const path = points.map(({ x, y }) => ({ translate: `calc(${x}px - 50%) calc(${y}px - 50%)` }));
    return {
      duration: FLIGHT_MS + LEG_MS * (points.length - 2),
      start(timing) {
        const element = add("flying", seat, token);
        const lift = [{ opacity: 0.4, scale: 0.9 }, { opacity: 1, scale: 1.35, offset: 0.2 }, { opacity: 1, scale: 1.35, offset: 0.75 }, { opacity: 0.8, scale: 1 }];
        const animations = [fleeting(element, path, { ...timing, easing: "ease-in-out" }), element.animate(lift, timing)];
        // The board already shows the piece where it is going.
        if (!before.has(target.name)) animations.push(target.element.animate({ opacity: [0, 0] }, timing.delay + timing.duration));
        return animations;
      },
    };
  }

  /** @type {(motion: SeatMotion, now: Places) => Act | null} */
  function stroke({ draw }, now) {
    const element = find(draw, now)?.element;
    if (!element) return null;
    const lines = [element, ...element.querySelectorAll("*")].filter((each) => each instanceof SVGGeometryElement);
    return {
      duration: STROKE_MS,
      start: (timing) => lines.map((line) => {
        const length = line.pathLength.baseVal || line.getTotalLength();
        // One dash as long as the line would hide a dashed line's pattern, so that kind fades in instead.
        const keyframes = getComputedStyle(line).strokeDasharray === "none"
          ? { strokeDasharray: [`${length} ${2 * length}`, `${length} ${2 * length}`], strokeDashoffset: [1.01 * length, 0] }
          : { opacity: [0, 0, 1] };
        return line.animate(keyframes, { ...timing, easing: "ease-out", fill: "backwards" });
      }),
    };
  }

  /** @type {(motion: SeatMotion, now: Places) => Act | null} */
  function ring({ pulse, seat }, now) {
    const box = find(pulse, now)?.box;
    if (!box) return null;
    return {
      duration: PULSE_MS,
      start(timing) {
        const element = add("pulsing", seat);
        element.style.cssText = `left: ${box.left}px; top: ${box.top}px; width: ${box.width}px; height: ${box.height}px`;
        return [fleeting(element, [{ opacity: 1, outlineOffset: "-2px" }, { opacity: 0, outlineOffset: "12px" }], { ...timing, easing: "ease-out" })];
      },
    };
  }

  return {
    /**
     * Starts the motions, one after another, on the board that has just been drawn. It gives the milliseconds that they take.
     * @param {SeatMotion[]} motions
     * @param {Places} before The places on the board before this one.
     * @param {number} [pace] Below 1 is quicker.
     */
    play(motions, before, pace = 1) {
      if (motions.length === 0) return 0;
      const now = placesIn(root);
      const acts = motions
        .map((motion) => (motion.draw ? stroke(motion, now) : motion.pulse ? ring(motion, now) : flight(motion, before, now)))
        .filter((act) => act !== null);
      const whole = acts.reduce((sum, { duration }, index) => sum + duration * (index < acts.length - 1 ? OVERLAP : 1), 0);
      const scale = pace * Math.min(1, LONGEST_MS / whole);
      let delay = 0;
      for (const { duration, start } of acts) {
        for (const animation of start({ delay, duration: duration * scale })) {
          running.add(animation);
          animation.addEventListener("finish", () => running.delete(animation));
        }
        delay += duration * scale * OVERLAP;
      }
      return whole * scale;
    },

    stop() {
      for (const animation of running) animation.cancel();
      running.clear();
    },
  };
}
