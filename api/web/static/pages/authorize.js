// Where the authorization endpoint sends a player, to let an app in or not.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { askConsent, askToSignIn, drawStep, otherAccountLink } from "../ui/consent.js";

/** @type {Record<string, string>} */
const RECIPIENTS = {
  WEBSITE: "Access goes to the website",
  LOOPBACK: "Access goes to the program on this device that listens at",
  OWN_SCHEME: "Access goes to the app on this device that opens links starting with",
};

/** @param {import("../core/types.js").Page} page */
export async function authorizePage(page) {
  if (!session()) return askToSignIn(page);
  const request = String(page.query);
  const lang = page.query.get("lang");
  /** @type {import("../ui/consent.js").AppRequest} */
  let asked;
  try {
    asked = await get("oauth/request", { request, lang });
  } catch (error) {
    return explain(page, /** @type {import("../kifu/index.js").Refusal} */ (error));
  }
  const recipient = h("p", { class: "recipient" }, RECIPIENTS[asked.kind], " ", h("strong", {}, asked.origin));
  askConsent(page, { ...asked, lang }, recipient, async (answer) => {
    const { redirectTo } = await post(`oauth/request/${answer}`, { request });
    // This page stays open behind an app that has a scheme of its own.
    drawStep(page, answer === "approve" ? "The app is allowed" : "The app is denied", h("p", {}, "You can go back to it now."));
    location.replace(redirectTo);
  });
}

/**
 * It offers no way back to the app, whose address nobody has agreed to.
 * @param {import("../core/types.js").Page} page
 * @param {import("../kifu/index.js").Refusal} refusal
 */
function explain(page, refusal) {
  drawStep(
    page,
    "This app cannot be connected",
    refusal.code === "INVALID_INPUT" && h("p", {}, "Its request is faulty, and it got no access. Its author needs to know this:"),
    h("p", { class: "problem" }, refusal.message),
    refusal.code === "FORBIDDEN" && h("p", {}, otherAccountLink()),
    h("a", { class: "button", href: "#/" }, "Go to the lobby"),
  );
}
