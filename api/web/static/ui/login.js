// Handles, passwords and recovery codes: the fields and dialogs that several pages share.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { session, setSession } from "../core/session.js";
import { button, copyable, field, form, input, PRIMARY, submitButton } from "./controls.js";
import { ask, dialog } from "./dialog.js";

const AS_TYPED = { required: true, autocapitalize: "none", spellcheck: "false" };

/**
 * @param {string} [hint]
 * @param {object} [attributes]
 */
export const handleField = (hint, attributes = {}) =>
  field(_("Handle"), input("handle", { ...AS_TYPED, autocomplete: "username", ...attributes }), hint);

/**
 * @param {string} label
 * @param {string} name
 */
export const passwordField = (label, name) =>
  field(label, input(name, { required: true, type: "password", autocomplete: "current-password" }), null);

/** @param {string} label */
export const newPasswordField = (label) =>
  field(label, input("password", { required: true, type: "password", autocomplete: "new-password" }), _("At least 8 characters."));

export const recoveryCodeField = () => field(_("Recovery code"), input("recoveryCode", AS_TYPED), _("You got it when you last set a password."));

/** @param {(player: object) => void} enter */
export function passwordForm(enter) {
  /** @param {{handle: string, password: string}} typed */
  const signIn = async (typed) => enter(await post("sessions", typed, { token: null }));
  return form(signIn, [handleField(), passwordField(_("Password"), "password")],
    [submitButton(_("Sign in")), h("a", { href: "#/recover" }, _("I forgot my password"))]);
}

/** @param {string} handle */
export const signsInAs = (handle) => h("p", {}, filled(_("You sign in as {handle}."), { handle: h("b", {}, handle) }));

/** @param {{handle: string, recoveryCode: string}} login */
export function recoveryCodeNote({ handle, recoveryCode }) {
  return [
    signsInAs(handle),
    h("p", {}, _("If you forget your password, this code sets a new one. It is shown only now, so write it down or save it.")),
    h("div", { class: "recovery-code" }, copyable(_("Your recovery code"), recoveryCode)),
  ];
}

/**
 * The token that this browser signs in with. A host's JWT is not one.
 * @returns {Promise<{id: string, readOnly: boolean} | undefined>}
 */
export const ownToken = async () => (await get("me/tokens")).tokens.find((/** @type {{current: boolean}} */ token) => token.current);

/**
 * A new password spares the token that set it, and whoever was given a copy of that.
 * Rotating it would end this page's subscriptions before the new token came, which signs the page out.
 * @param {{handle: string, password: string}} login
 */
async function replaceOwnToken({ handle, password }) {
  const old = await ownToken();
  if (!old) return;
  setSession(await post("sessions", { handle, password }, { token: null }));
  await post(`me/tokens/${old.id}/revoke`);
}

/**
 * Asks for a handle and a password, sets them, and shows the recovery code.
 * @param {string | null} handle The one that the account has now.
 * @returns {Promise<boolean>} False if the player cancelled.
 */
export async function chooseLogin(handle) {
  const fields = handle
    ? [
      handleField(undefined, { value: handle }),
      passwordField(_("Current password"), "currentPassword"),
      newPasswordField(_("New password")),
      h("p", {}, _("A new password signs out your other browsers and disconnects your apps. To change only the handle, or to get a new recovery code, type the same password twice.")),
    ]
    : [
      h("p", {}, _("With a handle and a password, you can get your games back in any browser. No email address is needed.")),
      handleField(_("The name that you sign in with. Others can find you by it.")),
      newPasswordField(_("Password")),
    ];
  const title = handle ? _("Change your handle or password") : _("Keep your account");
  const login = await ask(title, fields, _("Save"), async (/** @type {object} */ typed) => ({ ...typed, ...(await post("me/account", typed)) }));
  if (!login) return false;
  const saved = dialog(_("Save your recovery code"), (/** @type {() => void} */ close) =>
    [recoveryCodeNote(login), button(_("I have saved it"), () => close(), PRIMARY)]);
  if (handle && login.password !== login.currentPassword) await replaceOwnToken(login);
  await saved;
  return true;
}

/**
 * The signed-in player's account. It is null for a pasted token that may not read it.
 * @returns {Promise<{id: string, name: string, handle: string | null} | null>}
 */
export async function myAccount() {
  if (!session()) return null;
  try {
    return await get("me/account");
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code === "FORBIDDEN") return null;
    throw error;
  }
}
