// Where a player whom an organiser entered trades a code for a token.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { session, setSession } from "../core/session.js";
import { copyable, form, submitButton } from "../ui/controls.js";
import { isolated } from "../ui/words.js";

export function invitePage(page) {
  // A code works once, so it waits for a click: a mail scanner that opens the link must not spend it.
  async function redeem() {
    const player = await post("invites/redeem", { code: page.id }, { token: null });
    history.replaceState(null, "", `#/tournament/${player.tournamentId}`);
    setSession(player);
  }
  const before = session();
  page.draw("Invitation", h("div", { class: "panel narrow" }, h("h1", {}, "You are invited to a tournament"), form(redeem, [
    h("p", {}, "This link works once. Accept it in the browser that you will play in."),
    before && [
      h("p", {}, `It signs you out as ${isolated(before.name)}. To come back as that player, you need its password or this token.`),
      copyable("Your token", before.token),
    ],
  ], submitButton("Accept the invitation"))));
}
