// The parts of a tournament's page. A wide screen shows them all, and a narrow one the part that the address names.

import { classes, h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button } from "../ui/controls.js";

/** @type {Record<string, string>} */
const LABELS = {
  desk: _("Desk"),
  bracket: _("Bracket"),
  pairings: pgettext("a narrow tab", "Pairings"),
  standings: _("Standings"),
  about: pgettext("a narrow tab", "About"),
};

/** The same width as in tournament.css. */
export const NARROW = matchMedia("(max-width: 899px)");

/**
 * @param {import("../core/types.js").Page} page
 * @param {() => void} redraw
 */
export function openTabs({ id, query }, redraw) {
  let chosen = query.get("tab");

  /** @param {string} name */
  function choose(name) {
    chosen = name;
    // A reload and the way back from a table then find the same tab. It fires no `hashchange`.
    history.replaceState(null, "", `#/tournament/${id}?tab=${name}`);
    redraw();
  }

  /**
   * The parts that are not shown stay in the page, so that they keep what was typed in them.
   * @param {Record<string, unknown>} parts Each one's content, by its name. One with no content has no tab.
   * @param {string} usual The part to show until the visitor chooses.
   */
  return (parts, usual) => {
    const names = Object.keys(parts).filter((name) => parts[name]);
    const current = chosen && names.includes(chosen) ? chosen : usual;
    const buttons = names.map((name) =>
      button(LABELS[name], () => choose(name), { "aria-pressed": String(name === current) }),
    );
    return {
      current,
      bar: h("div", { class: "event-tabs", role: "group", "aria-label": _("Parts of the tournament") }, buttons),
      /** @param {string} name */
      part: (name) =>
        parts[name] &&
        h("div", { class: classes("event-part", `part-${name}`, name === current && "chosen") }, parts[name]),
    };
  };
}
