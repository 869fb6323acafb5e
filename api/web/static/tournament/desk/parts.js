// What the parts of the desk share.

import { h, patch } from "../../core/dom.js";
import { _, ngettext } from "../../core/language.js";
import { dialog } from "../../ui/dialog.js";
import { isolated, listed } from "../../ui/words.js";

/** @import {LiveEvent} from "../event.js" */
/** @import {Schemas, Standing, Tournament} from "../types.js" */

const MOST_NAMED = 20;

/** @type {(event: LiveEvent, ...actions: Schemas["TournamentRole"]["actions"]) => boolean} Any one will do. */
export const may = (event, ...actions) => actions.some((action) => event.role.actions.includes(action));

/** @type {(...text: unknown[]) => unknown} */
export const paragraph = (...text) => h("p", {}, text);

/** @param {Tournament} tournament */
export const stillIn = ({ standings }) => standings.filter(({ status }) => status === "ENTERED");

/**
 * The people whom a start would leave out.
 * @param {Tournament} tournament
 */
export function yetToCheckIn(tournament) {
  if (!tournament.checkIn || tournament.status !== "OPEN") return [];
  const present = new Set(tournament.checkedIn);
  return stillIn(tournament).filter(({ player, bot }) => !bot && !present.has(player.id));
}

/** @type {WeakMap<Tournament, Map<string, string>>} */
const labels = new WeakMap();

/** @param {Standing[]} standings */
function labelled(standings) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const { player } of standings) uses.set(player.name, (uses.get(player.name) ?? 0) + 1);
  /** @param {Standing} standing */
  const label = ({ player, seed }) =>
    uses.get(player.name) === 1 ? player.name : _("{name} (entry {number})", { name: player.name, number: seed });
  return new Map(standings.map((standing) => [standing.player.id, label(standing)]));
}

/**
 * A player's name. Namesakes are told apart by their order of entry.
 * @param {Tournament} tournament
 * @param {string} id
 */
export function labelOf(tournament, id) {
  if (!labels.has(tournament)) labels.set(tournament, labelled(tournament.standings));
  return labels.get(tournament)?.get(id) ?? _("A new player");
}

/**
 * For use in a sentence. A long list ends with a count of the rest.
 * @param {Tournament} tournament
 * @param {string[]} ids
 * @returns {string}
 */
export function namesOf(tournament, ids) {
  const names = ids.slice(0, MOST_NAMED).map((id) => isolated(labelOf(tournament, id)));
  return listed(
    ids.length > MOST_NAMED ? [...names, ngettext("{count} more", "{count} more", ids.length - MOST_NAMED)] : names,
  );
}

/**
 * A dialog that can be drawn again while it is open.
 * @param {string} title
 * @param {(controls: {close: () => void, redraw: () => void, signal: AbortSignal}) => () => unknown} open
 *   It returns the function that gives the content. `signal` is aborted when the dialog closes.
 */
export async function liveDialog(title, open) {
  const closing = new AbortController();
  /** @type {Element | null | undefined} */
  let body;
  /** @type {() => unknown} */
  let content;
  const redraw = () => body && patch(body, [content()]);
  const closed = dialog(title, (/** @type {() => void} */ close) => {
    content = open({ close, redraw, signal: closing.signal });
    return h("div", { class: "desk-dialog" }, content());
  });
  body = document.body.lastElementChild?.querySelector(".desk-dialog");
  await closed;
  closing.abort();
}
