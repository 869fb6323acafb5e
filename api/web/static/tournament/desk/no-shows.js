// Marking those who never came to their table.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { checkbox } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { labelOf, paragraph } from "./parts.js";

/** @import {LiveEvent} from "../event.js" */

/**
 * What the server would let the visitor do to this player now.
 * @param {LiveEvent} event
 * @param {string} playerId
 * @returns {Promise<string[]>}
 */
export const actionsOn = async (event, playerId) =>
  (await get(`tournaments/${event.id}/players/${encodeURIComponent(playerId)}/actions`)).actions;

/**
 * Those of these players who can be marked.
 * @param {LiveEvent} event
 * @param {string[]} playerIds
 */
export async function possibleNoShows(event, playerIds) {
  const actions = await Promise.all(playerIds.map((id) => actionsOn(event, id)));
  return playerIds.filter((_id, index) => actions[index].includes("NO_SHOW"));
}

/**
 * Resolves true if anyone was marked.
 * @param {LiveEvent} event
 * @param {{title: string, possible: string[], ticked?: string}} table
 * @returns {Promise<boolean | undefined>}
 */
export function markNoShows(event, { title, possible, ticked }) {
  /** @param {string} id */
  const choice = (id) => checkbox(id, h("bdi", {}, labelOf(event.tournament, id)), null, id === ticked);
  const fields = [
    paragraph(h("b", {}, title)),
    h("fieldset", { class: "desk-no-shows" }, h("legend", {}, _("Who has not come?")), possible.map(choice)),
    paragraph(_("Each gives up their seat, earns nothing in this round, and is withdrawn from the tournament.")),
    possible.length > 1 && paragraph(_("Tick everyone who is missing now, or the last of them wins by walkover.")),
  ];
  /** @param {Record<string, string>} values */
  async function mark(values) {
    const [playerId, ...otherPlayerIds] = possible.filter((id) => values[id]);
    if (!playerId) throw new Error(_("Tick each player who has not come."));
    await event.command("no-show", { playerId, otherPlayerIds });
    return true;
  }
  return ask(_("Mark no-shows?"), fields, _("Mark as no-shows"), mark);
}
