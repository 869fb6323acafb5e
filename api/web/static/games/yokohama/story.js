// What an event looks like: its motions, its icon in the log, and the marks that it leaves on the table.

import { h } from "../../core/dom.js";
import { seatMark } from "../../match/seats.js";
import { bareAmount, bareFlag, described, icon, piece } from "./icons.js";
import { lines } from "./words.js";

/** @typedef {import("./types.js").Event} Event */
/** @typedef {import("./types.js").Schemas["YokohamaPlace"]} Place */
/** @typedef {string | string[]} Anchor */
/** @typedef {{token: unknown, from: Anchor, to: Anchor, via?: Anchor[]} | {pulse: Anchor}} Motion */

/**
 * A seat's own place, and what stands in for it on a screen that does not show that.
 * @param {string} name
 * @param {number} seat
 */
const ofSeat = (name, seat) => [`${name}-${seat}`, `player-${seat}`, `seat-${seat}`];

/**
 * @param {Place} place
 * @param {number} seat
 * @returns {string[]}
 */
function anchorOf({ zone, key, slot }, seat) {
  if (zone === "HAND" || zone === "WAREHOUSE") return ofSeat(zone.toLowerCase(), seat);
  if (zone === "TILE") return [`tile-${key}`];
  if (zone === "SHOP_SPACE" || zone === "TRADING_HOUSE_SPACE") return [`plot-${key}-${slot ?? "house"}`, `tile-${key}`];
  return [`space-${key}`, zone === "ACHIEVEMENT" ? "supply" : `tile-${zone === "CHURCH_SPACE" ? "church" : "customs"}`];
}

/** @param {any} transfer */
function payments({ payer, payee, amounts, cause }) {
  const places = [cause.space && `space-${cause.space}`, cause.card && `space-${cause.card}`, cause.tile && `tile-${cause.tile}`];
  const supply = [...places.filter(Boolean), "supply"];
  /** @type {(seat: number | null, item: string) => Anchor} */
  const purse = (seat, item) => {
    if (seat === null) return supply;
    return item === "POINTS" ? [`score-${seat}`, `seat-${seat}`] : [`stock-${seat}-${item}`, `seat-${seat}`];
  };
  return amounts.map((/** @type {import("./types.js").Amount} */ amount) =>
    ({ token: flying(bareAmount(amount)), from: purse(payer, amount.item), to: purse(payee, amount.item) }));
}

/** @param {unknown} content */
const flying = (content) => h("span", { class: "yk-flying" }, content);

/** @type {Record<string, (effect: any) => Motion | Motion[]>} */
const MOTIONS = {
  YokohamaTransferEffect: payments,
  YokohamaPieceMovedEffect: ({ seat, piece: kind, count, source, target }) =>
    ({ token: piece(kind, seat, count), from: anchorOf(source, seat), to: anchorOf(target, seat) }),
  YokohamaPresidentMovedEffect: ({ seat, origin, through, destination }) => {
    const [from, to] = [origin, destination].map((tile) => (tile ? `tile-${tile}` : ofSeat("hand", seat)));
    const via = through.map((/** @type {string} */ tile) => `tile-${tile}`);
    return origin === destination ? [] : { token: piece("PRESIDENT", seat), from, via, to };
  },
  YokohamaTileActivatedEffect: ({ tile }) => ({ pulse: `tile-${tile}` }),
  YokohamaTokenTakenEffect: ({ seat, tile }) => ({ token: flying(icon("TOKEN")), from: `tile-${tile}`, to: ofSeat("player", seat) }),
  YokohamaCardTakenEffect: ({ seat, cardKind, board, slot }) =>
    ({ token: flying(icon(cardKind)), from: [`slot-${board}-${slot}`, `tile-${board}`], to: ofSeat(cardKind === "ORDER" ? "orders" : "player", seat) }),
  YokohamaOrderFulfilledEffect: ({ seat }) => ({ pulse: ofSeat("orders", seat) }),
  YokohamaAgentGainedEffect: ({ seat, nation }) => ({ token: flying([icon("AGENT"), bareFlag(nation)]), from: "supply", to: ofSeat("player", seat) }),
  YokohamaStationPlacedEffect: ({ seat, tile }) => ({ token: flying(icon("STATION")), from: ofSeat("player", seat), to: `tile-${tile}` }),
  YokohamaTechnologyUsedEffect: ({ seat }) => ({ pulse: ofSeat("player", seat) }),
  YokohamaEndTriggeredEffect: () => ({ pulse: "supply" }),
};

/**
 * @param {Event} event
 * @returns {any[]}
 */
const effectsOf = ({ payload }) => payload?.effects ?? [];

/**
 * @param {Event} event
 * @returns {Motion[]}
 */
export function motions(event) {
  if (event.payload?.type === "YokohamaBoardRefilledEvent") {
    const [{ board }] = event.payload.draws;
    return [{ pulse: [`board-${board}`, `tile-${board}`] }];
  }
  return effectsOf(event).flatMap((effect, index, effects) => {
    if (effect.type !== "YokohamaAgentSentEffect") return MOTIONS[effect.type]?.(effect) ?? [];
    return { token: flying(icon("AGENT")), from: ofSeat("player", effect.seat), to: `tile-${effects[index + 1].tile}` };
  });
}

/** @type {Record<string, string>} */
const ICONS = {
  OrdersDealt: "ORDER", OrderKept: "ORDER", OrderTaken: "ORDER", OrderFulfilled: "FULFILLED",
  AssistantPlaced: "ASSISTANT", AssistantsTakenBack: "ASSISTANT", AssistantLeft: "ASSISTANT",
  AssistantLifted: "ASSISTANT_MOVES", AssistantDropped: "ASSISTANT_MOVES", PresidentMoved: "PRESIDENT", PresidentRecalled: "PRESIDENT",
  ItemExchanged: "YEN", TechnologyTaken: "TECHNOLOGY", TechnologyUsed: "TECHNOLOGY", StationPlaced: "STATION", DonationMade: "FAITH",
  TokenTaken: "TOKEN", GoodPicked: "ANY_GOODS", PieceFetched: "WAREHOUSE_TAKES", AgentSent: "AGENT",
  SpaceOccupied: "POINTS", AchievementClaimed: "POINTS", GameScored: "POINTS",
};

/** @param {Event & {type: string}} event */
export function eventIcon(event) {
  const name = event.type === "BuildingBuilt" ? effectsOf(event).find((effect) => effect.piece)?.piece : ICONS[event.type];
  return name ? icon(name) : null;
}

/**
 * The place on the table that an effect changes, if any.
 * @param {any} effect
 */
function changedBy({ type, target, seat, tile, board }) {
  if (type === "YokohamaCardTakenEffect") return `board-${board}`;
  if (type === "YokohamaTileActivatedEffect" || type === "YokohamaStationPlacedEffect") return `tile-${tile}`;
  if (type !== "YokohamaPieceMovedEffect" || !target.key) return null;
  return target.zone === "TILE" || anchorOf(target, seat)[0].startsWith("plot-") ? `tile-${target.key}` : `space-${target.key}`;
}

/**
 * Gives the mark for a place, which names the rivals who changed it and tells what they did.
 * @param {Event[]} recent
 */
export function tracesOf(recent) {
  /** @type {Map<string | null, Set<Event>>} */
  const changes = new Map();
  for (const event of recent) {
    for (const place of effectsOf(event).map(changedBy)) changes.set(place, (changes.get(place) ?? new Set()).add(event));
  }
  return (/** @type {string} */ anchor) => {
    const events = [...(changes.get(anchor) ?? [])];
    const seats = [...new Set(events.map(({ payload }) => payload.seat))];
    return seats.length > 0 && described(lines([...new Set(events.map(({ text }) => text))]), `yk-trace seat-${seats.at(-1)}`, seats.map(seatMark));
  };
}
