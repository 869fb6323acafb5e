// A referee's buttons for one match. Each opens a dialog that says what it will do.

import { h } from "../core/dom.js";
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
    h("p", {}, "Nobody can move, and every clock stands, until a referee resumes the game."),
    reasonField(["A dispute", "A lost connection", "A short break"]),
  ];
  return ask("Pause the game?", fields, "Pause", (/** @type {object} */ values) => rule(subject, "pause", values));
}

/** @param {Subject} subject */
function resume(subject) {
  const fields = [
    tableLine(subject),
    h("p", {}, "The players can move again at once, and any clock runs on from where it stood."),
    reasonField(["Play goes on", "The dispute is settled"], "Play goes on"),
  ];
  return ask("Resume the game?", fields, "Resume", (/** @type {object} */ values) => rule(subject, "resume", values));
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
    h("p", {}, "The time goes on the clock at once. It cannot be taken off again."),
    field("For", select("seat", [["", "Every player"], ...players], ""), null),
    field("Time to add", select("seconds", spans, 120), null),
    reasonField(["A lost connection", "Time lost to a ruling", "A late start"]),
  ];
  /** @param {Record<string, string>} values */
  const submit = ({ seat, seconds, reason }) =>
    rule(subject, "time", { seat: seat ? Number(seat) : null, seconds: Number(seconds), reason });
  return ask("Add time", fields, "Add time", submit);
}

/** @param {Subject} subject */
function abort(subject) {
  const outcome = subject.match.tournamentId
    ? "The game ends with no result. Its players share first place at the table, unless a referee then sets a result."
    : "The match ends with no result, and no rating changes.";
  const fields = [
    tableLine(subject),
    h("p", {}, outcome),
    warning("This cannot be undone: the game can never be played on."),
    reasonField(["A technical fault", "The players agree", "No time is left"]),
  ];
  /** @param {object} values */
  const submit = (values) => rule(subject, "abort", values);
  return ask("Abort the game?", fields, "Abort the game", submit);
}

/** @param {Subject} subject */
function closeCall(subject) {
  const { match } = subject;
  const callers = match.calls.map((/** @type {{seat: number}} */ call) => call.seat);
  const fields = [
    tableLine(subject),
    h("p", {}, `The call from ${namesAt(match, callers)} is closed for every referee. Nothing in the game changes.`),
  ];
  return ask("Close the call?", fields, "Close the call", () => rule(subject, "call/close"));
}

/**
 * In the order of their buttons. Each dialog answers with the Match, or with nothing if it changed none.
 * @type {{ruling: string, label: string, open: (subject: Subject) => Promise<any>}[]}
 */
const RULINGS = [
  { ruling: "CLOSE_CALL", label: "Close the call", open: closeCall },
  { ruling: "PAUSE", label: "Pause", open: pause },
  { ruling: "RESUME", label: "Resume", open: resume },
  { ruling: "ADD_TIME", label: "Add time", open: addTime },
  { ruling: "INSPECT", label: "Inspect", open: inspect },
  { ruling: "ROLL_BACK", label: "Roll back", open: rollBack },
  { ruling: "SET_RESULT", label: "Set a result", open: setResult },
  { ruling: "ABORT", label: "Abort", open: abort },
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
    const text = ruling === "SET_RESULT" && match.result ? "Correct the result" : label;
    return button(text, act, { "data-key": ruling, ...(ruling === "RESUME" && PRIMARY) });
  });
}
