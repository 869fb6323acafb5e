// The choices that have no place of their own on the table. They lie over the city, so nothing moves to make room.

import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { cardBoard, spaceBoard } from "./boards.js";
import { orderCard } from "./cards.js";
import { bareAmounts, described, icon } from "./icons.js";
import { spoken, THINGS } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Details} Details */
/** @typedef {{cost: readonly import("./types.js").Amount[], gain: readonly import("./types.js").Amount[]}} Trade */

const FAITH = [{ item: "FAITH", count: 1 }];

/** @param {Trade} trade */
const traded = ({ cost, gain }) => h("span", { class: "yk-exchange" }, bareAmounts(cost), "→", bareAmounts(gain));

/** @param {Details} details */
const named = ({ piece }) => piece && h("span", {}, icon(piece), " ", THINGS[piece][0]);

/** @type {Record<string, (details: Details) => unknown>} */
const FACES = {
  PICK: ({ gain }) => bareAmounts(gain),
  TAKE_TOKEN: ({ gain }) => [h("span", {}, icon("TOKEN"), " ", THINGS.TOKEN[0]), bareAmounts(gain)],
  FETCH: (details) => [named(details), details.cost.length ? bareAmounts(details.cost) : h("small", {}, pgettext("a price", "Free"))],
  BUILD: (details) => [named(details), details.gain.length ? bareAmounts(details.gain) : h("small", {}, _("No reward"))],
};

/**
 * Every exchange or donation of this step, on offer or not, so that each keeps its place from one move to the next.
 * @param {Table} table
 */
function trades({ view: { turn, reference }, offers }) {
  /** @type {(trade: Trade, test: (details: Details) => boolean) => unknown} */
  function place(trade, test) {
    const [move] = offers.claim((details) => test(details) && details.cost[0].item === trade.cost[0].item);
    if (move) return offers.button([move], traded(move.details.gain.length ? move.details : trade), { look: "yk-choice" });
    const about = _("You cannot give {cost} for {gain} now.", { cost: spoken(trade.cost), gain: spoken(trade.gain) });
    return described(about, "yk-choice yk-closed", traded(trade));
  }
  if (turn?.step === "CHURCH") return reference.donations.map((cost) => place({ cost: [cost], gain: FAITH }, ({ kind }) => kind === "DONATE"));
  if (turn?.step !== "EXCHANGE") return [];
  return reference.exchanges.map(({ cost, reward }) =>
    place({ cost, gain: reward }, ({ kind, gain }) => kind === "EXCHANGE" && gain[0].item === reward[0].item));
}

/**
 * A phone has no room for the boards beside the city, so the one that is in use comes to the player.
 * @param {Table} table
 */
function boardInUse(table) {
  const { view, offers } = table;
  const step = view.turn?.step;
  if (step === "CHURCH" || step === "CUSTOMS") return spaceBoard(step, table, offers);
  const board = view.boards.find(({ tile }) => tile === view.turn?.tile);
  return board && (step === "ORDERS" || step === "TECHNOLOGY") ? cardBoard(board, table, offers) : null;
}

/**
 * @param {Table} table
 * @param {{narrow?: boolean, moves: unknown[], picked: {folded?: boolean}, redraw: () => void}} scene
 */
export function tray(table, { narrow, moves, picked, redraw }) {
  const { view, seat, offers } = table;
  if (moves.length === 0 || seat === null) return null;
  const dealt = view.players[seat].secrets?.dealt ?? [];
  const board = narrow && boardInUse(table);
  const others = offers.claim(({ kind }) => kind in FACES);
  const choices = [...trades(table), ...others.map((move) => offers.button([move], FACES[move.details.kind](move.details), { look: "yk-choice" }))];
  if (!board && dealt.length + choices.length === 0) return null;

  function fold() {
    picked.folded = !picked.folded;
    redraw();
  }
  // The tile that is being activated stays in sight where there is room.
  const row = view.tiles.find(({ key }) => key === view.turn?.tile)?.row ?? 0;
  return h("section", { class: classes("yk-tray", row > 2 && "yk-high", picked.folded && "yk-folded"), "aria-label": _("Your choices") },
    !narrow && h("h2", { hidden: picked.folded }, view.turn?.prompt),
    h("div", { class: "yk-choices", hidden: picked.folded },
      board,
      dealt.map((order) => orderCard(order, offers)),
      choices),
    button(picked.folded ? _("Back to the choices") : _("Look at the city"), fold, { class: "yk-fold", "data-key": "fold" }));
}
