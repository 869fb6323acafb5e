// Waits between tries, and limits on how long one try may take.

/** @import { Refusal } from "./refusal.js" */

// A longer delay overflows a timer, which then fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Milliseconds before the next try. The jitter keeps a room full of players from coming back at once.
 * @param {number} failures
 */
export const backOff = (failures) => Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);

/**
 * Milliseconds to wait after a refusal: as long as the server asks, and the back-off on top.
 * @param {Refusal} refusal
 * @param {number} failures
 */
export const delayAfter = (refusal, failures) => (refusal.retryAfter ?? 0) * 1000 + backOff(failures);

/**
 * Resolves after that long, or as soon as the signal is aborted.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @param {{keepsAlive?: boolean}} [options] With false, a Node process may end during the wait.
 * @returns {Promise<void>}
 */
export function sleep(ms, signal, { keepsAlive = true } = {}) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : Math.min(ms, LONGEST_TIMER_MS));
    if (!keepsAlive) Object(timer).unref?.();
    signal?.addEventListener("abort", wake);
  });
}

/** Aborts one connection when its caller gives up, or when a step takes too long. Close it after use. */
export class Watchdog {
  #controller = new AbortController();
  #ms;
  #caller;
  /** Pass it to `fetch`. */
  signal = this.#controller.signal;

  /**
   * @param {number} seconds
   * @param {AbortSignal} [caller]
   */
  constructor(seconds, caller) {
    this.#ms = Math.min(seconds * 1000, LONGEST_TIMER_MS);
    this.#caller = caller;
    caller?.addEventListener("abort", this.close);
  }

  /**
   * @template T
   * @param {Promise<T>} step
   */
  async within(step) {
    const timer = setTimeout(this.close, this.#ms);
    try {
      return await step;
    } finally {
      clearTimeout(timer);
    }
  }

  close = () => {
    this.#caller?.removeEventListener("abort", this.close);
    this.#controller.abort();
  };
}
