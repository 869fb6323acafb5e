// A referee's part in a match's page: their controls, the calls for them, and what they have ruled and seen.

import { h } from "../core/dom.js";
import { pagedList } from "../core/paged.js";
import { button, panel } from "../ui/controls.js";
import { isolated, moment } from "../ui/words.js";
import { namesAt } from "./ruling-form.js";
import { rulingButtons } from "./rulings.js";

/** @typedef {{version: number, type: string, text: string, isRuling: boolean, isOwnMove: boolean}} Line */
/** @typedef {{referee: {name: string}, version: number, reason: string, at: string}} Look */

/** @param {any} table */
export function refereePanel(table) {
  const { match, title, at } = table;
  const buttons = rulingButtons({ match, title, at, done: table.ruled });
  return buttons.length > 0 && h("div", { class: "refereeing" }, panel("Referee", h("div", {}, buttons)));
}

/** @param {any} table */
export function openCalls(table) {
  const { match } = table;
  /** @type {number[]} */
  const seats = match.calls.map((/** @type {{seat: number}} */ call) => call.seat);
  if (!seats.length) return null;
  const isOwn = seats.includes(match.you?.seat);
  const goesOn = match.status === "ACTIVE" && !match.paused;
  const called = `${namesAt(match, seats)} ${seats.length > 1 ? "have" : "has"} called a referee.`;
  return h(
    "section",
    { class: "panel row table-note ruling", "aria-label": "Call for a referee", "aria-live": "polite" },
    h(
      "p",
      {},
      h("b", {}, isOwn ? "You have called a referee." : called),
      goesOn && h("small", {}, `The game ${match.clock ? "and its clocks go" : "goes"} on until a referee pauses it.`),
    ),
    isOwn && button("Take back the call", () => table.command("call/close")),
  );
}

/**
 * The rulings that the match is in now: its pause, or its end.
 * @param {{match: any, log: Line[]}} table
 */
function standingRuling({ match, log }) {
  const types = new Map([
    ["REFEREE_RESULT", "MatchResultSet"],
    ["REFEREE_ABORT", "MatchAborted"],
  ]);
  if (match.status === "ACTIVE") return match.paused ? log.findLast((line) => line.type === "MatchPaused") : undefined;
  // A correction leaves the reason for the end as it was.
  const type = types.get(match.endReason) ?? "MatchResultSet";
  const ending = log.findLast((line) => line.type === type || line.type === "MatchFinished");
  return ending?.type === type ? ending : undefined;
}

/**
 * Who ruled and why. A rollback or added time shows until the player next moves, or hides it.
 * @param {any} table
 * @param {() => void} redraw
 * @returns {{lines: () => Line[], draw: () => unknown}}
 */
export function rulingNotes(table, redraw) {
  let hiddenUpTo = 0;

  function recent() {
    /** @type {Line[]} */
    const log = table.log;
    if (table.match.status !== "ACTIVE") return [];
    const since = Math.max(hiddenUpTo, log.findLast((line) => line.isOwnMove)?.version ?? 0);
    return log
      .slice(since)
      .filter((line) => line.isRuling)
      .slice(-2);
  }

  const lines = () => [standingRuling(table) ?? [], recent()].flat().sort((one, other) => one.version - other.version);

  function hide() {
    hiddenUpTo = table.log.length;
    redraw();
  }

  function draw() {
    const shown = lines().map(({ text }) => h("span", {}, text));
    if (!shown.length) return null;
    return h(
      "section",
      { class: "panel row table-note ruling", "aria-label": "Rulings", "aria-live": "polite" },
      h("p", {}, shown),
      recent().length > 0 && button("Hide", hide, { "aria-label": "Hide the ruling" }),
    );
  }

  return { lines, draw };
}

/**
 * Returns a function that draws each time that a referee saw the match's secrets.
 * A look is no event of the match. So the list is read when it is opened, and again after a ruling or a look from here.
 * @param {{table: any, signal: AbortSignal, redraw: () => void}} context
 * @returns {() => unknown}
 */
export function lookList({ table, signal, redraw }) {
  const looks = pagedList(`matches/${table.match.id}/looks`, { inviteCode: table.inviteCode }, { step: Infinity });
  const refresh = () => looks.refresh().then(redraw, () => {});
  let readIn = "";
  addEventListener("kifu:inspected", refresh, { signal });

  /** @param {Look} look */
  const entry = ({ referee, version, reason, at }) =>
    h(
      "li",
      {},
      `${isolated(referee.name)} saw the secrets at step ${version}: ${isolated(reason)}`,
      h("small", {}, moment(at)),
    );

  return () => {
    const { status, paused, referees, rulings } = table.match;
    const phase = `${status} ${paused}`;
    // The admin referees every match, and a look at one that has no other referee shows after its end.
    const isRefereed = referees.length > 0 || rulings.length > 0;
    if (phase !== readIn && status !== "OPEN" && (isRefereed || status !== "ACTIVE" || paused)) refresh();
    readIn = phase;
    if (status === "OPEN" || !(isRefereed || looks.items.length)) return null;
    return h(
      "details",
      { class: "panel looks", ontoggle: refresh },
      h("summary", {}, looks.items.length ? `Inspections (${looks.items.length})` : "Inspections"),
      looks.items.length ? h("ul", {}, looks.items.map(entry)) : h("p", {}, "No referee has seen this game's secrets."),
    );
  };
}
