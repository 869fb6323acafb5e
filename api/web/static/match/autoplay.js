// A replay that steps on by itself.

import { h, svg } from "../core/dom.js";
import { _ } from "../core/language.js";
import { attempt } from "../ui/notice.js";
import { turnsIn } from "./turns.js";

const STEP_MS = 1100;
const FIRST_STEP_MS = 500;

/** @type {WeakMap<object, object>} The run that is under way at each table. */
const runs = new WeakMap();

/**
 * The last step of the setup.
 * @param {any} table
 */
export const firstStep = (table) => turnsIn(table.log)[0].events.at(-1)?.version ?? 1;

/** @param {any} table */
function pause(table) {
  runs.delete(table);
  return table.seek(table.at);
}

/**
 * Shows each step in turn, without those that were undone. It stops if the visitor goes to another step or page.
 * @param {any} table
 * @param {number} from
 * @param {number} [to] If it is given, the page then goes back to where it was.
 */
export async function watch(table, from, to) {
  const [run, address, origin] = [{}, location.hash, table.at];
  runs.set(table, run);
  try {
    for (let step = from; step <= (to ?? table.match.version); step++) {
      if (step > from && table.undone.has(step)) continue;
      await table.seek(step);
      if (table.at === null) return;
      await new Promise((resolve) => setTimeout(resolve, step === from ? FIRST_STEP_MS : STEP_MS));
      if (runs.get(table) !== run || table.at !== step || location.hash !== address) return;
    }
    await table.seek(origin);
  } finally {
    if (runs.get(table) === run) {
      runs.delete(table);
      if (location.hash === address) await table.seek(table.at);
    }
  }
}

/** @param {boolean} isPause */
export const playIcon = (isPause = false) =>
  svg("svg", { class: "play-icon", viewBox: "0 0 12 12", "aria-hidden": "true" }, svg("path", { d: isPause ? "M2 1h3v10H2zM7 1h3v10H7z" : "M2.5 1l8.5 5-8.5 5z" }));

/**
 * Plays from the step on the slider, or from the start. While it plays, it pauses.
 * @param {any} table
 */
export function autoplayButton(table) {
  const isRunning = runs.has(table);
  const onclick = () => attempt(() => (isRunning ? pause(table) : watch(table, table.at ?? firstStep(table))));
  return h("button", { type: "button", "aria-label": isRunning ? _("Pause the replay") : _("Play the replay"), onclick }, playIcon(isRunning));
}
