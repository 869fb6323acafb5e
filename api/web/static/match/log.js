// The readable log, turn by turn. A tap on a line shows that step.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/notice.js";
import { seatName } from "../ui/words.js";
import { playIcon, watch } from "./autoplay.js";
import { seatMark } from "./seats.js";
import { isOfTheGame, turnsIn } from "./turns.js";

/** @typedef {import("./events.js").MatchEvent} MatchEvent */
/** @typedef {import("./turns.js").Turn} Turn */
/** @typedef {{eventIcon?: (event: MatchEvent) => unknown}} Drawing */

/** The log is drawn in pages of this many steps: that of the step on show, and those around it. */
const PAGE = 100;

/** @type {WeakMap<object, {first: number, last: number, step: number | null}>} The pages on show at each table. */
const windows = new WeakMap();

/**
 * The pages change only when the step on show leaves them, so that a tap does not move the lines.
 * @param {any} table
 */
function windowOf(table) {
  const page = Math.floor((table.at ?? table.log.length) / PAGE);
  let pages = windows.get(table);
  if (!pages || page < pages.first || page > pages.last) pages = { first: Math.max(0, page - 1), last: page + 1, step: pages?.step ?? null };
  windows.set(table, pages);
  return pages;
}

/** Scrolls only the log, where `scrollIntoView` would move the page too. */
function revealCurrent() {
  const box = document.querySelector(".log");
  if (!box) return;
  const line = box.querySelector("[aria-current]")?.getBoundingClientRect();
  const frame = box.getBoundingClientRect();
  if (!line) box.scrollTop = 0;
  else if (line.top < frame.top || line.bottom > frame.bottom) box.scrollTop += line.top - frame.top - frame.height / 2;
}

/**
 * The lines are one stop for Tab, and the arrows move among them.
 * @param {KeyboardEvent} event
 */
function moveFocus(event) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by) return;
  const buttons = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
  buttons[buttons.findIndex((each) => each === event.target) + by]?.focus();
  event.preventDefault();
}

/**
 * @param {any} table
 * @param {Drawing} drawing
 */
export function log(table, drawing) {
  const pages = windowOf(table);
  /** @type {(version: number) => boolean} */
  const isOnShow = (version) => version >= pages.first * PAGE && version < (pages.last + 1) * PAGE;
  if (pages.step !== table.at) queueMicrotask(revealCurrent);
  pages.step = table.at;

  /** @type {(event: MatchEvent, turn: Turn) => unknown} */
  function line(event, turn) {
    const { version, seat, text } = event;
    const isUndone = table.undone.has(version);
    const icon = seat !== null && seat !== turn.seat ? seatMark(seat) : event.payload && isOfTheGame(event) && drawing.eventIcon?.(event);
    const kinds = classes(seat !== null && `seat-${seat}`, isUndone && "undone", !isOfTheGame(event) && "aside", table.at !== null && version > table.at && "later");
    return h("li", { class: kinds },
      h("button", {
        type: "button",
        tabindex: version === (table.at ?? table.log.length) ? 0 : -1,
        "aria-current": version === table.at && "step",
        onclick: () => attempt(() => table.seek(version)),
      },
      h("span", { class: "log-icon", "aria-hidden": "true" }, icon),
      h("span", { class: "log-text" }, isUndone ? _("{line} (undone)", { line: text }) : text),
      h("span", { class: "log-step" }, version)));
  }

  /** @type {(turn: Turn, seat: number) => unknown} */
  function heading({ round, events }, seat) {
    const name = seatName(table.match, seat);
    const onclick = () => attempt(() => watch(table, events[0].version - 1, events[events.length - 1].version));
    return h("div", { class: "log-head" }, seatMark(seat), h("b", {}, name), round !== null && h("small", {}, _("Round {round}", { round })),
      h("button", { type: "button", tabindex: -1, "aria-label": _("Watch this turn of {name}", { name }), onclick }, playIcon()));
  }

  /** @param {Turn} turn */
  const group = (turn) =>
    h("div", { class: classes("log-turn", turn.seat !== null && `seat-${turn.seat}`, turn.shared !== null && "shared") },
      turn.seat !== null && heading(turn, turn.seat),
      h("ol", {}, turn.events.filter(({ version }) => isOnShow(version)).map((event) => line(event, turn))));

  /** @type {(label: string, change: object) => unknown} */
  const more = (label, change) => button(label, () => {
    Object.assign(pages, change);
    return table.seek(table.at);
  }, { class: "log-more" });

  const turns = turnsIn(table.log).filter(({ events }) => events.some(({ version }) => isOnShow(version)));
  return h("div", { class: "log", onkeydown: moveFocus },
    h("div", {},
      pages.first > 0 && more(_("Show earlier steps"), { first: pages.first - 1 }),
      turns.map(group),
      !isOnShow(table.log.length) && more(_("Show later steps"), { last: pages.last + 1 })));
}
