// Who won, and why, in words.

import { _, ngettext } from "../core/language.js";
import { listed, seatName } from "../ui/words.js";
import { points } from "./score-sheet.js";
import { isOfTheGame } from "./turns.js";

/** @typedef {import("./score-sheet.js").Standing} Standing */

/** @param {any} match It has a result. */
export function headline(match) {
  /** @type {Standing[]} */
  const standings = match.result.standings;
  const [best] = standings;
  const score = { score: points(best.score) };
  if (standings.length === 1) {
    return match.you
      ? ngettext("You scored {score} point", "You scored {score} points", best.score, score)
      : ngettext("{name} scored {score} point", "{name} scored {score} points", best.score, { ...score, name: seatName(match, best.seat) });
  }
  if (match.unratedReason === "COOPERATIVE") return _("The game is over");
  const winners = standings.filter(({ rank }) => rank === best.rank).map(({ seat }) => seat);
  if (winners.length === standings.length) return _("It is a draw");
  if (winners.length > 1) return _("{names} share the win", { names: listed(winners.map((seat) => seatName(match, seat))) });
  return best.seat === match.you?.seat ? _("You win!") : _("{name} wins", { name: seatName(match, best.seat) });
}

/**
 * @param {any} match
 * @param {import("./score-sheet.js").Drawing} drawing
 */
function margin(match, drawing) {
  /** @type {Standing[]} */
  const [best, second] = match.result.standings;
  if (!second || match.unratedReason === "COOPERATIVE") return [];
  const lead = best.score - second.score;
  if (second.rank === best.rank) return [_("Neither the points nor a tie-break can part them.")];
  if (match.seats[second.seat].resigned) return [_("Whoever leaves the game ranks last.")];
  if (lead === 0) return [_("The points are level, so the tie-break decides."), drawing.scoreHelp?.("tie-break")];
  const name = seatName(match, second.seat);
  return lead > 0 ? [ngettext("The lead over {name} is {count} point.", "The lead over {name} is {count} points.", lead, { name })] : [];
}

/**
 * Whole sentences.
 * @param {any} table Its match has a result.
 * @param {import("./score-sheet.js").Drawing} drawing
 */
export function reasons({ match, log }, drawing) {
  if (match.endReason !== "PLAYED_OUT") return [match.endText];
  // A game's last event may say more than that it was played out: what ended it, or what a solo score is worth.
  const last = log.length >= match.version && log.findLast(isOfTheGame);
  const saysMore = last?.payload?.endedBy || last?.payload?.soloRank;
  return [saysMore ? last.text : match.endText, ...margin(match, drawing)].filter(Boolean);
}
