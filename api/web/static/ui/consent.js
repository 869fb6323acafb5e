// The question that both consent pages put: may this app act as you?

import { h } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { session } from "../core/session.js";
import { button, quiet } from "./controls.js";
import { signInForms } from "./sign-in.js";

/**
 * @typedef {object} AppRequest
 * @property {"WEBSITE" | "LOOPBACK" | "OWN_SCHEME" | "DEVICE"} kind
 * @property {string | null} origin
 * @property {string} clientId
 * @property {{name: string, meaning: string}[]} scopes
 * @property {string | null} [lang] The language that the scopes' meanings were asked for in.
 */

/** @typedef {import("../core/types.js").Page} Page */

const TITLE = _("Connect an app");
const PAUSE_MS = 700;

/**
 * @param {Page} page
 * @param {string} heading
 * @param {unknown[]} content
 */
export function drawStep(page, heading, ...content) {
  page.draw(TITLE, h("div", { class: "panel consent", "data-key": heading }, h("h1", {}, heading), content));
}

/**
 * Signing in opens the page again at the same address, so the app's request is kept.
 * @param {Page} page
 */
export function askToSignIn(page) {
  drawStep(page, TITLE, h("p", {}, _("First say who you are. You will then see which app is asking, and what for.")), signInForms());
  // Recovery has a page of its own, so it gets another tab. This one follows when the player is signed in there.
  for (const link of page.root.querySelectorAll("a")) link.target = "_blank";
}

/** The account page opens in another tab. This one follows when the player changes there. */
export const otherAccountLink = () => h("a", { href: "#/account", target: "_blank" }, _("Use another account"));

/**
 * @param {Page} page
 * @param {AppRequest} request
 * @param {unknown} recipient Says who gets the access.
 * @param {(answer: "approve" | "deny") => Promise<void>} send
 */
export function askConsent(page, request, recipient, send) {
  if (page.signal.aborted) return;
  const asking = new AbortController();
  /** @type {number | undefined} */
  let timer;

  /** @param {"approve" | "deny"} answer */
  async function answerWith(answer) {
    await send(answer);
    asking.abort();
    clearTimeout(timer);
  }

  /** @param {boolean} ready */
  function draw(ready) {
    const name = h("strong", {}, h("bdi", {}, session()?.name));
    drawStep(
      page,
      _("Let this app use your account?"),
      recipient,
      h("p", {}, filled(_("It calls itself “{name}”. That name is unverified: any app can use it."), { name: h("bdi", {}, request.clientId) })),
      h("h2", {}, _("It will be able to")),
      h("ul", { class: "scopes", lang: request.lang }, request.scopes.map((scope) => h("li", {}, scope.meaning))),
      quiet(_("It cannot see your password or change your account. You can revoke it at any time, from your account page.")),
      h("p", { class: "signed-in" }, filled(_("Signed in as {name}."), { name }), " ", otherAccountLink()),
      h(
        "div",
        { class: "row answers" },
        button(_("Deny"), () => answerWith("deny")),
        button(_("Allow"), () => answerWith("approve"), { class: "primary", disabled: !ready }),
      ),
    );
  }

  // The second half of a double click, meant for the page or the window that was here before, must not land on Allow.
  function pause() {
    clearTimeout(timer);
    draw(false);
    if (!document.hidden) timer = setTimeout(() => draw(true), PAUSE_MS);
  }
  page.signal.addEventListener("abort", () => asking.abort());
  const until = { signal: asking.signal };
  document.addEventListener("visibilitychange", pause, until);
  addEventListener("focus", pause, until);
  pause();
}
