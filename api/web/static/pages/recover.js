// Sets a new password, with a recovery code or with a link from the admin.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { session, setSession } from "../core/session.js";
import { copyable, form, quiet, submitButton } from "../ui/controls.js";
import { handleField, newPasswordField, recoveryCodeField, recoveryCodeNote } from "../ui/login.js";

/** @param {import("../core/types.js").Page} page */
export function recoverPage(page) {
  // Signing in must not open the page anew, which would take the new code away.
  page.isForm = true;

  /** @param {unknown[]} content */
  const draw = (...content) => page.draw(_("New password"), h("div", { class: "panel narrow" }, content));

  /** @param {{handle: string, password: string}} typed */
  async function recover(typed) {
    const player = page.id
      ? await post("sessions/recovery-link", { code: page.id, password: typed.password, handle: typed.handle.trim() || null }, { token: null })
      : await post("sessions/recover", typed, { token: null });
    history.replaceState(null, "", "#/recover");
    setSession(player);
    draw(h("h1", {}, _("Welcome back")), recoveryCodeNote(player), h("a", { class: "button primary", href: "#/" }, _("I have saved it")));
  }

  const proof = page.id
    ? handleField(_("Leave it empty to keep the one that you have."), { required: false })
    : [handleField(), recoveryCodeField()];
  const before = session();
  draw(
    h("h1", {}, _("Set a new password")),
    before && [
      h("p", {}, filled(
        _("You are signed in as {name}. If that is another account, you will need its password or this token to come back to it."),
        { name: h("bdi", {}, before.name) })),
      copyable(_("Your token"), before.token),
    ],
    form(recover, [proof, newPasswordField(_("New password"))], submitButton(_("Set the password"))),
    quiet(_("This signs out your other browsers and disconnects your apps.")),
    !page.id && quiet(_("If you have lost the code too, ask this server's admin for a recovery link.")));
}
