// What a tournament's table shows of its tournament: the name, the latest announcement, and what comes next.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/socket.js";
import { keepCurrent } from "../kifu/index.js";
import { placeOf } from "../tournament/table-name.js";
import { button, panel, quiet } from "../ui/controls.js";
import { notify } from "../ui/notice.js";
import { isolated } from "../ui/words.js";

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
  if (status === "ABORTED") return ["The tournament was called off."];
  if (status === "FINISHED") return ["The tournament is over.", endText];
  if (!role.entered) {
    return [
      "You play no more rounds in this tournament.",
      role.actions.includes("JOIN") && "You can enter again on its page.",
    ];
  }
  const latest = rounds.at(-1) ?? { number: played, final: false };
  const later = latest.number > played && `You have no game to play now in round ${latest.number}.`;
  if (latest.final || (latest.number === plannedRounds && !finalTable)) {
    return [later, "This is the last round. The standings are final when every table has finished."];
  }
  return [
    later,
    manualRounds
      ? "The organiser starts the next round, after every table has finished."
      : "The next round starts as soon as every table has finished.",
    "Keep this site open. If you have a table in that round, any page will call you to it.",
  ];
}

/**
 * @param {{table: any, signal: AbortSignal, redraw: () => void}} context The table must be a tournament's.
 * @returns {{name: () => string | undefined, announcement: () => unknown, next: () => unknown}}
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
      const latest = tournament.announcements.at(-1);
      // Its panel is at the top of the page, and the player may be far down the board.
      if (outline && latest && latest.number > (outline.announcements.at(-1)?.number ?? 0) && scrollY > 0) {
        notify(`The organiser announces: ${isolated(latest.text)}`);
      }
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
    return h(
      "section",
      { class: "panel row table-note", "aria-label": "Announcement", "aria-live": "polite" },
      h("p", {}, h("small", {}, "From the organiser"), h("bdi", {}, latest.text)),
      button("Hide", dismiss, { "aria-label": "Hide the announcement" }),
    );
  }

  /** @param {Outline} known */
  function nextSteps(known) {
    const { table: open } = role.now;
    if (open && open.matchId !== matchId) {
      return [
        h("p", {}, `Round ${open.round} has begun, and you play at table ${open.number}.`),
        h("a", { class: "button primary", href: `#/match/${open.matchId}` }, "Go to your next table"),
      ];
    }
    const sentences = outlook(known, role.now, placeOf(matchId)?.round ?? 0);
    return [
      h("p", {}, sentences.filter(Boolean).join(" ")),
      h("a", { class: "button", href: `#/tournament/${id}?tab=standings` }, "See the standings"),
    ];
  }

  /** Only a player whose game is over needs their role, so only then is it read. */
  function next() {
    const { status, you, seats } = table.match;
    if (!you || (status === "ACTIVE" && !seats[you.seat].resigned)) return null;
    if (outline) role.heardOf(outline.version);
    const content = outline && role.now !== unread ? nextSteps(outline) : quiet("Loading…");
    return h("div", { class: "next-up", "aria-live": "polite" }, panel("What comes next", content));
  }

  return { name: () => outline?.name, announcement, next };
}
