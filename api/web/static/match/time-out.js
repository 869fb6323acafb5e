// Tells a player that their time ran out, and what came of it.

import { _ } from "../core/language.js";
import { button } from "../ui/controls.js";
import { note } from "./notes.js";

/** @typedef {import("./events.js").MatchEvent} MatchEvent */

/** @param {string} onTimeout */
function sentence(onTimeout) {
  if (onTimeout === "FORFEIT") return _("Your time ran out, so you have lost the game.");
  if (onTimeout === "BOT") return _("Your time ran out, so a bot plays your seat.");
  return _("Your time ran out, so a default move was played for you.");
}

/**
 * Returns a function that gives the note. It lasts until the player hides it, or makes a move of their own.
 * @param {any} table
 * @param {() => void} redraw
 */
export function timeOutNote(table, redraw) {
  let hiddenUpTo = 0;
  return () => {
    const { status, you, clock } = table.match;
    if (status !== "ACTIVE" || !you || !clock) return null;
    /** @type {MatchEvent[]} */
    const own = table.log.filter((/** @type {MatchEvent} */ { seat }) => seat === you.seat);
    const last = own.findLast(({ type }) => type === "SeatTimedOut");
    if (!last || last.version <= hiddenUpTo || table.undone.has(last.version)) return null;
    // The server's moves are stored together with the time-out.
    const hasMovedSince = clock.onTimeout === "DEFAULT_MOVE" && own.some(({ move, at }) => move !== null && at > last.at);
    if (hasMovedSince) return null;
    const hide = () => {
      hiddenUpTo = last.version;
      redraw();
    };
    return note(`time-out ${last.version}`, { label: _("Time-out") }, sentence(clock.onTimeout), button(_("Hide"), hide));
  };
}
