// The tiles, with their pieces, building sites and tokens.

import { classes, h } from "../../core/dom.js";
import { button } from "../../ui/controls.js";
import { amounts, described, icon, pieces } from "./icons.js";

const ON_TILES = new Set(["PLACE", "ENTER", "MOVE", "JUMP", "TAKE_BACK", "STATION", "LIFT", "DROP", "SEND_AGENT"]);
export const PRODUCE = { COPPER_MINE: "COPPER", SILK_MILL: "SILK", TEA_PLANTATION: "TEA", FISHING_GROUND: "FISH", BANK: "YEN" };

function site(tile, { offers, nameOf }) {
  const plot = ({ reward, owner }, piece, slot) =>
    h("div", { class: `plot ${piece.toLowerCase()}`, title: slot ? `Shop space ${slot}` : "Trading house space" },
      owner === null ? amounts(reward) : pieces(piece, owner, nameOf(owner)),
      offers.over((move) => move.kind === "BUILD" && move.tile === tile.key && move.piece === piece && move.slot === slot));
  return h("div", { class: "site" },
    tile.site.shops.map((shop, index) => plot(shop, "SHOP", index + 1)), plot(tile.site.tradingHouse, "TRADING_HOUSE", null));
}

function yields({ byPower, area, key }, turn) {
  if (!byPower.some(Boolean)) return h("span", {});
  return described(`At power 1 to 5: ${byPower.join(", ")}`, "yields", PRODUCE[area] && icon(PRODUCE[area]),
    byPower.map((figure, index) => h("i", { class: turn.tile === key && turn.power === index + 1 && "now" }, figure)));
}

function tileOf(tile, table) {
  const { view, offers, nameOf } = table;
  const place = `grid-row: ${tile.row}; grid-column: ${tile.x + 1} / span 2`;
  return h("div", { class: classes("tile", tile.area.toLowerCase(), view.turn.tile === tile.key && "active"), style: place, role: "group", "aria-label": tile.name },
    h("h3", { title: tile.description }, tile.name),
    h("div", { class: "terms" }, yields(tile, view.turn),
      tile.token && h("span", { class: "token", title: "Five-power token" }, amounts(tile.token.reward))),
    tile.site ? site(tile, table) : h("small", {}, tile.description),
    h("div", { class: "crowd" },
      tile.presidents.map((seat) => pieces("PRESIDENT", seat, nameOf(seat))),
      tile.assistants.map((count, seat) => count > 0 && pieces("ASSISTANT", seat, nameOf(seat), count)),
      tile.station && described("The station", "amount", icon("STATION"))),
    offers.on((move) => move.tile === tile.key && ON_TILES.has(move.kind)));
}

/** A narrow screen shows the whole city without the small print, until the player zooms in. */
export function city(table, { kept, redraw }) {
  const { tiles } = table.view;
  const columns = Math.max(0, ...tiles.map(({ x }) => x)) + 2;
  const zoom = () => {
    kept.zoomed = !kept.zoomed;
    redraw();
  };
  return h("div", { class: classes("harbour", !kept.zoomed && "whole") },
    h("div", { class: "city", style: `--columns: ${columns}` }, tiles.map((tile) => tileOf(tile, table))),
    button(kept.zoomed ? "Show the whole city" : "Zoom in on sites and tokens", zoom, { class: "zoom", "data-key": "zoom" }));
}
