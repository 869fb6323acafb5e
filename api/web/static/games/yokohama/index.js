// Yokohama: where each part of the table goes, on a wide screen and on a phone.

import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { seatName } from "../../ui/words.js";
import { playerAid } from "./aid.js";
import { bayArt } from "./art.js";
import { barParts } from "./bar.js";
import { achievements, cardBoard, spaceBoard } from "./boards.js";
import { city, tileOf } from "./city.js";
import { agentSupply, dummyTechnology, noticeBoard } from "./course.js";
import { offersOf } from "./offers.js";
import { fullSheet, hand, heldOrders, largeSheet, rivalSheet, stock } from "./players.js";
import { tracesOf } from "./story.js";
import { tray } from "./tray.js";

export { eventIcon, motions } from "./story.js";
export { scoreHelp } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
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

/** @param {any} scene */
export function draw(scene) {
  const { match, view, seat, narrow } = scene;
  const nameOf = (/** @type {number} */ each) => seatName(match, each);
  const table = { view, seat, nameOf, offers: offersOf(scene), trace: tracesOf(scene.recent) };
  const parts = narrow ? narrowTable(table, scene) : wideTable(table, scene);
  scene.drawer("players", _("Players"), () => h("div", { class: "yk-drawer" }, roundTheTable(table).map((player) => fullSheet(player, table))));
  scene.drawer("aid", narrow ? pgettext("short for player aid", "Aid") : _("Player aid"), () => playerAid(view));
  scene.bar(barParts(table, scene));
  return h("div", { class: classes("yokohama", narrow ? "yk-narrow" : "yk-wide") }, parts);
}
