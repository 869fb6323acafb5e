// What a tournament's table shows of its tournament: the name, the latest announcement, and what comes next.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { subscribe } from "../core/socket.js";
import { keepCurrent } from "../kifu/index.js";
import { placeOf } from "../tournament/table-name.js";
import { button, panel, quiet } from "../ui/controls.js";
import { note } from "./notes.js";

// The pairings and standings may be megabytes, and every player at a table follows this.
const OUTLINE = `subscription ($id: ID!) {
  tournament(id: $id) {
    version name status endText plannedRounds finalTable manualRounds
    rounds { number final } announcements { number text }
  }
}`;

/**
 * @typedef {object} Outline
 * @property {number} version
 * @property {string} name
 * @property {string} status
 * @property {string | null} endText
 * @property {number | null} plannedRounds
 * @property {number | null} finalTable
 * @property {boolean} manualRounds
 * @property {{number: number, final: boolean}[]} rounds
 * @property {{number: number, text: string}[]} announcements
 */

/**
 * @typedef {object} Role
 * @property {number} version
 * @property {boolean} entered
 * @property {{round: number, number: number, matchId: string} | null} table
 * @property {string[]} actions
 */

/**
 * For a player who has no table now.
 * @param {Outline} outline
 * @param {Role} role
 * @param {number} played The round of the table that they are looking at.
 * @returns {(string | null | false)[]} Sentences.
 */
function outlook({ status, endText, rounds, plannedRounds, finalTable, manualRounds }, role, played) {
  if (status === "ABORTED") return [_("The tournament was called off.")];
  if (status === "FINISHED") return [_("The tournament is over."), endText];
  if (!role.entered) {
    return [
      _("You play no more rounds in this tournament."),
      role.actions.includes("JOIN") && _("You can enter again on its page."),
    ];
  }
  const latest = rounds.at(-1) ?? { number: played, final: false };
  const later = latest.number > played && _("You have no game to play now in round {round}.", { round: latest.number });
  if (latest.final || (latest.number === plannedRounds && !finalTable)) {
    return [later, _("This is the last round. The standings are final when every table has finished.")];
  }
  return [
    later,
    manualRounds
      ? _("The organiser starts the next round, after every table has finished.")
      : _("The next round starts as soon as every table has finished."),
    _("Keep this site open. If you have a table in that round, any page will call you to it."),
  ];
}

/**
 * @param {{table: any, signal: AbortSignal, redraw: () => void}} context The table must be a tournament's.
 */
export function followTournament({ table, signal, redraw }) {
  const { id: matchId, tournamentId: id } = table.match;
  /** @type {Outline | undefined} */
  let outline;
  let dismissed = 0;
  /** @type {Role} */
  const unread = { version: 0, entered: false, table: null, actions: [] };
  // The game goes on without any of this, so a refusal must not fail its page.
  const refused = () => {};
  const read = () => get(`tournaments/${id}/you`);
  const role = keepCurrent({ first: unread, read, changed: redraw, refused, signal });

  subscribe({
    query: OUTLINE,
    variables: { id },
    next(/** @type {{tournament: Outline}} */ { tournament }) {
      outline = tournament;
      redraw();
    },
    refused,
    signal,
  });

  function announcement() {
    const latest = outline?.announcements.at(-1);
    if (!latest || latest.number === dismissed) return null;
    const dismiss = () => {
      dismissed = latest.number;
      redraw();
    };
    return note(
      `announcement ${latest.number}`,
      { label: _("Announcement") },
      [h("small", {}, _("From the organiser")), h("bdi", {}, latest.text)],
      button(_("Hide"), dismiss, { "aria-label": _("Hide the announcement") }),
    );
  }

  /** @param {Outline} known */
  function nextSteps(known) {
    const { table: open } = role.now;
    if (open && open.matchId !== matchId) {
      return [
        h("p", {}, _("Round {round} has begun, and you play at table {table}.", { round: open.round, table: open.number })),
        h("a", { class: "button primary", href: `#/match/${open.matchId}` }, _("Go to your next table")),
      ];
    }
    const sentences = outlook(known, role.now, placeOf(matchId)?.round ?? 0);
    return [
      h("p", {}, sentences.filter(Boolean).join(" ")),
      h("a", { class: "button", href: `#/tournament/${id}?tab=standings` }, _("See the standings")),
    ];
  }

  /** Only a player whose game is over needs their role, so only then is it read. */
  function whatComes() {
    if (outline) role.heardOf(outline.version);
    return outline && role.now !== unread ? nextSteps(outline) : [quiet(_("Loading…"))];
  }

  const label = _("What comes next");

  /** For the end of the match. */
  const next = () => table.match.you && h("div", { class: "next-up", "aria-live": "polite" }, panel(label, whatComes()));

  /** The same as a note, for a player who has left a game that goes on. */
  function early() {
    const { status, you, seats } = table.match;
    return you && status === "ACTIVE" && seats[you.seat].resigned && note("next", { label, kind: "call" }, h("b", {}, label), null, whatComes());
  }

  return { name: () => outline?.name, announcement, next, early };
}
