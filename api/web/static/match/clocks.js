// The seats' clocks, and what happens when one runs out.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { explained } from "../ui/explain.js";
import { duration } from "../ui/words.js";

/** @typedef {{clockSkew: number}} Time */
/** @typedef {{seconds: number, onTimeout: string}} Rule */

/**
 * @param {string} deadline
 * @param {Time} time
 */
export const secondsUntil = (deadline, { clockSkew }) => (Date.parse(deadline) - Date.now() - clockSkew) / 1000;

/**
 * `tickClocks` keeps it running.
 * @param {string} deadline
 * @param {Time} time
 * @param {object} [attributes]
 */
export const countdown = (deadline, time, attributes = {}) =>
  h("span", { class: "clock", role: "timer", "data-deadline": deadline, ...attributes }, duration(secondsUntil(deadline, time)));

/** @param {Rule} rule */
export function timeOutRule({ onTimeout }) {
  if (onTimeout === "FORFEIT") return _("A player whose time runs out loses the game.");
  if (onTimeout === "BOT") return _("If a player's time runs out, a bot plays the rest of their game.");
  return _("If a player's time runs out, a default move is played for them.");
}

/** @param {Rule} rule */
export function timeOutWarning({ onTimeout }) {
  if (onTimeout === "FORFEIT") return _("At 0:00 you lose the game.");
  if (onTimeout === "BOT") return _("At 0:00 a bot takes your seat.");
  return _("At 0:00 a default move is played for you.");
}

/**
 * The last tenth of the time, but at least ten seconds of it, and at most half.
 * @param {{deadline: string | null}} seat
 * @param {any} table
 */
export function isLow({ deadline }, table) {
  if (deadline === null) return false;
  const { seconds } = table.match.clock;
  return secondsUntil(deadline, table) <= Math.min(seconds / 2, Math.max(10, seconds / 10));
}

/**
 * @param {any} seat Of the live match.
 * @param {any} table
 */
export function seatClock(seat, table) {
  const { deadline, secondsLeft, leftReason } = seat;
  if (secondsLeft === null) return null;
  const about = explained(timeOutRule(table.match.clock));
  if (deadline !== null) return countdown(deadline, table, { class: classes("clock", isLow(seat, table) && "low"), ...about });
  const isOut = leftReason === "TIMED_OUT" || leftReason === "TAKEN_OVER";
  return h("span", { class: classes("clock", isOut && "out"), role: "timer", ...about }, duration(isOut ? 0 : secondsLeft));
}

/**
 * @param {{root: ParentNode, signal: AbortSignal}} page
 * @param {Time} time
 * @param {() => void} [ticked]
 */
export function tickClocks({ root, signal }, time, ticked) {
  const timer = setInterval(() => {
    if (signal.aborted) return clearInterval(timer);
    for (const each of root.querySelectorAll("[data-deadline]")) {
      const text = duration(secondsUntil(each.getAttribute("data-deadline") ?? "", time));
      if (each.textContent !== text) each.textContent = text;
    }
    ticked?.();
  }, 250);
}
