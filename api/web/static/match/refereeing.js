// A referee's part in a match's page: their controls, the calls for them, and what they have ruled and seen.

import { h } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { pagedList } from "../core/paged.js";
import { button } from "../ui/controls.js";
import { isolated, moment } from "../ui/words.js";
import { note } from "./notes.js";
import { namesAt } from "./ruling-form.js";
import { rulingButtons } from "./rulings.js";

/** @typedef {import("./events.js").MatchEvent} Line */
/** @typedef {{referee: {name: string}, version: number, reason: string, at: string}} Look */

/** @param {any} table */
export function refereeButtons(table) {
  const { match, title, at } = table;
  const buttons = rulingButtons({ match, title, at, done: table.ruled });
  return buttons.length > 0 && h("div", { class: "refereeing" }, buttons);
}

/** @param {any} table */
export function callNote(table) {
  const { match } = table;
  /** @type {number[]} */
  const seats = match.calls.map((/** @type {{seat: number}} */ call) => call.seat);
  if (!seats.length) return null;
  const isOwn = seats.includes(match.you?.seat);
  const goesOn = match.status === "ACTIVE" && !match.paused;
  const called = ngettext("{names} has called a referee.", "{names} have called a referee.", seats.length, { names: namesAt(match, seats) });
  const meanwhile = match.clock ? _("The game and its clocks go on until a referee pauses it.") : _("The game goes on until a referee pauses it.");
  return note(
    `call ${seats}`,
    { label: _("Call for a referee"), kind: "call" },
    [h("b", {}, isOwn ? _("You have called a referee.") : called), goesOn && h("small", {}, meanwhile)],
    isOwn && button(_("Take back the call"), () => table.command("call/close")),
  );
}

/**
 * The rulings that change a game and then let it go on.
 * @param {Line} line
 */
const isRuling = ({ type, data }) => type === "MatchTimeAdded" || (type === "MovesUndone" && data?.kind === "ROLLBACK");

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
 * Returns a function that gives the note on who ruled and why. A rollback or added time shows until the player next moves, or hides it.
 * @param {any} table
 * @param {() => void} redraw
 */
export function rulingNote(table, redraw) {
  let hiddenUpTo = 0;

  function recent() {
    /** @type {Line[]} */
    const log = table.log;
    if (table.match.status !== "ACTIVE") return [];
    const since = Math.max(hiddenUpTo, log.findLast(({ seat, move }) => move !== null && seat === table.match.you?.seat)?.version ?? 0);
    return log.slice(since).filter(isRuling).slice(-2);
  }

  function hide() {
    hiddenUpTo = table.log.length;
    redraw();
  }

  return () => {
    const lines = [standingRuling(table) ?? [], recent()].flat().filter(({ version }) => version > hiddenUpTo);
    if (!lines.length) return null;
    lines.sort((one, other) => one.version - other.version);
    return note(
      `ruling ${lines.at(-1)?.version}`,
      { label: _("Rulings") },
      lines.map(({ text }) => h("span", {}, text)),
      button(_("Hide"), hide, { "aria-label": _("Hide the ruling") }),
    );
  };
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
      _("{name} saw the secrets at step {step}: {reason}", { name: isolated(referee.name), step: version, reason: isolated(reason) }),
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
      { class: "looks", ontoggle: refresh },
      h("summary", {}, looks.items.length ? _("Inspections ({count})", { count: looks.items.length }) : _("Inspections")),
      looks.items.length ? h("ul", {}, looks.items.map(entry)) : h("p", {}, _("No referee has seen this game's secrets.")),
    );
  };
}
