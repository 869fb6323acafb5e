// What the organiser has told everyone.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { moment } from "../ui/words.js";

/** @import {Tournament} from "./types.js" */

/** @param {Tournament["announcements"][number]} announcement */
const entry = ({ number, text, at }) =>
  h("li", { "data-key": number }, h("p", { dir: "auto" }, text), h("small", {}, moment(at)));

/**
 * The newest shows, and the rest unfold below it.
 * @param {Tournament} tournament
 */
export function announcements(tournament) {
  const [newest, ...earlier] = tournament.announcements.toReversed();
  if (!newest) return null;
  return h(
    "section",
    { class: "announcements", "aria-label": _("Announcements") },
    h("h2", {}, _("From the organiser")),
    h("ul", { "aria-live": "polite" }, entry(newest)),
    earlier.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, _("Earlier announcements ({count})", { count: earlier.length })),
        h("ul", {}, earlier.map(entry)),
      ),
  );
}
