// What a player may do beside moving.

import { download } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { addressOf, button, copyable } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { askForTakeback, mayAskForTakeback } from "./takeback.js";

/** @param {{id: string, inviteCode: string | null}} match */
export const addressOfMatch = ({ id, inviteCode }) => `#/match/${id}${inviteCode ? `?invite=${inviteCode}` : ""}`;

/** @param {{id: string, inviteCode: string | null}} match */
export const linkTo = (match) => addressOf(addressOfMatch(match));

/**
 * The record holds the seed, so it is kept back while others still play the same deal.
 * @param {any} match
 */
export const hasRecord = (match) => match.seed !== null;

/**
 * @param {any} table
 * @param {() => void} done Called once something has been done, so that the board can come back.
 */
export function actions(table, done) {
  const { match, inviteCode } = table;
  const playing = match.status === "ACTIVE" && match.you !== null && !match.seats[match.you.seat].resigned;
  const cost = match.seats.length > 1 ? _("You leave the game and rank last.") : _("The game ends here.");
  const resign = () => ask(_("Resign?"), h("p", {}, cost), _("Resign"), () => table.command("resign").then(done));
  const share = () =>
    dialog(_("Link to this match"), (/** @type {() => void} */ close) => [copyable(_("Link"), linkTo(match)), button(_("Close"), close)]);
  const saveRecord = () => download(`kifu-${match.id}.json`, `matches/${match.id}/record`, { inviteCode });
  return h(
    "div",
    { class: "actions" },
    mayAskForTakeback(match) && button(_("Ask for a takeback"), () => askForTakeback(table).then(done)),
    match.you?.canCallReferee && button(_("Call a referee"), () => table.command("call").then(done)),
    match.status === "FINISHED" && hasRecord(match) && button(_("Download the record"), saveRecord),
    match.status !== "OPEN" && button(_("Share"), share),
    playing && button(_("Resign"), resign),
  );
}
