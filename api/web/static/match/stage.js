// What fills the stage when the game's drawing does not: the waiting room before it, and the end over it.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, panel, quiet } from "../ui/controls.js";
import { keepAccountOffer } from "../ui/keep-account.js";
import { hasRecord } from "./actions.js";
import { checkPanel } from "./check.js";
import { dailyEnd } from "./daily.js";
import { openEnding } from "./ending.js";
import { calledOff, waitingRoom } from "./waiting-room.js";

/** @param {any} match */
const neverStarted = (match) =>
  match.status === "ABORTED" && (match.fairDeal ? !match.view : match.seats.some((/** @type {any} */ seat) => !seat.player));

/** @param {{table: any, drawing: any, tournament: any, signal: AbortSignal, redraw: () => void}} context */
export function openStage({ table, drawing, tournament, signal, redraw }) {
  const ending = openEnding({ table, drawing, signal, redraw });
  const keepAccount = keepAccountOffer(redraw);
  const checked = checkPanel({ table, signal, redraw });
  const daily = dailyEnd(table, redraw);
  let wantsBoard = false;

  // A check that has failed stays, whatever the host says afterwards.
  const check = () => checked(hasRecord(table.match));
  const hasEnd = () => Boolean(table.match.endReason) && !neverStarted(table.match);

  function toggle() {
    wantsBoard = !wantsBoard;
    redraw();
  }

  function withoutBoard() {
    const { match, at } = table;
    if (match.status === "OPEN") return waitingRoom(table);
    if (neverStarted(match)) return [calledOff(table), match.fairDeal && check()];
    return quiet(at === null ? _("There is no board to show.") : _("The game had not begun at this step."));
  }

  return {
    withoutBoard: () => h("div", { class: "sheets" }, withoutBoard()),

    /** The end of the match, unless the player is looking at the board. */
    end() {
      const { match, at } = table;
      if (!hasEnd()) {
        wantsBoard = false;
        const evidence = !neverStarted(match) && check();
        return evidence && h("div", { class: "sheets" }, evidence);
      }
      if (at !== null || wantsBoard) return null;
      return h(
        "div",
        { class: "sheets" },
        tournament?.next(),
        !match.result && panel(_("The match was called off"), h("p", {}, match.endText)),
        ending(),
        daily(),
        match.result && match.you && keepAccount(),
        check(),
      );
    },

    /** For the bar: the way from the end to the board, and back. */
    endButton: () =>
      hasEnd() && table.at === null && table.match.view && button(wantsBoard ? _("See the result") : _("See the board"), toggle, { "data-key": "end" }),
  };
}
