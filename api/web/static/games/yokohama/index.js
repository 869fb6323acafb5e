// Yokohama: where each part of the table goes, on a wide screen and on a phone.

import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { explained } from "../../ui/explain.js";
import { seatName } from "../../ui/words.js";
import { playerAid } from "./aid.js";
import { bayArt } from "./art.js";
import { achievements, cardBoard, spaceBoard } from "./boards.js";
import { buttonKey, city, tileOf } from "./city.js";
import { agentSupply, dummyTechnology, lastCall, noticeBoard, roundName } from "./course.js";
import { emblem } from "./emblems.js";
import { bareAmounts, icon } from "./icons.js";
import { offersOf } from "./offers.js";
import { fullSheet, hand, heldOrders, largeSheet, rivalSheet, stock } from "./players.js";
import { tracesOf } from "./story.js";
import { tray } from "./tray.js";
import { closes } from "./warnings.js";
import { THINGS } from "./words.js";

export { eventIcon, motions } from "./story.js";
export { scoreHelp } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {import("./offers.js").Offers} Offers */

export const wide = true;

export const cover = bayArt;

/**
 * @param {Table} table
 * @param {Offers | null} offers
 */
function boards(table, offers) {
  const { view } = table;
  const orders = view.boards.filter(({ tile }) => tile === "port" || tile === "dock").toReversed();
  const rows = [...orders, ...view.boards.filter((board) => !orders.includes(board))];
  return [rows.map((board) => cardBoard(board, table, offers)), spaceBoard("CHURCH", table, offers), spaceBoard("CUSTOMS", table, offers)];
}

/**
 * The viewer's seat comes first, and the others in the order of play.
 * @param {Table} table
 */
const roundTheTable = ({ view: { players }, seat }) => [...players.slice(seat ?? 0), ...players.slice(0, seat ?? 0)];

/**
 * @param {Table} table
 * @param {any} scene
 */
function wideTable(table, scene) {
  const { view, seat, offers } = table;
  const players = roundTheTable(table);
  const large = players.filter((player) => player.seat === seat || players.length === 2);
  const rivals = players.filter((player) => !large.includes(player));
  const corners = [achievements(table, offers), [noticeBoard(view), dummyTechnology(view), agentSupply(view)]];
  return [
    h("div", { class: "yk-harbour" }, tray(table, scene), city(table, Boolean(scene.picked.sending), corners)),
    h("div", { class: "yk-boards" }, boards(table, offers)),
    h("div", { class: "yk-seats" },
      large.map((player) => largeSheet(player, table)),
      rivals.length > 0 && h("div", { class: "yk-rivals" }, rivals.map((player) => rivalSheet(player, table)))),
  ];
}

/**
 * @param {Table} table
 * @param {any} scene
 */
function narrowTable(table, scene) {
  const { view, seat, offers } = table;
  const own = seat === null ? null : view.players[seat];
  scene.drawer("boards", _("Cards"), () => h("div", { class: "yk-drawer" },
    boards(table, null), h("h2", {}, _("Achievements")), achievements(table, null), agentSupply(view), dummyTechnology(view)));
  scene.drawer("tiles", _("Tiles"), () => h("div", { class: "yk-drawer yk-tiles" }, view.tiles.map((tile) => tileOf(tile, table))));
  return [
    h("div", { class: "yk-harbour" }, tray(table, scene), city(table, Boolean(scene.picked.sending), [noticeBoard(view), own && hand(own)])),
    own && h("section", { class: `yk-pocket seat-${seat}`, "aria-label": _("Your goods and orders") }, stock(own), heldOrders(own, offers)),
  ];
}

/** @type {Record<string, (details: import("./types.js").Details) => unknown>} */
const SHORT = {
  RECALL: () => _("Recall"),
  TAKE_BACK: () => _("Take back all"),
  LIFT: () => _("From your hand"),
  CLAIM: ({ gain }) => [_("Claim"), bareAmounts(gain)],
  USE: ({ card }) => [_("Use"), emblem(card ?? "")],
};

/**
 * The moves that no part of the table took, with the one that closes the step last.
 * @param {Table} table
 * @param {any} scene
 */
function barButtons({ offers }, { picked, redraw }) {
  function toggleAgent() {
    picked.sending = !picked.sending;
    redraw();
  }
  const agent = offers.find(({ kind }) => kind === "SEND_AGENT").length > 0 &&
    button([icon("AGENT"), _("Agent")], toggleAgent, {
      class: "yk-in-bar", "data-key": "agent", "data-offer": "agent", "aria-pressed": String(Boolean(picked.sending)), ...explained(THINGS.AGENT[1]),
    });
  /** @param {Move} move */
  function plain(move) {
    const { kind } = move.details;
    const caption = SHORT[kind]?.(move.details) ?? move.label;
    return offers.button([move], caption, { look: classes("yk-in-bar", kind === "END_TURN" && "primary") });
  }
  return [agent, offers.rest().sort((a, b) => Number(closes(a)) - Number(closes(b))).map(plain)];
}

/** @param {import("./types.js").View} view */
function notes(view) {
  const call = lastCall(view);
  const tile = view.tiles.find(({ key }) => key === view.turn?.tile);
  return [
    call ? h("strong", { class: "yk-last-call", ...explained(call.why) }, call.text) : roundName(view),
    tile && [" · ", _("{tile} at power {power}", { tile: tile.name, power: view.turn?.power })],
  ];
}

/** @param {any} scene */
export function draw(scene) {
  const { match, view, seat, moves, narrow, picked } = scene;
  const nameOf = (/** @type {number} */ each) => seatName(match, each);
  const table = { view, seat, nameOf, offers: offersOf(scene, nameOf), trace: tracesOf(scene.recent) };
  const parts = narrow ? narrowTable(table, scene) : wideTable(table, scene);
  scene.drawer("players", _("Players"), () => h("div", { class: "yk-drawer" }, roundTheTable(table).map((player) => fullSheet(player, table))));
  scene.drawer("aid", narrow ? pgettext("short for player aid", "Aid") : _("Player aid"), () => playerAid(view));
  const prompt = moves.length > 0 && (picked.sending ? _("Choose the tile that your foreign agent activates.") : view.turn.prompt);
  scene.bar({ prompt, notes: [notes(view), !picked.sending && buttonKey(table.offers)], buttons: barButtons(table, scene) });
  return h("div", { class: classes("yokohama", narrow ? "yk-narrow" : "yk-wide") }, parts);
}
