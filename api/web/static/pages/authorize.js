// Where the authorization endpoint sends a player, to let an app in or not.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled, language } from "../core/language.js";
import { session } from "../core/session.js";
import { askConsent, askToSignIn, drawStep, otherAccountLink } from "../ui/consent.js";

/** @type {Record<string, string>} */
const RECIPIENTS = {
  WEBSITE: _("Access goes to the website {origin}"),
  LOOPBACK: _("Access goes to the program on this device that listens at {origin}"),
  OWN_SCHEME: _("Access goes to the app on this device that opens links starting with {origin}"),
};

/** @param {import("../core/types.js").Page} page */
export async function authorizePage(page) {
  if (!session()) return askToSignIn(page);
  const request = String(page.query);
  const lang = page.query.get("lang") || language;
  /** @type {import("../ui/consent.js").AppRequest} */
  let asked;
  try {
    asked = await get("oauth/request", { request, lang });
  } catch (error) {
    return explain(page, /** @type {import("../kifu/index.js").Refusal} */ (error));
  }
  const recipient = h("p", { class: "recipient" }, filled(RECIPIENTS[asked.kind], { origin: h("strong", {}, asked.origin) }));
  askConsent(page, { ...asked, lang }, recipient, async (answer) => {
    const { redirectTo } = await post(`oauth/request/${answer}`, { request });
    // This page stays open behind an app that has a scheme of its own.
    drawStep(page, answer === "approve" ? _("The app is allowed") : _("The app is denied"), h("p", {}, _("You can go back to it now.")));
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
    _("This app cannot be connected"),
    refusal.code === "INVALID_INPUT" && h("p", {}, _("Its request is faulty, and it got no access. Its author needs to know this:")),
    h("p", { class: "problem" }, refusal.code === "INVALID_INPUT" ? refusal.detail : refusal.message),
    refusal.code === "FORBIDDEN" && h("p", {}, otherAccountLink()),
    h("a", { class: "button", href: "#/" }, _("Go to the lobby")),
  );
}
