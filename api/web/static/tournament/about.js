// A tournament's settings, its address and its files.

import { h } from "../core/dom.js";
import { addressOf, copyable, panel } from "../ui/controls.js";
import { clockRule, isolated, listed, moment } from "../ui/words.js";
import { archiveDownload } from "./archive.js";
import { fact } from "./labels.js";

/** @import {LiveEvent} from "./event.js" */
/** @import {Tournament} from "./types.js" */

/** @param {Tournament} tournament */
function entryRule({ inviteOnly, lateJoins }) {
  if (inviteOnly) return "By invitation";
  return lateJoins ? "Open to all, also after the start" : "Open to all, until the start";
}

/** @param {Tournament} tournament */
export function aboutPanel(tournament) {
  const { id, organiser, referees, tableSize, clock, status, startsAt } = tournament;
  return panel(
    "About",
    h(
      "dl",
      { class: "event-facts" },
      fact("Organiser", h("bdi", {}, organiser.name)),
      fact("Referees", listed(referees.map(({ name }) => isolated(name)))),
      fact("Tables", `Up to ${tableSize} players`),
      fact("Clock", clock ? clockRule(clock) : "None"),
      fact("Entry", entryRule(tournament)),
      fact("Starts", status === "OPEN" && (startsAt ? moment(startsAt) : "When the organiser starts it")),
    ),
    copyable("This tournament’s address", addressOf(`#/tournament/${id}`)),
    h("a", { class: "button", href: `#/tournament/${id}?projector` }, "Show it on a large screen"),
  );
}

/** @param {LiveEvent} event */
export function downloadsPanel({ id, tournament, role }) {
  /** @type {(name: string, label: string) => unknown} */
  const sheet = (name, label) =>
    h("a", { class: "button", href: `v1/tournaments/${id}/${name}.csv`, download: true }, label);
  return panel(
    "Downloads",
    h(
      "div",
      { class: "row" },
      sheet("standings", "Standings (CSV)"),
      tournament.rounds.length > 0 && sheet("pairings", "Pairings (CSV)"),
      role.canDownloadArchive && archiveDownload(tournament),
    ),
  );
}
