// The desk of a tournament's organiser and referees. It offers what the server says that the visitor may do.

import { h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { announcements } from "./announcements.js";
import { nextStep } from "./next-step.js";
import { may } from "./parts.js";
import { openPlayers } from "./players.js";
import { openSeating } from "./seating.js";
import { hasSetup, setup } from "./setup.js";
import { openTables } from "./tables.js";

/**
 * @param {import("../event.js").LiveEvent} event
 * @returns {() => unknown} Gives the desk's sketch, or null for someone who neither organises nor referees.
 */
export function openDesk(event) {
  const tables = openTables(event);
  const seating = openSeating(event);
  const players = openPlayers(event);
  /** @type {{name: string, stage: string} | undefined} */
  let chosen;

  /** A new stage brings its own part to the front. */
  function stage() {
    const { status, rounds, nextRound } = event.tournament;
    return `${status} ${rounds.length} ${Boolean(nextRound)}`;
  }

  function parts() {
    const { rounds, nextRound, status } = event.tournament;
    const all = [
      { name: "seating", label: _("Seating"), offered: status === "ACTIVE" && nextRound, draw: seating },
      { name: "tables", label: _("Tables"), offered: rounds.length, draw: tables.draw },
      { name: "players", label: _("Players"), offered: true, draw: players },
      { name: "announce", label: _("Announce"), offered: may(event, "ANNOUNCE"), draw: () => announcements(event) },
      { name: "setup", label: pgettext("a tournament", "Setup"), offered: hasSetup(event), draw: () => setup(event) },
    ];
    return all.filter((part) => part.offered);
  }

  /** @param {string} name */
  function choose(name) {
    chosen = { name, stage: stage() };
    event.redraw();
  }

  function showCalls() {
    choose("tables");
    return tables.showMostUrgent();
  }

  return () => {
    const { organises, referees } = event.role;
    if (!organises && !referees) return null;
    tables.follow();
    const offered = parts();
    // Text that is being typed must outlast the start of a round.
    const stays = chosen?.stage === stage() || chosen?.name === "announce";
    const shown = (stays && offered.find(({ name }) => name === chosen?.name)) || offered[0];
    /** @param {{name: string, label: string}} part */
    const tab = ({ name, label }) => button(label, () => choose(name), { "aria-pressed": String(name === shown.name) });
    return h(
      "section",
      { class: "panel desk", "aria-label": organises ? _("Organiser") : _("Referee") },
      h("h2", {}, organises ? _("Organiser’s desk") : _("Referee’s desk")),
      nextStep(event, tables.calls(), showCalls),
      offered.length > 1 && h("div", { class: "desk-tabs", role: "group", "aria-label": _("Parts") }, offered.map(tab)),
      h("div", { class: "desk-part", "data-key": shown.name }, shown.draw()),
    );
  };
}
