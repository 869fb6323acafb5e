// Asking the other players to go back, answering them, and how it ended.

import { get } from "../core/api.js";
import { create, h, patch } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { button, field, input, PRIMARY } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { isolated, listed, seatName } from "../ui/words.js";
import { note } from "./notes.js";
import { seatMark } from "./seats.js";

/** @typedef {import("./events.js").MatchEvent} MatchEvent */
/** @typedef {{toVersion: number, count: number, moves: MatchEvent[], acrossReveal: boolean, lastMoveVersion: number | null}} Preview */

/** @type {(table: any, toVersion?: number | null) => Promise<Preview>} */
const previewOf = (table, toVersion) => get(`matches/${table.match.id}/takeback/preview`, { toVersion });

/** @param {any} match */
export const mayAskForTakeback = ({ takebacks, takeback, status, paused, you, seats }) =>
  takebacks && !takeback && status === "ACTIVE" && !paused && you !== null && !seats[you.seat].leftReason;

/** @param {Preview} preview */
function whatGoesBack({ count, moves, acrossReveal }) {
  /** @param {MatchEvent} event */
  const line = ({ seat, text }) => h("li", {}, seat !== null && seatMark(seat), h("span", {}, text));
  const heading = ngettext("{count} move goes back", "{count} moves go back", count);
  return [
    h("b", {}, heading),
    h("ol", { class: "taken-back", tabindex: 0, "aria-label": heading }, moves.map(line)),
    acrossReveal && h("p", { class: "warning" }, _("A card or a hidden move has been seen since then. The same cards will come again.")),
  ];
}

/**
 * From a replay it goes back to that step, and otherwise to the start of the player's turn.
 * @param {any} table
 */
export async function askForTakeback(table) {
  const { at } = table;
  const furthest = await previewOf(table, at);
  /** @type {[string, Preview][]} */
  const ways = [[at === null ? _("The start of my turn") : _("Step {step}, where the replay stands", { step: at }), furthest]];
  if (at === null && furthest.lastMoveVersion !== furthest.toVersion) {
    ways.push([_("Just before my last move"), await previewOf(table, furthest.lastMoveVersion)]);
  }
  const effect = create(h("div", { class: "takeback-effect", "aria-live": "polite" }, whatGoesBack(furthest)));
  /** @type {(way: [string, Preview], place: number) => unknown} */
  const choice = ([label, preview], place) => {
    const onchange = () => patch(effect, whatGoesBack(preview));
    return h("label", {}, input("toVersion", { type: "radio", value: preview.toVersion, checked: place === 0, onchange }), label);
  };
  const terms = table.match.clock ? _("The other players must all agree. The clocks run meanwhile.") : _("The other players must all agree.");
  const fields = [
    h("fieldset", { class: "takeback-ways" }, h("legend", {}, _("Go back to")), ways.map(choice)),
    field(_("Reason (optional)"), input("reason"), terms),
  ];
  /** @param {{toVersion: string, reason: string}} values */
  async function submit({ toVersion, reason }) {
    await table.command("takeback", { toVersion: Number(toVersion), reason: reason.trim() || null });
    await table.seek(null);
  }
  const closed = ask(_("Ask for a takeback"), fields, _("Ask"), submit);
  document.querySelector(".takeback-ways")?.after(effect);
  await closed;
}

/**
 * How the player's latest request ended, until they next move.
 * @param {any} table
 * @returns {{version: number, text: string} | null}
 */
function outcome({ match, log }) {
  /** @type {MatchEvent[]} */
  const events = log;
  const own = match.you?.seat;
  const asked = events.findLast(({ type }) => type === "TakebackRequested");
  if (!asked || asked.seat !== own || match.status !== "ACTIVE") return null;
  const since = events.slice(asked.version);
  if (since.some(({ seat, move }) => seat === own && move !== null)) return null;
  const { version } = asked;
  const end = since.find(({ type, data, move }) => type === "MovesUndone" || (type === "TakebackAnswered" && !data.accepted) || move !== null);
  if (end?.type === "TakebackAnswered") {
    return end.seat === own ? null : { version, text: _("{name} declined your takeback.", { name: seatName(match, end.data.seat) }) };
  }
  if (end?.type === "MovesUndone" && end.data.kind === "TAKEBACK") return { version, text: _("Your takeback was accepted.") };
  const hasLapsed = !match.takeback && (end || events.length === match.version);
  return hasLapsed ? { version, text: _("Your takeback request has lapsed, because play went on.") } : null;
}

/**
 * Returns a function that gives the note on an open request, or on the end of the player's own.
 * @param {any} table
 * @param {() => void} redraw
 */
export function takebackNotes(table, redraw) {
  let hidden = 0;
  /** @type {{key: string, isRead?: boolean, preview?: Preview | null}} */
  let known = { key: "" };

  /** @param {string} key */
  async function read(key) {
    const mine = { key };
    known = mine;
    // The request can be answered without its list.
    const preview = await previewOf(table).catch(() => null);
    Object.assign(mine, { preview, isRead: true });
    redraw();
  }

  /** @param {boolean} accept */
  const answer = (accept) => async () => {
    await table.command("takeback/answer", { accept });
    await table.seek(null);
  };

  function request() {
    const { match } = table;
    const { seat, toVersion, reason, waitingFor } = match.takeback;
    const key = `takeback ${seat} ${toVersion}`;
    const isOwn = seat === match.you?.seat;
    const isAsked = waitingFor.includes(match.you?.seat);
    if (isAsked && known.key !== key) read(key);
    // A list that came later would move the buttons.
    if (isAsked && !known.isRead) return null;
    const names = listed(waitingFor.map((/** @type {number} */ each) => seatName(match, each)));
    const text = [
      h("b", {}, isOwn ? _("You have asked for a takeback.") : _("{name} asks for a takeback.", { name: seatName(match, seat) })),
      reason && h("q", {}, isolated(reason)),
      !isAsked && h("small", {}, _("Waiting for {names}", { names })),
    ];
    const buttons = [
      isAsked && [button(_("Accept"), answer(true), PRIMARY), button(_("Decline"), answer(false))],
      isOwn && button(_("Withdraw the request"), answer(false)),
      button(_("See that step"), () => table.seek(toVersion)),
    ];
    // In a replay the player wants to see the board.
    const effect = isAsked && known.preview && table.at === null && h("div", { class: "takeback-effect" }, whatGoesBack(known.preview));
    return note(key, { label: _("Takeback"), kind: "request" }, text, buttons, effect);
  }

  return () => {
    if (table.match.takeback) return request();
    known = { key: "" };
    const ended = outcome(table);
    if (!ended || ended.version === hidden) return null;
    const hide = () => {
      hidden = ended.version;
      redraw();
    };
    return note(`takeback ended ${ended.version}`, { label: _("Takeback") }, ended.text, button(_("Hide"), hide));
  };
}
