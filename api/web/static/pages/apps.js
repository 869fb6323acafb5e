// Everything that can act as the player: connected apps, other sign-ins, tokens made by hand, and the webhooks that they added.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { session } from "../core/session.js";
import { button, checkbox, copyable, field, input, PRIMARY, panel, quiet, select, tag } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { notify } from "../ui/notice.js";
import { signInForms } from "../ui/sign-in.js";
import { moment, timeSpan } from "../ui/words.js";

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

/** Each scope's box in the form, and its words in a list. */
const SCOPES = new Map([
  ["read", [_("It can see your games"), _("see your games")]],
  ["play", [_("It can play as you"), _("play as you")]],
  ["chat", [_("It can chat as you"), _("chat as you")]],
  ["tournaments", [_("It can enter and run tournaments"), _("enter and run tournaments")]],
  ["webhooks", [_("It can manage your webhooks"), _("manage your webhooks")]],
]);
const DAY_SECONDS = 86_400;
const LIFETIMES = [[String(30 * DAY_SECONDS), timeSpan(30 * DAY_SECONDS)], [String(365 * DAY_SECONDS), _("A year")], ["", _("No end")]];

/** @param {Token} token */
function powers({ scopes, readOnly, matchId }) {
  if (!scopes && !readOnly && !matchId) return _("Can do all that you can.");
  const things = scopes?.map((scope) => SCOPES.get(scope)?.[1] ?? scope).join(", ") ?? _("act as you");
  if (readOnly) return matchId ? _("Can {things}, read-only, in one match.", { things }) : _("Can {things}, read-only.", { things });
  return matchId ? _("Can {things}, in one match.", { things }) : _("Can {things}.", { things });
}

/** @param {Token} token */
const times = (token) => [
  _("Made {time}", { time: moment(token.createdAt) }),
  token.lastUsedAt ? _("last used {time}", { time: moment(token.lastUsedAt) }) : _("no use recorded"),
  token.expiresAt && _("ends {time}", { time: moment(token.expiresAt) }),
].filter(Boolean).join(" · ");

/** @param {Record<string, string>} typed */
function createToken(typed) {
  const scopes = [...SCOPES.keys()].filter((scope) => scope in typed);
  return post("me/tokens", { name: typed.name, scopes, expiresInSeconds: Number(typed.lifetime) || null });
}

async function makeToken() {
  const made = await ask(_("Make a token"), [
    field(_("What it is for"), input("name", { required: true }), null),
    [...SCOPES].map(([scope, [label]]) => checkbox(scope, label, null, scope === "play")),
    field(_("It lasts"), select("lifetime", LIFETIMES, LIFETIMES[1][0]), null),
  ], _("Make it"), createToken);
  if (!made) return;
  await dialog(_("Your new token"), (/** @type {() => void} */ close) =>
    [h("p", {}, _("It is shown only now.")), copyable(_("The new token"), made.token), button(_("Done"), () => close(), PRIMARY)]);
}

/**
 * An app's webhook outlasts its token, so this is where a player can end it.
 * @param {{id: string, url: string, createdAt: string}[]} webhooks
 * @param {() => Promise<void>} refresh
 */
function webhooksPanel(webhooks, refresh) {
  const entries = webhooks.map(({ id, url, createdAt }) =>
    h("li", { "data-key": id },
      h("div", {}, h("b", {}, url), h("p", {}, h("small", {}, _("Made {time}", { time: moment(createdAt) })))),
      button(_("Delete"), () => post(`me/webhooks/${id}/delete`).then(refresh))));
  return entries.length > 0 && panel(_("Webhooks"),
    h("p", {}, _("These addresses get news of your games, even after you revoke the app that added them.")),
    h("ul", { class: "with-buttons" }, entries));
}

/** @param {import("../core/types.js").Page} page */
export async function appsPage(page) {
  if (!session()) {
    page.draw(_("Sign in"), h("div", { class: "panel narrow" }, h("h1", {}, _("Sign in to see your apps")), signInForms()));
    return;
  }

  /** @param {Token} token */
  function entry(token) {
    const revoke = async () => {
      await post(`me/tokens/${token.id}/revoke`);
      await refresh();
      notify(_("It is revoked, and can no longer act as you."));
    };
    return h("li", { "data-key": token.id },
      h("div", {}, h("b", {}, h("bdi", {}, token.name ?? _("A token with no name"))), h("p", {}, powers(token)), h("small", {}, times(token))),
      token.current ? tag(_("This browser")) : button(_("Revoke"), revoke));
  }

  async function refresh() {
    /** @type {Token[]} */
    const tokens = (await get("me/tokens")).tokens;
    const { webhooks } = await get("me/webhooks");
    const apps = tokens.filter((token) => token.byApp);
    page.draw(_("Apps and sign-ins"), h("div", { class: "narrow account" },
      h("h1", {}, _("Apps and sign-ins")),
      panel(_("Connected apps"), apps.length ? h("ul", { class: "with-buttons" }, apps.map(entry)) : quiet(_("No app is connected."))),
      panel(_("Sign-ins and tokens"),
        h("ul", { class: "with-buttons" }, tokens.filter((token) => !token.byApp).map(entry)),
        button(_("Make a token"), () => makeToken().then(refresh))),
      webhooksPanel(webhooks, refresh)));
  }

  await refresh();
}
