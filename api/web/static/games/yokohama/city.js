// The tiles, with their pictures, pieces, building sites and tokens.

import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { explained } from "../../ui/explain.js";
import { areaArt, BOATS } from "./art.js";
import { bareAmounts, described, icon, pieces, power } from "./icons.js";
import { price } from "./offers.js";
import { lines, spoken, THINGS } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Tile} Tile */
/** @typedef {import("./offers.js").Offers} Offers */

/** @type {Record<string, string>} What the figures of an area count. */
const YIELDS = {
  COPPER_MINE: "COPPER", SILK_MILL: "SILK", TEA_PLANTATION: "TEA", FISHING_GROUND: "FISH", BANK: "YEN",
  EMPLOYMENT_AGENCY: "WAREHOUSE_TAKES", CHINATOWN: "ANY_GOODS", PORT: "ORDER", DOCK: "ORDER",
  LABORATORY: "TECHNOLOGY", RESEARCH_CENTER: "TECHNOLOGY", CHURCH: "FAITH", CUSTOMS: "IMPORTS",
};

/** The moves that go on a tile. Those of one entry share a button. */
const TILE_MOVES = [
  { kinds: ["PLACE", "DROP"], sign: "+", thing: "ASSISTANT" },
  { kinds: ["TAKE_BACK", "LIFT"], sign: "↑", thing: "ASSISTANT" },
  { kinds: ["STATION"], sign: "+", thing: "STATION" },
  { kinds: ["ENTER", "MOVE", "JUMP"], thing: "PRESIDENT" },
  { kinds: ["SEND_AGENT"], thing: "AGENT" },
];

/**
 * @param {Tile} tile
 * @param {Offers} offers
 * @param {boolean} sending The player has chosen to send an agent, so the tiles offer that and nothing else.
 */
function tileOffers(tile, offers, sending) {
  return TILE_MOVES.map(({ kinds, sign, thing }) => {
    const ways = offers.claim((move) => move.tile === tile.key && kinds.includes(move.kind));
    if (ways.length === 0 || sending !== (thing === "AGENT")) return null;
    const { atPower, waste } = ways[0].details;
    const face = h("span", { class: "yk-pill" }, sign, icon(thing), atPower !== null && power(atPower));
    return offers.button(ways, [price(ways), face], { look: classes(atPower !== null && "yk-activates", waste && "yk-wasteful") });
  });
}

/**
 * Says what the two buttons of a main action mean, while they are on the tiles.
 * @param {Offers} offers
 */
export const buttonKey = (offers) => [
  offers.find(({ kind }) => kind === "PLACE").length > 0 &&
    h("span", { class: "yk-key" }, h("span", { class: "yk-pill" }, "+", icon("ASSISTANT")), pgettext("an assistant", "Place")),
  offers.find(({ kind, atPower }) => atPower !== null && kind !== "SEND_AGENT").length > 0 &&
    h("span", { class: "yk-key yk-activates" }, h("span", { class: "yk-pill" }, icon("PRESIDENT")), pgettext("the President", "Go there")),
];

/** @param {Tile} tile */
const figures = ({ byPower }) => byPower.length > 0 && _("From power 1 to 5: {figures}.", { figures: byPower.join(", ") });

/** @param {Tile} tile */
const aboutToken = ({ token }) => token && _("Its five-power token gives {reward}.", { reward: spoken(token.reward) });

/**
 * @param {Tile} tile
 * @param {Table} table
 */
function site({ key, site }, { nameOf }) {
  if (!site) return null;
  /**
   * @param {import("./types.js").Schemas["YokohamaPlot"]} plot
   * @param {number | null} slot
   */
  function space({ reward, owner }, slot) {
    const kind = slot ? "SHOP" : "TRADING_HOUSE";
    const name = slot ? _("Shop space {number}", { number: slot }) : _("Trading house space");
    const gives = reward.length ? _("Building here gives {reward}.", { reward: spoken(reward) }) : _("Building here gives no reward.");
    return h("div", { class: classes("yk-plot", !slot && "yk-house", owner === null && "yk-vacant"), "data-at": `plot-${key}-${slot ?? "house"}` },
      owner === null ? described(lines(name, gives), "yk-prize", bareAmounts(reward)) : pieces(kind, owner, nameOf(owner)));
  }
  return h("div", { class: "yk-site" }, site.shops.map((shop, index) => space(shop, index + 1)), space(site.tradingHouse, null));
}

/**
 * @param {Tile} tile
 * @param {Table} table
 * @param {unknown} [buttons]
 */
export function tileOf(tile, table, buttons) {
  const { view, nameOf, trace } = table;
  const active = view.turn?.tile === tile.key;
  const built = tile.site ? [...tile.site.shops, tile.site.tradingHouse].filter(({ owner }) => owner !== null).length : 0;
  const kind = tile.site && (tile.production ? _("A production tile") : _("A commercial tile"));
  const about = lines([tile.name, kind].filter(Boolean).join(" · "), tile.description, figures(tile), aboutToken(tile));
  return h("div", {
    class: classes("yk-tile", `yk-${tile.area.toLowerCase()}`, active && "yk-active"),
    style: `--row: ${tile.row}; --x: ${tile.x + 1}; --built: ${built}`,
    role: "group",
    "aria-label": tile.name,
    "data-at": `tile-${tile.key}`,
    ...explained(about),
  },
  h("div", { class: "yk-scene" },
    areaArt(tile.area),
    // A name that is cut short keeps its number.
    h("div", { class: "yk-sign" }, h("b", {}, tile.name.split(/ (?=\d+$)/).map((part) => h("span", {}, part))), trace(`tile-${tile.key}`)),
    h("div", { class: "yk-terms" },
      tile.byPower.length > 0 && described(lines(tile.description, figures(tile)), "yk-yields", icon(YIELDS[tile.area]),
        tile.byPower.map((figure, index) => h("i", { class: active && view.turn?.power === index + 1 && "yk-now" }, figure))),
      tile.token && described(lines(aboutToken(tile), THINGS.TOKEN[1]), "yk-token-face", bareAmounts(tile.token.reward))),
    h("div", { class: "yk-crowd" },
      tile.presidents.map((seat) => pieces("PRESIDENT", seat, nameOf(seat))),
      tile.assistants.map((count, seat) => count > 0 && pieces("ASSISTANT", seat, nameOf(seat), count)),
      tile.station && described(lines(THINGS.STATION), "yk-depot", icon("STATION"))),
    h("div", { class: "yk-buttons" }, buttons)),
  site(tile, table));
}

/**
 * The tiles lie in a wedge. `corners` fill the water on each side of its point.
 * @param {Table} table
 * @param {boolean} sending
 * @param {unknown[]} corners
 */
export function city(table, sending, corners) {
  const { tiles } = table.view;
  const halves = Math.max(0, ...tiles.map(({ x }) => x)) + 2;
  return h("section", { class: "yk-city", style: `--halves: ${halves}`, "aria-label": _("City") },
    tiles.map((tile) => tileOf(tile, table, tileOffers(tile, table.offers, sending))),
    BOATS,
    corners.map((corner, side) => h("div", { class: `yk-corner yk-corner-${side}` }, corner)));
}
