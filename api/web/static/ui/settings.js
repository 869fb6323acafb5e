// The dialog for this browser's preferences.

import { h } from "../core/dom.js";
import { _, language, languages } from "../core/language.js";
import { prefer, preferences } from "../core/preferences.js";
import { button, checkbox, field, PRIMARY, select } from "./controls.js";
import { dialog } from "./dialog.js";

/** @typedef {{target: HTMLInputElement}} Change */

/**
 * @param {"confirmMoves" | "hints" | "motion" | "sounds"} name
 * @param {string} label
 * @param {string | null} [hint]
 */
const toggle = (name, label, hint = null) =>
  checkbox(name, label, hint, preferences()[name], { onchange: (/** @type {Change} */ { target }) => prefer({ [name]: target.checked }) });

/** @param {Change} change */
function chooseLanguage({ target }) {
  prefer({ language: target.value });
  location.reload();
}

/** @param {string} name */
const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1);

export function openSettings() {
  const tongues = Object.entries(languages).map(([tag, name]) => [tag, capitalised(name)]);
  const themes = [["", _("Like this device")], ["light", _("Light")], ["dark", _("Dark")]];
  const chooseTheme = (/** @type {Change} */ { target }) => prefer({ theme: target.value });
  return dialog(_("Settings"), (/** @type {() => void} */ close) => [
    field(_("Language"), select("language", tongues, language, { onchange: chooseLanguage }), null),
    field(_("Theme"), select("theme", themes, preferences().theme, { onchange: chooseTheme }), null),
    toggle("confirmMoves", _("Confirm moves that cannot be undone"), _("You see the move first, and then decide.")),
    toggle("hints", _("Show hints")),
    toggle("motion", _("Animate moves")),
    toggle("sounds", _("Play sounds")),
    h("div", { class: "row" }, button(_("Done"), close, PRIMARY)),
  ]);
}
