// A move on its way: shown first if it cannot be undone, then confirmed, then sent.

import { post } from "../core/api.js";
import { _ } from "../core/language.js";
import { preferences } from "../core/preferences.js";
import { isTemporary } from "../kifu/refusal.js";
import { notify } from "../ui/notice.js";

/** A reply that takes longer is worth a word. */
const PATIENCE_MS = 700;

/**
 * @typedef {object} Pending
 * @property {any} move
 * @property {string} decision
 * @property {"previewing" | "proposed" | "sending" | "unsent"} stage
 * @property {any} [view] The game after the move.
 * @property {string} [warning] Why the player is asked.
 * @property {boolean} [isOptional] The player is asked only because of their preference.
 * @property {boolean} [isSlow] The server has kept it waiting.
 */

/**
 * @param {string} finality
 * @param {any} match
 */
function whyFinal(finality, { seats, you }) {
  const othersAnswer = seats.some((/** @type {any} */ { index, toAct }) => toAct && index !== you.seat);
  if (finality === "REVEALS") return _("It reveals something hidden, so it cannot be undone.");
  if (finality === "SEALED" && othersAnswer) return _("It is final once everyone has answered.");
  if (finality === "PASSES_TURN") return _("It is final once the next player moves.");
  if (finality === "ENDS_GAME") return _("It ends the game.");
  return _("It cannot be undone.");
}

/** @param {{table: any, redraw: () => void, answered: () => void}} context */
export function openMoving({ table, redraw, answered }) {
  /** @type {Pending | null} */
  let pending = null;

  /** A move belongs to its decision. A time-out, a pause or a takeback ends both. */
  function current() {
    if (pending && pending.stage !== "sending" && pending.decision !== table.match.you?.decision) pending = null;
    return pending;
  }

  /**
   * @template T
   * @param {Pending} mine
   * @param {Promise<T>} reply
   */
  async function waitFor(mine, reply) {
    const patience = setTimeout(() => {
      mine.isSlow = true;
      redraw();
    }, navigator.onLine ? PATIENCE_MS : 0);
    redraw();
    try {
      return await reply;
    } finally {
      clearTimeout(patience);
      mine.isSlow = false;
      answered();
      redraw();
    }
  }

  /**
   * @param {Pending} mine
   * @param {any} error
   */
  function fail(mine, error) {
    if (pending !== mine) return;
    if (isTemporary(error)) {
      mine.stage = "unsent";
      return;
    }
    pending = null;
    notify(error.message);
  }

  /** @param {Pending} mine */
  async function send(mine) {
    mine.stage = "sending";
    try {
      await waitFor(mine, table.command("moves", { move: mine.move.notation, decision: mine.decision }));
      pending = null;
    } catch (error) {
      fail(mine, error);
    }
  }

  /** @param {Pending} mine */
  async function propose(mine) {
    mine.stage = "previewing";
    let preview;
    try {
      preview = await waitFor(mine, post(`matches/${table.match.id}/preview`, { move: mine.move.notation }));
    } catch (error) {
      return fail(mine, error);
    }
    if (current() !== mine) return;
    if (!mine.warning && !preview.finality) return send(mine);
    mine.isOptional = !mine.warning;
    mine.warning ??= whyFinal(preview.finality, table.match);
    mine.view = preview.view;
    mine.stage = "proposed";
  }

  /** @param {Pending} mine */
  const begin = (mine) => (!mine.view && (mine.warning || preferences().confirmMoves) ? propose(mine) : send(mine));

  return {
    /** The move that the player should see as waiting, for them or for the server. */
    shown() {
      const mine = current();
      const isBrief = mine?.stage === "previewing" || (mine?.stage === "sending" && !mine.view);
      return mine && (!isBrief || mine.isSlow) ? mine : null;
    },

    isBusy: () => current()?.stage === "previewing" || pending?.stage === "sending",

    /**
     * @param {any} move
     * @param {string} decision The one that the player was looking at.
     * @param {{warning?: string | null}} [options]
     */
    async play(move, decision, { warning } = {}) {
      if (current() || table.busy) return;
      pending = { move, decision, stage: "previewing", warning: warning || undefined };
      await begin(pending);
    },

    /** Sends a proposed move, or tries an unsent one again. */
    async confirm() {
      const mine = current();
      if (!table.busy && (mine?.stage === "proposed" || mine?.stage === "unsent")) await begin(mine);
    },

    /** A move that is being sent may already have arrived, so that one stays. */
    cancel() {
      if (pending?.stage !== "sending") pending = null;
      redraw();
    },
  };
}
