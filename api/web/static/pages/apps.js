// Everything that can act as the player: connected apps, other sign-ins, tokens made by hand, and the webhooks that they added.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { button, checkbox, copyable, field, input, PRIMARY, panel, quiet, select, tag } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { notify } from "../ui/notice.js";
import { signInForms } from "../ui/sign-in.js";

/**
 * @typedef {object} Token
 * @property {string} id
 * @property {string | null} name
 * @property {string[] | null} scopes
 * @property {boolean} readOnly
 * @property {string | null} matchId
 * @property {string} createdAt
 * @property {string | null} expiresAt
 * @property {string | null} lastUsedAt
 * @property {boolean} byApp
 * @property {boolean} current
 */

const SCOPES = new Map([
  ["read", "see your games"],
  ["play", "play as you"],
  ["chat", "chat as you"],
  ["tournaments", "enter and run tournaments"],
  ["webhooks", "manage your webhooks"],
]);
const DAY_SECONDS = 86_400;
const LIFETIMES = [[String(30 * DAY_SECONDS), "30 days"], [String(365 * DAY_SECONDS), "A year"], ["", "No end"]];

/** @param {string} time */
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Token} token */
function powers(token) {
  const limits = `${token.readOnly ? ", read-only" : ""}${token.matchId ? ", in one match" : ""}`;
  if (token.scopes) return `Can ${token.scopes.map((scope) => SCOPES.get(scope) ?? scope).join(", ")}${limits}.`;
  return limits ? `Can act as you${limits}.` : "Can do all that you can.";
}

/** @param {Token} token */
const times = (token) => [
  `Made ${when(token.createdAt)}`,
  token.lastUsedAt ? `last used ${when(token.lastUsedAt)}` : "no use recorded",
  token.expiresAt && `ends ${when(token.expiresAt)}`,
].filter(Boolean).join(" · ");

/** @param {Record<string, string>} typed */
function createToken(typed) {
  const scopes = [...SCOPES.keys()].filter((scope) => scope in typed);
  return post("me/tokens", { name: typed.name, scopes, expiresInSeconds: Number(typed.lifetime) || null });
}

async function makeToken() {
  const made = await ask("Make a token", [
    field("What it is for", input("name", { required: true }), null),
    [...SCOPES].map(([scope, meaning]) => checkbox(scope, `It can ${meaning}`, null, scope === "play")),
    field("It lasts", select("lifetime", LIFETIMES, LIFETIMES[1][0]), null),
  ], "Make it", createToken);
  if (!made) return;
  await dialog("Your new token", (/** @type {() => void} */ close) =>
    [h("p", {}, "It is shown only now."), copyable("The new token", made.token), button("Done", () => close(), PRIMARY)]);
}

/**
 * An app's webhook outlasts its token, so this is where a player can end it.
 * @param {{id: string, url: string, createdAt: string}[]} webhooks
 * @param {() => Promise<void>} refresh
 */
function webhooksPanel(webhooks, refresh) {
  const entries = webhooks.map(({ id, url, createdAt }) =>
    h("li", { "data-key": id },
      h("div", {}, h("b", {}, url), h("p", {}, h("small", {}, `Made ${when(createdAt)}`))),
      button("Delete", () => post(`me/webhooks/${id}/delete`).then(refresh))));
  return entries.length > 0 && panel("Webhooks",
    h("p", {}, "These addresses get news of your games, even after you revoke the app that added them."),
    h("ul", { class: "with-buttons" }, entries));
}

/** @param {import("../core/types.js").Page} page */
export async function appsPage(page) {
  if (!session()) {
    page.draw("Sign in", h("div", { class: "panel narrow" }, h("h1", {}, "Sign in to see your apps"), signInForms()));
    return;
  }

  /** @param {Token} token */
  function entry(token) {
    const revoke = async () => {
      await post(`me/tokens/${token.id}/revoke`);
      await refresh();
      notify("It is revoked, and can no longer act as you.");
    };
    return h("li", { "data-key": token.id },
      h("div", {}, h("b", {}, h("bdi", {}, token.name ?? "A token with no name")), h("p", {}, powers(token)), h("small", {}, times(token))),
      token.current ? tag("This browser") : button("Revoke", revoke));
  }

  async function refresh() {
    /** @type {Token[]} */
    const tokens = (await get("me/tokens")).tokens;
    const { webhooks } = await get("me/webhooks");
    const apps = tokens.filter((token) => token.byApp);
    page.draw("Apps and sign-ins", h("div", { class: "narrow account" },
      h("h1", {}, "Apps and sign-ins"),
      panel("Connected apps", apps.length ? h("ul", { class: "with-buttons" }, apps.map(entry)) : quiet("No app is connected.")),
      panel("Sign-ins and tokens",
        h("ul", { class: "with-buttons" }, tokens.filter((token) => !token.byApp).map(entry)),
        button("Make a token", () => makeToken().then(refresh))),
      webhooksPanel(webhooks, refresh)));
  }

  await refresh();
}
