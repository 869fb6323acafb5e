// A referee's buttons for one match. Each opens a dialog that says what it will do.

import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button, field, PRIMARY, select } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { seatName, timeSpan } from "../ui/words.js";
import { inspect } from "./inspection.js";
import { rollBack } from "./rollback.js";
import { namesAt, reasonField, rule, tableLine, warning } from "./ruling-form.js";
import { setResult } from "./set-result.js";

/** @typedef {import("./ruling-form.js").Subject} Subject */

const EXTRA_SECONDS = [15, 30, 60, 120, 300, 600, 1800, 3600, 86400];

/** @param {Subject} subject */
function pause(subject) {
  const fields = [
    tableLine(subject),
    h("p", {}, _("Nobody can move, and every clock stands, until a referee resumes the game.")),
    reasonField([_("A dispute"), _("A lost connection"), _("A short break")]),
  ];
  return ask(_("Pause the game?"), fields, _("Pause"), (/** @type {object} */ values) => rule(subject, "pause", values));
}

/** @param {Subject} subject */
function resume(subject) {
  const fields = [
    tableLine(subject),
    h("p", {}, _("The players can move again at once, and any clock runs on from where it stood.")),
    reasonField([_("Play goes on"), _("The dispute is settled")], _("Play goes on")),
  ];
  return ask(_("Resume the game?"), fields, _("Resume"), (/** @type {object} */ values) => rule(subject, "resume", values));
}

/** @param {Subject} subject */
function addTime(subject) {
  const { match } = subject;
  /** @type {{index: number, resigned: boolean, bot: string | null}[]} */
  const seats = match.seats;
  const timed = seats.filter((seat) => !seat.resigned && !seat.bot);
  const players = timed.map(({ index }) => [index, seatName(match, index)]);
  const spans = EXTRA_SECONDS.map((seconds) => [seconds, timeSpan(seconds)]);
  const fields = [
    tableLine(subject),
    h("p", {}, _("The time goes on the clock at once. It cannot be taken off again.")),
    field(pgettext("who gets the time", "For"), select("seat", [["", _("Every player")], ...players], ""), null),
    field(_("Time to add"), select("seconds", spans, 120), null),
    reasonField([_("A lost connection"), _("Time lost to a ruling"), _("A late start")]),
  ];
  /** @param {Record<string, string>} values */
  const submit = ({ seat, seconds, reason }) =>
    rule(subject, "time", { seat: seat ? Number(seat) : null, seconds: Number(seconds), reason });
  return ask(_("Add time"), fields, _("Add time"), submit);
}

/** @param {Subject} subject */
function abort(subject) {
  const outcome = subject.match.tournamentId
    ? _("The game ends with no result. Its players share first place at the table, unless a referee then sets a result.")
    : _("The match ends with no result, and no rating changes.");
  const fields = [
    tableLine(subject),
    h("p", {}, outcome),
    warning(_("This cannot be undone: the game can never be played on.")),
    reasonField([_("A technical fault"), _("The players agree"), _("No time is left")]),
  ];
  /** @param {object} values */
  const submit = (values) => rule(subject, "abort", values);
  return ask(_("Abort the game?"), fields, _("Abort the game"), submit);
}

/** @param {Subject} subject */
function closeCall(subject) {
  const { match } = subject;
  const callers = match.calls.map((/** @type {{seat: number}} */ call) => call.seat);
  const fields = [
    tableLine(subject),
    h("p", {}, _("The call from {names} is closed for every referee. Nothing in the game changes.", { names: namesAt(match, callers) })),
  ];
  return ask(_("Close the call?"), fields, _("Close the call"), () => rule(subject, "call/close"));
}

/**
 * In the order of their buttons. Each dialog answers with the Match, or with nothing if it changed none.
 * @type {{ruling: string, label: string, open: (subject: Subject) => Promise<any>}[]}
 */
const RULINGS = [
  { ruling: "CLOSE_CALL", label: _("Close the call"), open: closeCall },
  { ruling: "PAUSE", label: _("Pause"), open: pause },
  { ruling: "RESUME", label: _("Resume"), open: resume },
  { ruling: "ADD_TIME", label: _("Add time"), open: addTime },
  { ruling: "INSPECT", label: _("Inspect"), open: inspect },
  { ruling: "ROLL_BACK", label: _("Roll back"), open: rollBack },
  { ruling: "SET_RESULT", label: _("Set a result"), open: setResult },
  { ruling: "ABORT", label: _("Abort"), open: abort },
];

/**
 * The buttons for what the server says that this referee may do now.
 * @param {{match: any, title: string, at?: number | null, done: (match: any) => unknown}} context
 *   `done` gets the Match after a ruling. Inspecting changes no match, and so does not call it.
 * @returns {unknown[]}
 */
export function rulingButtons({ match, title, at = null, done }) {
  const subject = { match, title, at };
  return RULINGS.filter(({ ruling }) => match.rulings.includes(ruling)).map(({ ruling, label, open }) => {
    async function act() {
      const reply = await open(subject);
      if (reply) await done(reply);
    }
    const text = ruling === "SET_RESULT" && match.result ? _("Correct the result") : label;
    return button(text, act, { "data-key": ruling, ...(ruling === "RESUME" && PRIMARY) });
  });
}
