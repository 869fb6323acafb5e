// How far the game has come, and by which rules it is played.

import { classes, h } from "../../core/dom.js";
import { _, locale, pgettext } from "../../core/language.js";
import { explained } from "../../ui/explain.js";
import { optionWording } from "../../ui/option-words.js";
import { described, icon } from "./icons.js";
import { flagCounts } from "./players.js";
import { lines, THINGS } from "./words.js";

/** @typedef {import("./types.js").View} View */

/** @type {Record<string, string>} */
const ENDINGS = {
  SHOPS: _("A player has built all their shops."),
  TRADING_HOUSES: _("A player has built all their trading houses."),
  ORDERS: _("The orders have run out."),
  CHURCH: _("The Church board has filled up."),
  CUSTOMS: _("The Customs board has filled up."),
  MAX_ROUNDS: _("This match has a limit on rounds."),
  RESIGNATION: _("Only one player is left."),
};

/**
 * The warning of the last two rounds, or null before them and after the end.
 * @param {View} view
 */
export function lastCall({ round, lastRound, maxRounds, ending, turn }) {
  const left = Math.min(lastRound ?? maxRounds, maxRounds) - round;
  if (!round || left > 1 || turn?.step === "OVER") return null;
  return { text: left ? _("One more round after this") : pgettext("the final one", "Last round"), why: ENDINGS[ending ?? "MAX_ROUNDS"] };
}

/** @param {View} view */
export const roundName = ({ round }) => (round ? pgettext("a game round", "Round {number}", { number: round }) : _("Opening"));

/**
 * The harbour's notice board.
 * @param {View} view
 */
export function noticeBoard(view) {
  const [variant, difference] = optionWording("yokohama", "variant").choices?.[view.variant] ?? [view.variant];
  const call = lastCall(view);
  const why = call?.why ?? (view.ending && ENDINGS[view.ending]);
  return h("div", { class: classes("yk-notice", call && "yk-closing"), "data-at": "supply" },
    h("b", { class: "yk-round" }, roundName(view)),
    h("p", { class: "yk-call", "aria-live": "polite", ...(why ? explained(why) : {}) }, call && h("strong", {}, call.text), why && h("span", {}, why)),
    h("p", { class: "yk-variant", ...explained(lines(difference)) }, _("Variant: {variant}", { variant })));
}

/** @param {View} view */
export const agentSupply = (view) =>
  h("div", { class: "yk-supply" },
    described(lines(_("The foreign agents that are left. Two flags of a nation bring one."), THINGS.AGENT[1]), "yk-amount", icon("AGENT")),
    flagCounts(view.agentSupply, (nation, count) => _("Foreign agents of {nation} left: {count}", { nation, count })));

/** @param {View} view */
export function dummyTechnology({ dummiesRanked, reference }) {
  if (!dummiesRanked) return null;
  const total = reference.finalScoring.dummyTechnology.toLocaleString(locale);
  const about = _("In final scoring, a dummy competes with technologies that cost {total}. Nobody gets the points of its place.", { total });
  return described(about, "yk-amount yk-dummy-total", _("Dummy"), ` Σ${total}`, icon("TECHNOLOGY"));
}
