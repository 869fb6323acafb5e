// A player's own account, and signing in and out.

import { download, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { session, setSession } from "../core/session.js";
import { button, copyable, field, input, PRIMARY, panel, quiet } from "../ui/controls.js";
import { ask, cancelButton, dialog } from "../ui/dialog.js";
import { chooseLogin, myAccount, ownToken, passwordField, signsInAs } from "../ui/login.js";
import { notify } from "../ui/notice.js";
import { signInForms } from "../ui/sign-in.js";

/** @typedef {{id: string, name: string, handle: string | null}} Account */

/** With a password to come back by, the token is ended too, and not only forgotten. */
async function endSignIn() {
  const own = await ownToken();
  if (own && !own.readOnly) await post(`me/tokens/${own.id}/revoke`);
  setSession(null);
}

async function signOutAsGuest() {
  const answer = await dialog(_("Keep your account first?"), (/** @type {(answer?: string) => void} */ close) => [
    h("p", {}, _("This account has no password. If you sign out, only its token can bring back your games and ratings.")),
    h("div", { class: "row" },
      button(_("Keep my account"), () => close("keep"), PRIMARY), button(_("Sign out anyway"), () => close("leave")), cancelButton(close)),
  ]);
  if (answer === "leave") setSession(null);
  if (answer === "keep" && (await chooseLogin(null))) await endSignIn();
}

/** @param {Account} account */
async function rename(account) {
  const name = field(_("Your name"), input("name", { required: true, value: account.name }), _("It changes in your past games too."));
  const player = await ask(_("Change name"), name, _("Save"), (/** @type {object} */ typed) => post("me/name", typed));
  if (player) setSession({ ...session(), name: player.name });
}

/** @param {Account} account */
async function closeAccount(account) {
  const closed = await ask(_("Close your account for good?"), [
    h("p", {}, _("This erases your name, handle, chat and webhook addresses, and signs you out everywhere. You resign your running games. Your past moves stay, under no name.")),
    h("p", {}, _("This browser keeps its receipts, so that you can still check your games. They hold no name. To remove them, clear this site's data.")),
    h("p", {}, h("b", {}, _("It cannot be undone."))),
    account.handle && passwordField(_("Password"), "password"),
  ], _("Close my account"), (/** @type {object} */ typed) => post("me/close", typed));
  if (!closed) return;
  setSession(null);
  notify(_("Your account is closed."));
}

/**
 * @param {Account} account
 * @param {() => Promise<void>} refresh
 */
function playerPanels(account, refresh) {
  const changeLogin = () => chooseLogin(account.handle).then(refresh);
  return [
    panel(_("Signing in"),
      account.handle
        ? [signsInAs(account.handle), button(_("Change handle or password"), changeLogin)]
        : [h("p", {}, _("Only this browser knows you so far. If its storage is cleared, your games and ratings are lost.")),
          button(_("Keep my account"), changeLogin, PRIMARY)]),
    panel(_("Your data"),
      h("div", { class: "row" },
        button(_("Change name"), () => rename(account)),
        button(_("Download my data"), () => download(`kifu-${account.id}.json`, "me/export")),
        button(_("Close my account"), () => closeAccount(account)))),
  ];
}

/**
 * @param {import("../core/types.js").Player[]} blocked
 * @param {() => Promise<void>} refresh
 */
function blockedPanel(blocked, refresh) {
  /** @param {import("../core/types.js").Player} player */
  const entry = (player) =>
    h("li", { "data-key": player.id },
      h("div", {}, h("b", {}, h("a", { href: `#/player/${player.id}` }, h("bdi", {}, player.name)))),
      button(_("Unblock"), () => post(`players/${player.id}/unblock`).then(refresh)));
  return blocked.length > 0 && panel(_("Blocked players"), h("ul", { class: "with-buttons" }, blocked.map(entry)));
}

/** @param {import("../core/types.js").Page} page */
export async function accountPage(page) {
  const player = session();
  if (!player) {
    page.draw(_("Sign in"), h("div", { class: "panel narrow" }, h("h1", {}, _("Who is playing?")), signInForms(() => location.assign("#/"))));
    return;
  }
  const isAdmin = player.id === "admin";
  const account = await myAccount();
  // The name may have been changed in another browser.
  if (account && account.name !== player.name) return setSession({ ...player, name: account.name });
  const blocked = account ? (await get("me/blocks")).players : [];
  const refresh = () => accountPage(page);
  const signOut = () => {
    if (isAdmin || !account) return setSession(null);
    return account.handle ? endSignIn() : signOutAsGuest();
  };
  page.draw(_("Account"), h("div", { class: "narrow account" },
    h("div", { class: "panel" },
      h("h1", {}, h("bdi", {}, player.name)),
      quiet(filled(_("Player id: {id}"), { id: h("code", {}, player.id) })),
      h("div", { class: "row" },
        h("a", { class: "button", href: isAdmin ? "#/admin" : `#/player/${player.id}` }, isAdmin ? _("Admin") : _("My profile")),
        account && h("a", { class: "button", href: "#/apps" }, _("Apps and sign-ins")),
        button(_("Sign out"), signOut)),
      h("details", {}, h("summary", {}, _("Show my token")),
        h("p", {}, _("Whoever has it can play as you. Never give it to an app: an app can ask you for access instead.")),
        copyable(_("Your token"), player.token))),
    account && !isAdmin && playerPanels(account, refresh),
    blockedPanel(blocked, refresh)));
}
