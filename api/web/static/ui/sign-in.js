// Becoming a player: by a new name, by a handle and a password, or by a token that the host gave out.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { session, setSession } from "../core/session.js";
import { field, form, input, submitButton } from "./controls.js";
import { cancelButton, dialog } from "./dialog.js";
import { passwordForm } from "./login.js";

async function holderOf(pasted) {
  const token = pasted.replace(/["'`“”]/g, "").trim().replace(/^(authorization:\s*)?bearer\s+/i, "");
  if (!/^[ -~]+$/.test(token)) throw new Error(_("That is not a token. Paste it just as you were given it."));
  return { ...(await get("me", {}, { token })), token };
}

export function signInForms(done = () => {}, cancel = null) {
  const enter = (player) => {
    setSession(player);
    done(player);
  };
  return [
    h("h3", {}, _("New player")),
    form(async ({ name }) => enter(await post("players", { name })),
      field(_("Your name"), input("name", { required: true, autofocus: Boolean(cancel) }), _("Other players see it. This makes a new account, and you can add a password later.")),
      [submitButton(_("Continue")), cancel]),
    h("details", { class: "way-in", name: "way-in", open: !cancel }, h("summary", {}, _("I have an account: sign in")), passwordForm(enter)),
    h("details", { class: "way-in", name: "way-in" }, h("summary", {}, _("I have a token")),
      form(async ({ token }) => enter(await holderOf(token)),
        field(_("Token"), input("token", { required: true, type: "password" }), _("From this server's host, or from your account page in another browser.")),
        submitButton(_("Sign in")))),
  ];
}

/** Wraps an action that needs a player. A newcomer is asked for a name first. */
export const asPlayer = (action) => async (...given) => {
  if (session() ?? (await dialog(_("Who is playing?"), (close) => signInForms(close, cancelButton(close))))) await action(...given);
};
