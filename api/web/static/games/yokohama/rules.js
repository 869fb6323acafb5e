// The sentences that "How to play" and the player aid share. Each tells the rule as it is without technologies.

import { _ } from "../../core/language.js";
import { choiceName } from "../../ui/option-words.js";
import { FIGURES } from "./figures.js";
import { counted } from "./words.js";

const { limits, prices } = FIGURES;

/** @param {number} count */
export const yen = (count) => counted({ item: "YEN", count });

/** @param {number} count */
export const points = (count) => counted({ item: "POINTS", count });

export const RULES = {
  place: _("Place one assistant each on up to {spread} tiles, or two on one tile.", limits),
  move: _("Walk your President to another tile, however far. Each tile that it steps on needs one of your assistants."),
  activate: _("Each of your pieces there is 1 power, up to {power}. Take the tile’s action, then take back your assistants from it.", limits),
  build: _("From power {buildingPower}, you may also build a shop or a trading house there and gain its space’s reward. Power {power} wins the tile’s token, if it is still there.", limits),
  rivals: _("Pay a rival {placing} for each assistant that you place on their President’s tile, and {passing} to walk through it. Your President cannot stop there.",
    { placing: yen(prices.placing), passing: yen(prices.passing) }),
  canal: _("Nothing stays on the Canal. Crossing it needs no assistant, and you pay {toll} to the supply.", { toll: yen(prices.canal) }),
  fulfil: _("Fulfil an order: pay its goods and gain its reward."),
  claim: _("Claim an achievement that you meet. An assistant from your hand stays on it."),
  agent: _("Once a turn, spend a foreign agent to activate a tile that has your assistant and not your President. Each pair of matching flags on your fulfilled orders and technologies brings an agent, while they last."),
  lastRounds: _("That round is finished, and one more is played."),
};

/** @param {string} variant */
const variantName = (variant) => _("Variant: {variant}", { variant: choiceName("yokohama", "variant", variant) });

/** @type {Record<string, {name: string, enter: string, recall: string}>} */
export const VARIANTS = {
  STANDARD: {
    name: variantName("STANDARD"),
    enter: _("Your President starts in your hand. From there it enters and activates any tile without a rival President, and you place no assistants in that turn."),
    recall: _("Instead of placing and moving, you may recall your President and any of your assistants to your hand."),
  },
  RULEBOOK: {
    name: variantName("RULEBOOK"),
    enter: _("Your President starts in your hand. Place assistants as usual, and it then enters any tile that has one of them and no rival President."),
    recall: _("Instead of moving, you may recall your President and any of your assistants to your hand, even after placing."),
  },
};

export const TITLES = { turn: _("How a turn goes"), bonus: _("Bonus actions"), end: _("The end of the game") };

export const BONUS_TIMES = _("You may take these at the start and at the end of your turn.");
