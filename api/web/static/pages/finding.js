// The lobby's ways to find a game: quick match and invitations.

import { games, list, post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, ngettext, pgettext } from "../core/language.js";
import { session } from "../core/session.js";
import { button, PRIMARY, panel } from "../ui/controls.js";
import { explained } from "../ui/explain.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockRule, isolated } from "../ui/words.js";

/** Strangers get a clock, so that one who walks away keeps nobody waiting for long. */
const QUICK_CLOCK = { kind: "PER_MOVE", seconds: 180, onTimeout: "BOT" };

/**
 * Takes a seat with others who want these terms, and goes to the match.
 * @param {object} terms
 */
export async function seek(terms) {
  const match = await post("seeks", { ...terms, entropy: randomText() });
  location.hash = `#/match/${match.id}`;
}

/**
 * The button for a game's card.
 * @param {{id: string, minSeats: number, maxSeats: number}} game
 * @returns {unknown}
 */
export function quickMatchButton(game) {
  const terms = { game: game.id, seats: Math.max(2, game.minSeats), clock: QUICK_CLOCK };
  const start = asPlayer(() => seek(terms));
  return game.maxSeats > 1 && button(_("Quick match"), start, explained(_("Play the next person who wants this game, with 3 minutes a turn.")));
}

/**
 * Reads the player's open invitations, and draws them. The lobby calls it each time it polls.
 * @returns {Promise<unknown>}
 */
export async function invitations() {
  if (!session()) return null;
  const [open, catalogue] = await Promise.all([list("me/invitations", { first: 20 }), games()]);
  /** @param {any} invitation */
  const entry = (invitation) => invitationEntry(invitation, catalogue.get(invitation.match.game)?.name);
  return open.length > 0 && panel(_("Invitations"), h("ul", { class: "invitations" }, open.map(entry)));
}

/**
 * @param {{inviter: import("../core/types.js").Player, match: any}} invitation
 * @param {string} [gameName]
 */
function invitationEntry({ inviter, match }, gameName = match.game) {
  const address = `#/match/${match.id}`;
  const values = { name: isolated(inviter.name), game: gameName };
  const offer = match.rematchOf ? _("{name} offers a rematch of {game}", values) : _("{name} invites you to {game}", values);
  const terms = [
    ngettext("{count} player", "{count} players", match.seats.length),
    match.rated ? pgettext("a match", "Rated") : pgettext("a match", "Unrated"),
    match.clock ? clockRule(match.clock) : _("No clock"),
    ...(match.fairDeal ? [_("Fair deal")] : []),
  ];

  async function accept() {
    await post(`matches/${match.id}/join`, { entropy: randomText() }, { fairDeal: match.fairDeal });
    location.hash = address;
  }

  async function decline() {
    await post(`matches/${match.id}/decline`);
    // The entry keeps its place until the lobby next polls, so that no other slides under the finger.
    document.querySelector(`.invitations > [data-key="${match.id}"]`)?.classList.add("declined");
  }

  return h(
    "li",
    { "data-key": match.id },
    h(
      "span",
      {},
      h("a", { href: address }, offer),
      h("small", {}, terms.join(" · ")),
      match.unratedText && h("small", {}, match.unratedText),
    ),
    h("div", { class: "row" }, button(_("Accept"), accept, PRIMARY), button(_("Decline"), decline)),
    h("p", { class: "quiet" }, _("Declined")),
  );
}
