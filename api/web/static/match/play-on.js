// "Play on from here": a new match from a step of a finished one.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { session } from "../core/session.js";
import { button, field, select } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { asPlayer } from "../ui/sign-in.js";
import { isolated, seatLetter } from "../ui/words.js";
import { firstStep } from "./autoplay.js";
import { isOfTheGame } from "./turns.js";

/** @typedef {{index: number, player: {id: string, name: string}, bot: string | null, leftReason: string | null}} Seat */

/**
 * A seat that a bot took over is still its player's.
 * @param {Seat} seat
 */
const isAPerson = ({ bot, leftReason }) => !bot || leftReason === "TAKEN_OVER";

/**
 * @param {any} match
 * @param {number} seat The visitor's new seat.
 * @param {string} rivals A kind of bot, "SAME" or "LINK".
 */
function seating(match, seat, rivals) {
  /** @type {Seat[]} */
  const seats = [...match.seats];
  if (rivals === "LINK") return {};
  if (rivals !== "SAME") return { bots: seats.slice(1).map(() => rivals) };
  if (match.you) seats[match.you.seat] = seats[seat];
  return { inviteBack: true, bots: seats.filter((each, index) => index !== seat && !isAPerson(each)).map(({ bot }) => bot) };
}

/**
 * @param {any} table
 * @param {number} at
 */
async function playOn(table, at) {
  const { match, inviteCode } = table;
  /** @type {Seat[]} */
  const seats = match.seats;
  const hasPeople = seats.some((seat) => isAPerson(seat) && seat.player.id !== session().id);
  const seatChoices = seats.map(({ index, player }) => [index, `${seatLetter(index)} · ${isolated(player.name)}`]);
  const rivalChoices = [
    ["STRONG", _("Strong bots")],
    ["RANDOM", _("Random bots")],
    hasPeople && ["SAME", _("The same players, by invitation")],
    ["LINK", _("Friends, with a link (you take seat A)")],
  ].filter(Boolean);

  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    const seat = /** @type {HTMLSelectElement} */ (target.form?.elements.namedItem("seat"));
    seat.disabled = target.value === "LINK";
    if (seat.disabled) seat.value = "0";
  }

  const fields = [
    h("p", {}, _("A new, unrated match starts from step {step}. The cards still to come are shuffled anew.", { step: at })),
    seats.length > 1 && [
      field(_("Your seat"), select("seat", seatChoices, match.you?.seat ?? 0)),
      field(_("The other seats"), select("rivals", rivalChoices, "STRONG", { onchange })),
    ],
  ];
  const fork = await ask(_("Play on from here"), fields, _("Play on"), (/** @type {Record<string, string>} */ { seat = "0", rivals = "LINK" }) =>
    post(`matches/${match.id}/fork`, { at, inviteCode, takebacks: match.takebacks, seat: Number(seat), ...seating(match, Number(seat), rivals) }));
  if (fork) location.hash = `#/match/${fork.id}`;
}

/**
 * The last step at which there is still something to play.
 * @param {any} table
 */
function lastOpenStep(table) {
  /** @type {import("./events.js").MatchEvent[]} */
  const standing = table.log.filter((/** @type {{version: number}} */ { version }) => !table.undone.has(version));
  const isPlayedOut = table.match.endReason === "PLAYED_OUT";
  const last = standing.findLast((event) => (isPlayedOut ? event.move !== null : event.type === "SeatResigned"));
  const isByReferee = table.match.endReason === "REFEREE_RESULT";
  return last && !isByReferee ? last.version - 1 : (standing.findLast(isOfTheGame)?.version ?? firstStep(table));
}

/**
 * In a replay it forks from the step on the slider. At the end it opens the replay, to choose that step.
 * It draws nothing unless the match has finished and its deal is open.
 * @param {any} table
 */
export function playOnButton(table) {
  if (table.match.status !== "FINISHED" || !table.match.seed) return null;
  if (table.at !== null) return button(_("Play on from here"), asPlayer(() => playOn(table, Math.min(table.at, lastOpenStep(table)))));
  return button(_("Play on from a step…"), () => table.seek(lastOpenStep(table)));
}
