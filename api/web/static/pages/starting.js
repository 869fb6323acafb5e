// The ways to start a game that the lobby and _("How to play") both offer.

import { post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { lessonOf } from "../games/index.js";
import { button, PRIMARY } from "../ui/controls.js";
import { explained } from "../ui/explain.js";
import { asPlayer } from "../ui/sign-in.js";
import { quickMatchButton } from "./finding.js";

/** @typedef {{id: string, minSeats: number, maxSeats: number}} Game */

/** @param {object} terms */
export async function createMatch(terms) {
  const match = await post("matches", { ...terms, entropy: randomText() });
  location.hash = `#/match/${match.id}`;
}

/** @param {Game} game */
export function seatRange({ minSeats: least, maxSeats: most }) {
  return least === most ? ngettext("{count} player", "{count} players", most) : _("{least} to {most} players", { least, most });
}

/**
 * Those that need nobody else come first.
 * @param {Game} game
 */
export function startButtons(game) {
  const seats = Math.max(2, game.minSeats);
  const hasRivals = game.maxSeats > 1;
  const start = (/** @type {object} */ terms) => asPlayer(() => createMatch({ game: game.id, seats, takebacks: true, ...terms }));
  const solo = { ...explained(_("Play alone, for your best score.")), ...(!hasRivals && PRIMARY) };
  const friend = explained(_("Open a private table, and get a link to send."));
  return h("div", { class: "starts" },
    h("div", {},
      hasRivals && button(_("Play a bot"), start({ bots: Array(seats - 1).fill("STRONG") }), PRIMARY),
      game.minSeats === 1 && button(_("Solo"), start({ seats: 1 }), solo)),
    hasRivals && h("div", {}, quickMatchButton(game), button(_("Invite a friend"), start({ private: true }), friend)));
}

/**
 * Nothing for a game that has no lesson.
 * @param {Game} game
 */
export const learnLink = (game, attributes = {}) =>
  lessonOf(game.id) && h("a", { href: `#/learn/${game.id}`, ...attributes }, _("How to play"));

/** @param {Game} game */
export const optionsLink = (game) => h("a", { href: `#/new/${game.id}` }, _("More options"));
