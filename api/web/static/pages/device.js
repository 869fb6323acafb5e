// Where a player types the code that a bot or a terminal shows, to let it in or not.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { session } from "../core/session.js";
import { askConsent, askToSignIn, drawStep } from "../ui/consent.js";
import { field, form, input, submitButton } from "../ui/controls.js";

/** @typedef {import("../core/types.js").Page} Page */

/** @param {Page} page */
export async function devicePage(page) {
  if (!session()) return askToSignIn(page);
  const linked = page.query.get("code");
  if (!linked) return askForCode(page, "");
  try {
    await ask(page, linked);
  } catch (error) {
    askForCode(page, linked);
    const problem = page.root.querySelector(".problem");
    if (problem) problem.textContent = /** @type {Error} */ (error).message;
  }
}

/**
 * @param {Page} page
 * @param {string} value
 */
function askForCode(page, value) {
  const box = input("code", { value, "data-field": "userCode", class: "user-code", required: true, autocapitalize: "characters", spellcheck: "false" });
  const submit = (/** @type {{code: string}} */ { code }) => ask(page, code);
  drawStep(page, _("Connect a device"), form(submit, field(_("Code"), box, _("The eight letters that your bot or device shows.")), submitButton(_("Next"))));
  page.root.querySelector("input")?.focus();
}

/**
 * @param {Page} page
 * @param {string} userCode
 */
async function ask(page, userCode) {
  const asked = await get("oauth/device", { userCode });
  const letters = userCode.normalize("NFKC").toUpperCase().replace(/[^A-Z]/g, "");
  const code = h("strong", { class: "user-code" }, `${letters.slice(0, 4)}-${letters.slice(4)}`);
  const recipient = h(
    "p",
    { class: "recipient" },
    filled(_("Access goes to the device that shows {code}"), { code }),
    " ",
    _("Allow it only if you started it yourself. If someone sent you this code or link, deny it."),
  );
  askConsent(page, asked, recipient, async (answer) => {
    await post(`oauth/device/${answer}`, { userCode });
    if (answer === "deny") return drawStep(page, _("The device is denied"), h("p", {}, _("It got no access to your account.")));
    drawStep(
      page,
      _("The device is allowed"),
      h("p", {}, _("It will notice within a few seconds. You can close this page.")),
      h("a", { class: "button", href: "#/apps" }, _("See your connected apps")),
    );
  });
}
