// What a player is told before a move that throws something away. It all follows from the legal moves.

import { _ } from "../../core/language.js";

/** @typedef {import("./types.js").Move} Move */

/** @type {Record<string, string>} */
const WASTES = {
  LOW_POWER: _("This tile gives nothing at so low a power."),
  FULL_HAND: _("Your hand of orders is full, so you can take none here."),
  NO_IMPORTS: _("You have no import to sell here."),
};

/** @type {Record<string, string>} By the kind of the move that is passed over. An unsent agent keeps, so it is not here. */
const PASSED_OVER = {
  CLAIM: _("You can still claim an achievement."),
  FULFIL: _("You can still fulfil an order."),
  USE: _("You can still use a technology this turn."),
  EXCHANGE: _("You can still buy or sell. Unused exchanges are lost."),
  TAKE_ORDER: _("You can still take an order for free."),
  TAKE_TECHNOLOGY: _("You can still take a technology."),
  OCCUPY: _("You can still take a space."),
  DONATE: _("With donations you can still take a space."),
  TAKE_TOKEN: _("You can still take the five-power token."),
  BUILD: _("You can still build here."),
  FETCH: _("You can still bring a piece from your warehouse. Unused takes are lost."),
  LIFT: _("You can still move an assistant. Unused moves are lost."),
};

/** @param {Move} move */
export const closes = ({ details }) => details.kind === "DONE" || details.kind === "END_TURN";

/** @param {Move} move */
export const wasteOf = ({ details }) => (details.waste ? WASTES[details.waste] : undefined);

/**
 * @param {Move} move
 * @param {Move[]} legal
 * @returns {string | undefined}
 */
export function warningFor(move, legal) {
  if (!closes(move)) return wasteOf(move);
  // An order that must be paid for is an extra, and to decline it wastes nothing.
  const worthwhile = legal.filter(({ details }) => details.kind !== "TAKE_ORDER" || details.cost.length === 0);
  const kind = Object.keys(PASSED_OVER).find((each) => worthwhile.some(({ details }) => details.kind === each));
  return kind && PASSED_OVER[kind];
}
