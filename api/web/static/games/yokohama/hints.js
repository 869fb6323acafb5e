// The hints of a first game. The legal moves say which kind of decision has come.

import { _ } from "../../core/language.js";
import { FIGURES } from "./figures.js";
import { yen } from "./rules.js";

/** @typedef {import("./types.js").Details} Details */
/** @typedef {import("./types.js").View} View */
/** @typedef {[key: string, fits: (move: Details, view: View) => unknown, text: string]} Hint */

/** @type {(...kinds: string[]) => (move: Details) => boolean} */
const is = (...kinds) => (move) => kinds.includes(move.kind);

/**
 * The most pressing come first.
 * @param {View} view
 * @returns {Hint[]}
 */
const hints = ({ reference }) => [
  ["keep", is("KEEP"), _("An order asks for the goods in its middle, and gives the reward at its foot. Keep one that you can fill soon.")],
  ["place", is("PLACE"), _("Tap + to place assistants: one each on up to {spread} tiles, or two on one. They add power, and make your President’s path.", FIGURES.limits)],
  ["enter", is("ENTER"), _("Tap a top hat to put your President on that tile. The number beside it is your power there: more power gives more.")],
  ["move", is("MOVE"), _("When you have placed enough, tap a top hat. Your President walks there along your assistants, and activates the tile at that power.")],
  ["take-back", is("TAKE_BACK"), _("Take back the assistants that you need. Those that you leave still give power and a path.")],
  ["exchange", is("EXCHANGE"), _("Each point of power is one purchase or sale. Buy what your orders lack, or an import for Customs.")],
  ["order", (move) => move.kind === "TAKE_ORDER" && move.cost.length === 0,
    _("The first order is free, and more power reaches more slots. Your hand holds {ordersInHand} orders.", FIGURES.limits)],
  ["second-order", (move) => move.kind === "TAKE_ORDER" && move.cost.length > 0,
    _("A second order costs {price} or an import. You do not have to take one.", { price: yen(reference.yenPerImport) })],
  ["technology", is("TAKE_TECHNOLOGY"),
    _("A technology helps you for good. Your power comes off its price, and each point that remains costs {price} or an import.", { price: yen(reference.yenPerImport) })],
  ["station", is("STATION"), _("The station adds power on its tile for everyone, but only you may use it to jump there.")],
  ["church", (_move, view) => view.turn?.step === "CHURCH",
    _("Your power is your faith, and each different donation adds 1. Take a space that your faith reaches. Your assistant stays on it.")],
  ["customs", (_move, view) => view.turn?.step === "CUSTOMS",
    _("Sell imports to take a space and its reward. Your assistant stays on it, and counts in final scoring.")],
  ["token", is("TAKE_TOKEN"), _("Full power wins this tile’s token and the reward on it. Each tile has only one.")],
  ["build", is("BUILD"), _("Your power is high enough to build. You gain the space’s reward now, and 1 more power on this tile for good.")],
  ["leave", is("LEAVE"), _("Your Telephone lets one assistant stay here, as power or a path for a later turn.")],
  ["pick", is("PICK"), _("This reward lets you choose. See which goods your orders still need.")],
  ["warehouse", is("FETCH"), _("Only the pieces in your hand can be used. Assistants leave the warehouse for free, and buildings cost yen.")],
  ["lift", is("LIFT"), _("You may move an assistant for free. Choose one from a tile or from your hand, and then where it goes.")],
  ["drop", is("DROP"), _("Tap + on the tile where you want the assistant. You pay no rival for this.")],
  ["last-rounds", (_move, view) => view.lastRound !== null,
    _("The end is near. Orders left in your hand score nothing, and the player aid lists what does.")],
  ["fulfil", is("FULFIL"), _("You have the goods for an order. Tap it to fulfil it: this does not use up your turn.")],
  ["claim", is("CLAIM"), _("You meet an achievement. The first to claim it scores most, and an assistant from your hand stays on it.")],
  ["agent", is("SEND_AGENT"), _("Your foreign agent is one extra activation. It goes to a tile that has your assistant, and no rival can block it.")],
  ["use", is("USE"), _("One of your technologies can be used once in each turn, before or after your main action.")],
  ["jump", is("JUMP"), _("A technology lets your President jump, so some top hats need no path.")],
  ["fee", (move) => move.payments.length > 0, _("A letter beside a price is the rival who gets that yen, because their President is there or on the way.")],
  ["waste", (move) => move.waste, _("A dashed button warns you that the tile’s action would give you nothing.")],
  ["recall", (move, view) => move.kind === "RECALL" && view.players[view.turn?.seat ?? 0].president,
    _("Short of assistants, or stuck? “Recall” brings back your President and any assistants, but activates no tile.")],
  ["end", is("END_TURN"), _("Your main action is over. Until you end your turn, you can still fulfil orders and claim achievements.")],
];

/**
 * The first hint that fits one of the moves and has not been seen.
 * @param {{view: View, moves: import("./types.js").Move[], seenHints?: Set<string>}} scene
 */
export function hint({ view, moves, seenHints }) {
  if (moves.length === 0) return null;
  const found = hints(view).find(([key, fits]) => !seenHints?.has(key) && moves.some(({ details }) => fits(details, view)));
  return found ? { key: found[0], text: found[2] } : null;
}
