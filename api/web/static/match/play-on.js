// "Play on from here": a new match from a step of a finished one.

import { post } from "../core/api.js";
import { _ } from "../core/language.js";
import { button } from "../ui/controls.js";

/**
 * For a replay. It draws nothing unless the match has finished.
 * @param {any} table
 */
export function playOnButton(table) {
  const { match, inviteCode, at } = table;
  async function fork() {
    const bots = match.seats.slice(1).map(() => "STRONG");
    location.hash = `#/match/${(await post(`matches/${match.id}/fork`, { at, bots, inviteCode })).id}`;
  }
  return match.status === "FINISHED" && at !== null && button(_("Play on from here"), fork);
}
