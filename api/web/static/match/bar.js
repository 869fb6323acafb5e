// The strip above every game: whose turn it is, what is asked, and the buttons for it.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { prefer } from "../core/preferences.js";
import { button, PRIMARY } from "../ui/controls.js";
import { listed, seatName } from "../ui/words.js";
import { isLow, timeOutWarning } from "./clocks.js";
import { playOnButton } from "./play-on.js";
import { rollBack } from "./rollback.js";
import { askForTakeback, mayAskForTakeback } from "./takeback.js";

/**
 * @typedef {object} Parts
 * @property {string} [status] In place of the headline.
 * @property {unknown} [lead]
 * @property {unknown} [prompt]
 * @property {unknown} [notes]
 * @property {unknown} [buttons]
 * @property {unknown} [last] The button at the end, which never scrolls out of sight.
 */

/** @typedef {ReturnType<typeof import("./moving.js").openMoving>} Moving */

/** @param {any} match */
export const isOwnTurn = (match) => match.you?.legalMoves.length > 0;

/**
 * Always of the match as it is now, whatever the board shows.
 * @param {any} match
 */
function headline(match) {
  if (match.status === "OPEN") return match.revealBy ? _("Shuffling") : _("Waiting for players");
  if (match.status === "ABORTED") return _("The match was called off");
  if (match.status === "FINISHED") return _("Game over");
  if (match.paused) return _("Paused by a referee");
  if (isOwnTurn(match)) return _("Your turn");
  const awaited = match.seats.filter((/** @type {any} */ seat) => seat.toAct);
  return _("Waiting for {names}", { names: listed(awaited.map((/** @type {any} */ { index }) => seatName(match, index))) });
}

/**
 * @param {any} table
 * @param {Parts} drawn
 * @returns {Parts}
 */
function replaying(table, { lead, notes, buttons }) {
  const { match, title, at } = table;
  async function rollBackHere() {
    const reply = await rollBack({ match, title, at });
    if (reply) await table.ruled(reply);
  }
  const where = _("Replay: step {step} of {last}", { step: at, last: match.version });
  const playOn = playOnButton(table);
  return {
    lead,
    notes: playOn ? _("Choose a step with the slider, and then press “Play on from here”.") : notes,
    status: match.endReason ? where : undefined,
    prompt: !match.endReason && h("b", { class: "where" }, where),
    buttons: [
      buttons,
      match.rulings.includes("ROLL_BACK") && button(_("Roll back to here"), rollBackHere),
      mayAskForTakeback(match) && button(_("Take back to here"), () => askForTakeback(table)),
      playOn,
    ],
    last: button(match.endReason ? _("Back to the end") : _("Back to now"), () => table.seek(null), PRIMARY),
  };
}

/**
 * @param {import("./moving.js").Pending} pending
 * @param {Moving} moving
 * @returns {Parts}
 */
function onItsWay({ move, stage, warning, isOptional, isSlow }, { confirm, cancel }) {
  const prompt = h("span", { class: "move" }, move.label);
  const back = button(_("Cancel"), cancel, { disabled: stage === "sending" });
  if (isSlow) {
    const notes = stage === "sending" ? _("It will be played as soon as the server answers.") : _("The server has not answered yet.");
    return { status: _("Your move is waiting"), prompt, notes, last: back };
  }
  if (stage === "unsent") {
    const notes = _("The server could not be reached.");
    return { status: _("Your move did not get through"), prompt, notes, buttons: button(_("Try again"), confirm, PRIMARY), last: back };
  }
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => prefer({ confirmMoves: !target.checked });
  const optOut = h("label", { class: "opt-out" }, h("input", { type: "checkbox", onchange }), _("Don't ask again"));
  return {
    status: _("Play this move?"),
    prompt,
    notes: h("span", { class: classes(!isOptional && "caution") }, warning),
    buttons: [button(_("Confirm"), confirm, { class: "primary confirm" }), isOptional && optOut],
    last: back,
  };
}

/**
 * @param {{table: any, moving: Moving, playback: any}} context
 * @param {Parts} drawn What the game's drawing has to say.
 */
export function bar({ table, moving, playback }, drawn) {
  const { match, at } = table;
  const pending = moving.shown();
  /** @returns {[string, Parts]} */
  function choose() {
    if (at !== null) return ["replaying", replaying(table, drawn)];
    if (pending) return [pending.isSlow || pending.stage === "unsent" ? "waiting" : "confirming", { lead: drawn.lead, ...onItsWay(pending, moving) }];
    if (playback.isPlaying()) return ["playing-back", { ...drawn, prompt: playback.caption(), last: button(_("Skip"), playback.skip) }];
    const isSeated = match.you && match.status === "ACTIVE";
    return ["live", { ...drawn, last: isSeated && button(_("Undo"), () => table.command("undo"), { disabled: !match.you.canUndo }) }];
  }
  const [mode, { status, lead, prompt, notes, buttons, last }] = choose();
  const isShortOfTime = isOwnTurn(match) && isLow(match.seats[match.you.seat], table);
  // It must not come between a question and the move that it is about.
  const caution = h("span", { class: "caution", role: "alert" }, isShortOfTime && `${timeOutWarning(match.clock)} `);
  return h(
    "div",
    { class: classes("bar", mode, isShortOfTime && "hurry"), "data-mode": mode },
    h("div", { class: "lead" }, lead),
    h("div", { class: "says" },
      h("div", {},
        h("strong", { class: classes("status", isOwnTurn(match) && "urgent"), role: "status", tabindex: -1 }, status ?? headline(match)),
        " ",
        !pending && caution,
        prompt),
      h("small", {}, pending && caution, notes)),
    h("div", { class: "buttons" }, buttons),
    h("div", { class: "last" }, last),
  );
}
