// Signing in and out.

import { h } from "../core/dom.js";
import { session, setSession } from "../core/session.js";
import { button, copyable, quiet } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { signInForms } from "../ui/sign-in.js";

export function accountPage(page) {
  const player = session();
  const signOut = () => ask("Sign out?", h("p", {}, "Your token is the only way back in. Copy it first."), "Sign out", () => setSession(null));
  page.draw("Account", h("div", { class: "panel narrow" }, player
    ? [
      h("h1", {}, player.name),
      quiet("Player id: ", h("code", {}, player.id)),
      h("details", {}, h("summary", {}, "Show my token"),
        h("p", {}, "Paste it into another browser to play there. Whoever has it can play as you."), copyable("Your token", player.token)),
      button("Sign out", signOut),
    ]
    : [h("h1", {}, "Sign in"), signInForms(() => (location.hash = "#/"))]));
}
