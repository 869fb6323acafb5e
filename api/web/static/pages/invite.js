// Where a player whom an organiser entered trades a code for a token.

import { games, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { session, setSession } from "../core/session.js";
import { button, form, quiet, submitButton } from "../ui/controls.js";
import { chooseLogin, myAccount } from "../ui/login.js";
import { isolated } from "../ui/words.js";

const WHY_NOT = {
  USED: _("This link has been used. Play in the browser that accepted it, or ask the organiser for a new link."),
  REPLACED: _("This link was replaced by a newer one. Ask the organiser for it."),
  EXPIRED: _("The tournament is over, so this link no longer works."),
};

/** Accepting signs out whoever is here, and a guest could never come back. */
function signOutWarning(account, reload) {
  const name = isolated(session().name);
  if (account?.handle !== null) return h("p", {}, _("This signs you out as {name}.", { name }));
  return [
    h("p", { class: "problem" }, _("This signs you out as {name}, who has no password. Without one, that account and its tournaments are lost.", { name })),
    h("div", {}, button(_("Add a password first"), () => chooseLogin(null).then(reload))),
  ];
}

export async function invitePage(page) {
  const asked = post("invites/details", { code: page.id }, { token: null });
  const [{ status, player, tournamentId, tournamentName, game, organiser }, catalogue, account] = await Promise.all([asked, games(), myAccount()]);
  const event = `#/tournament/${tournamentId}`;
  if (page.signal.aborted) return;
  if (player && player.id === session()?.id && status !== "READY") return location.replace(event);

  // A code works once, so it waits for a click: a mail scanner that opens the link must not spend it.
  async function redeem() {
    const redeemed = await post("invites/redeem", { code: page.id }, { token: null });
    history.replaceState(null, "", event);
    setSession(redeemed);
  }

  const accept = () => form(redeem, [
    h("p", {}, _("Accept it in the browser that you will play in. If this is not your name, give the link back to the organiser.")),
    session() && session().id !== player.id && signOutWarning(account, () => invitePage(page)),
  ], submitButton(_("Accept the invitation")));

  page.draw(tournamentName, h("div", { class: "panel narrow invitation" },
    h("h1", {}, h("bdi", {}, tournamentName)),
    quiet(_("{game} · hosted by {name}", { game: catalogue.get(game)?.name ?? game, name: isolated(organiser.name) })),
    player && h("h2", {}, _("This invitation is for {name}.", { name: isolated(player.name) })),
    status === "READY" ? accept() : [h("p", {}, WHY_NOT[status]), h("a", { class: "button", href: event }, _("See the tournament"))]));
}
