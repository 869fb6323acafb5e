// The pictures of "How to play", put together from the table's own art, cards and pieces.

import { classes, h } from "../../core/dom.js";
import { areaArt } from "./art.js";
import { orderCard } from "./cards.js";
import { FIGURES } from "./figures.js";
import { bareAmount, icon, piece, power } from "./icons.js";

const YOU = 0;
const RIVAL = 1;

/**
 * @param {string} area
 * @param {unknown[]} pieces
 */
export const miniTile = (area, ...pieces) => h("span", { class: "lesson-tile" }, areaArt(area), h("span", { class: "lesson-pieces" }, pieces));

const assistant = () => piece("ASSISTANT", YOU);

/** @param {unknown} text */
const sign = (text) => h("b", { class: "lesson-sign" }, text);

/** @type {(caption: string, look: string, ...parts: unknown[]) => unknown} */
const figure = (caption, look, ...parts) =>
  h("figure", {}, h("div", { class: classes("lesson-scene", look), "aria-hidden": "true" }, parts), h("figcaption", {}, caption));

/** @param {string} caption */
export const trading = (caption) =>
  figure(caption, "",
    h("span", { class: "lesson-pile" }, miniTile("TEA_PLANTATION", icon("TEA")), miniTile("FISHING_GROUND", icon("FISH"))),
    sign("→"), orderCard(/** @type {any} */ (FIGURES.order)), sign("→"), FIGURES.order.reward.map(bareAmount));

/**
 * @param {string} caption
 * @param {string} or
 */
export const placing = (caption, or) =>
  figure(caption, "lesson-street",
    ["SILK_MILL", "PORT", "CHURCH"].map((area) => miniTile(area, assistant())), h("small", {}, or), miniTile("BANK", assistant(), assistant()));

/** @param {string} caption */
export const walking = (caption) =>
  figure(caption, "lesson-street",
    miniTile("BANK", piece("PRESIDENT", YOU)), sign("→"), miniTile("PORT", assistant()), sign("→"),
    miniTile("TEA_PLANTATION", assistant(), assistant()), sign("×"), h("span", { class: "lesson-closed" }, miniTile("COPPER_MINE")));

/** @param {string} caption */
export const activating = (caption) =>
  figure(caption, "lesson-close-up",
    miniTile("TEA_PLANTATION", piece("PRESIDENT", YOU), assistant(), assistant(), piece("SHOP", YOU)),
    sign("="), power(FIGURES.harvest.power), sign("→"), bareAmount({ item: "TEA", count: FIGURES.harvest.tea }));

/** @param {string} caption */
export const paying = (caption) =>
  figure(caption, "lesson-close-up",
    miniTile("SILK_MILL", piece("PRESIDENT", RIVAL), assistant()),
    bareAmount({ item: "YEN", count: FIGURES.prices.placing }), sign("→"), piece("PRESIDENT", RIVAL));
