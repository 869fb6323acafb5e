// The readable log.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";

/** @param {any} table */
export function log(table) {
  /** @param {import("./events.js").MatchEvent} event */
  const line = ({ version, text }) => h("li", { value: version, class: classes(table.undone.has(version) && "undone") }, text);
  return h("ol", { class: "log", tabindex: 0, "aria-label": _("Log") }, table.log.slice(-100).reverse().map(line));
}
