// A player's own account, and signing in and out.

import { download, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { session, setSession } from "../core/session.js";
import { button, copyable, field, input, PRIMARY, panel, quiet } from "../ui/controls.js";
import { ask, cancelButton, dialog } from "../ui/dialog.js";
import { chooseLogin, myAccount, ownToken, passwordField } from "../ui/login.js";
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
  const answer = await dialog("Keep your account first?", (/** @type {(answer?: string) => void} */ close) => [
    h("p", {}, "This account has no password. If you sign out, only its token can bring back your games and ratings."),
    h("div", { class: "row" },
      button("Keep my account", () => close("keep"), PRIMARY), button("Sign out anyway", () => close("leave")), cancelButton(close)),
  ]);
  if (answer === "leave") setSession(null);
  if (answer === "keep" && (await chooseLogin(null))) await endSignIn();
}

/** @param {Account} account */
async function rename(account) {
  const name = field("Your name", input("name", { required: true, value: account.name }), "It changes in your past games too.");
  const player = await ask("Change name", name, "Save", (/** @type {object} */ typed) => post("me/name", typed));
  if (player) setSession({ ...session(), name: player.name });
}

/** @param {Account} account */
async function closeAccount(account) {
  const closed = await ask("Close your account for good?", [
    h("p", {}, "This erases your name, handle, chat and webhook addresses, and signs you out everywhere. You resign your running games. Your past moves stay, under no name."),
    h("p", {}, "This browser keeps its receipts, so that you can still check your games. They hold no name. To remove them, clear this site's data."),
    h("p", {}, h("b", {}, "It cannot be undone.")),
    account.handle && passwordField("Password", "password"),
  ], "Close my account", (/** @type {object} */ typed) => post("me/close", typed));
  if (!closed) return;
  setSession(null);
  notify("Your account is closed.");
}

/**
 * @param {Account} account
 * @param {() => Promise<void>} refresh
 */
function playerPanels(account, refresh) {
  const changeLogin = () => chooseLogin(account.handle).then(refresh);
  return [
    panel("Signing in",
      account.handle
        ? [h("p", {}, "You sign in as ", h("b", {}, account.handle), "."), button("Change handle or password", changeLogin)]
        : [h("p", {}, "Only this browser knows you so far. If its storage is cleared, your games and ratings are lost."),
          button("Keep my account", changeLogin, PRIMARY)]),
    panel("Your data",
      h("div", { class: "row" },
        button("Change name", () => rename(account)),
        button("Download my data", () => download(`kifu-${account.id}.json`, "me/export")),
        button("Close my account", () => closeAccount(account)))),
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
      button("Unblock", () => post(`players/${player.id}/unblock`).then(refresh)));
  return blocked.length > 0 && panel("Blocked players", h("ul", { class: "with-buttons" }, blocked.map(entry)));
}

/** @param {import("../core/types.js").Page} page */
export async function accountPage(page) {
  const player = session();
  if (!player) {
    page.draw("Sign in", h("div", { class: "panel narrow" }, h("h1", {}, "Who is playing?"), signInForms(() => location.assign("#/"))));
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
  page.draw("Account", h("div", { class: "narrow account" },
    h("div", { class: "panel" },
      h("h1", {}, h("bdi", {}, player.name)),
      quiet("Player id: ", h("code", {}, player.id)),
      h("div", { class: "row" },
        h("a", { class: "button", href: isAdmin ? "#/admin" : `#/player/${player.id}` }, isAdmin ? "Admin" : "My profile"),
        account && h("a", { class: "button", href: "#/apps" }, "Apps and sign-ins"),
        button("Sign out", signOut)),
      h("details", {}, h("summary", {}, "Show my token"),
        h("p", {}, "Whoever has it can play as you. Never give it to an app: an app can ask you for access instead."),
        copyable("Your token", player.token))),
    account && !isAdmin && playerPanels(account, refresh),
    blockedPanel(blocked, refresh)));
}
