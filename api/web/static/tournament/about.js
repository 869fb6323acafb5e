// A tournament's settings, its address and its files.

import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { addressOf, copyable, panel } from "../ui/controls.js";
import { clockRule, moment, namesOf } from "../ui/words.js";
import { archiveDownload } from "./archive.js";
import { fact } from "./labels.js";

/** @import {LiveEvent} from "./event.js" */
/** @import {Tournament} from "./types.js" */

/** @param {Tournament} tournament */
function entryRule({ inviteOnly, lateJoins }) {
  if (inviteOnly) return _("By invitation");
  return lateJoins ? _("Open to all, also after the start") : _("Open to all, until the start");
}

/** @param {Tournament} tournament */
export function aboutPanel(tournament) {
  const { id, organiser, referees, tableSize, clock, status, startsAt } = tournament;
  return panel(
    _("About"),
    h(
      "dl",
      { class: "event-facts" },
      fact(_("Organiser"), h("bdi", {}, organiser.name)),
      fact(_("Referees"), namesOf(referees)),
      fact(_("Tables"), _("Up to {count} players", { count: tableSize })),
      fact(_("Clock"), clock ? clockRule(clock) : _("No clock")),
      fact(pgettext("who can join a tournament", "Entry"), entryRule(tournament)),
      fact(_("Starts"), status === "OPEN" && (startsAt ? moment(startsAt) : _("When the organiser starts it"))),
    ),
    copyable(_("This tournament’s address"), addressOf(`#/tournament/${id}`)),
    h("a", { class: "button", href: `#/tournament/${id}?projector` }, _("Show it on a large screen")),
  );
}

/** @param {LiveEvent} event */
export function downloadsPanel({ id, tournament, role }) {
  /** @type {(name: string, label: string) => unknown} */
  const sheet = (name, label) =>
    h("a", { class: "button", href: `v1/tournaments/${id}/${name}.csv`, download: true }, label);
  return panel(
    _("Downloads"),
    h(
      "div",
      { class: "row" },
      sheet("standings", _("Standings (CSV)")),
      tournament.rounds.length > 0 && sheet("pairings", _("Pairings (CSV)")),
      role.canDownloadArchive && archiveDownload(tournament),
    ),
  );
}
