// Asks a guest to keep the account.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, PRIMARY } from "./controls.js";
import { chooseLogin, myAccount } from "./login.js";

/** It lasts for the visit, so that one who has said _("Not now") is not asked after each game. */
let isPutOff = false;

/**
 * Returns a function that draws the offer, or nothing for a player who has a password.
 * @param {() => void} redraw
 * @returns {() => unknown}
 */
export function keepAccountOffer(redraw) {
  let hasAsked = false;
  let isGuest = false;

  async function findOut() {
    hasAsked = true;
    const account = await myAccount().catch(() => null);
    isGuest = account !== null && account.handle === null;
    redraw();
  }

  async function keep() {
    isGuest = !(await chooseLogin(null));
    redraw();
  }

  function putOff() {
    isPutOff = true;
    redraw();
  }

  return () => {
    if (!hasAsked) findOut();
    return isGuest && !isPutOff && h("section", { class: "panel keep-account", "aria-label": _("Keep your account") },
      h("p", {}, _("Only this browser knows you so far. Add a password, and you keep your games and ratings anywhere.")),
      h("div", { class: "row" }, button(_("Keep my account"), keep, PRIMARY), button(_("Not now"), putOff)));
  };
}
