// One player, with what the server lets the visitor do to them.

import { h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { reasonField, warning } from "../../match/ruling-form.js";
import { button, quiet } from "../../ui/controls.js";
import { ask, dialog } from "../../ui/dialog.js";
import { figure } from "../../ui/words.js";
import { replaceInviteLink } from "../invite-links.js";
import { tableTitle } from "../table-name.js";
import { actionsOn, markNoShows, possibleNoShows } from "./no-shows.js";
import { labelOf, namesOf, paragraph } from "./parts.js";
import { openTable } from "./table-dialog.js";

/** @import {LiveEvent} from "../event.js" */
/** @import {Standing, Table} from "../types.js" */

/**
 * @typedef {object} Subject
 * @property {LiveEvent} event
 * @property {Standing} standing
 * @property {string} playerId
 * @property {string} name For use in a sentence.
 * @property {number} round The latest round.
 * @property {Table} [table] Their table in it.
 */

/** @type {Record<string, string>} */
const STATES = {
  ELIMINATED: _("Has no more rounds to play."),
  WITHDRAWN: _("Withdrawn."),
  DISQUALIFIED: _("Disqualified."),
};

/** @type {(finishTable: boolean) => (subject: Subject) => Promise<unknown>} */
const withdraw =
  (finishTable) =>
  ({ event, playerId, name, table }) => {
    const fields = [
      paragraph(
        event.tournament.status === "OPEN"
          ? _("{name} will not be seated.", { name })
          : _("{name} keeps the points so far, and is not seated in any later round.", { name }),
      ),
      table?.status === "ACTIVE" &&
        (finishTable
          ? paragraph(_("They play their game at table {table} to its end.", { table: table.number }))
          : warning(_("Their game at table {table} is resigned at once.", { table: table.number }))),
    ];
    return ask(_("Withdraw this player?"), fields, pgettext("a player", "Withdraw"), () =>
      event.command("withdraw", { playerId, finishTable }),
    );
  };

/** @param {Subject} subject */
function disqualify({ event, playerId, name, table }) {
  const fields = [
    paragraph(_("{name} is out of the tournament, and ranks last. Their opponents’ results stand.", { name })),
    table?.status === "ACTIVE" && paragraph(_("Their game at table {table} is resigned.", { table: table.number })),
    warning(_("This cannot be undone.")),
    reasonField([_("Cheating"), _("Unsporting conduct")]),
  ];
  /** @param {{reason: string}} values */
  const submit = ({ reason }) => event.command("disqualify", { playerId, reason });
  return ask(_("Disqualify this player?"), fields, _("Disqualify"), submit);
}

/** @param {Subject} subject */
async function noShow({ event, playerId, round, table }) {
  if (!table) return;
  const possible = await possibleNoShows(event, table.playerIds);
  await markNoShows(event, { title: tableTitle(round, table.number), possible, ticked: playerId });
}

/** @param {Subject} subject */
function bringBack({ event, playerId, name }) {
  const effect =
    event.tournament.status === "OPEN"
      ? _("{name} is entered again.", { name })
      : _("{name} is seated again from the next round.", { name });
  return ask(_("Bring this player back?"), paragraph(effect), _("Bring back"), () =>
    event.command("bring-back", { playerId }),
  );
}

/** @type {(present: boolean) => (subject: Subject) => Promise<unknown>} */
const checkIn =
  (present) =>
  ({ event, playerId }) =>
    event.command("check-in", { playerId, present });

/** @type {{action: string, label: string, act: (subject: Subject) => Promise<unknown>}[]} */
const ACTIONS = [
  { action: "CHECK_IN", label: _("Check in"), act: checkIn(true) },
  { action: "CHECK_OUT", label: _("Undo the check-in"), act: checkIn(false) },
  { action: "BRING_BACK", label: _("Bring back"), act: bringBack },
  {
    action: "REISSUE_INVITE",
    label: _("New link"),
    act: ({ event, standing }) => replaceInviteLink(event.tournament, standing.player),
  },
  { action: "NO_SHOW", label: _("Mark as a no-show"), act: noShow },
  { action: "WITHDRAW_AFTER_TABLE", label: _("Withdraw after this game"), act: withdraw(true) },
  { action: "WITHDRAW", label: _("Withdraw now"), act: withdraw(false) },
  { action: "DISQUALIFY", label: _("Disqualify"), act: disqualify },
];

/**
 * @param {LiveEvent} event
 * @param {string} playerId
 */
export async function openPlayer(event, playerId) {
  const offered = new Set(await actionsOn(event, playerId));
  // For one who missed the check-in, the two do the same.
  if (offered.has("BRING_BACK")) offered.delete("CHECK_IN");
  /** @type {import("../types.js").Tournament} */
  const tournament = event.tournament;
  const standing = tournament.standings.find(({ player }) => player.id === playerId);
  if (!standing) return;
  const round = tournament.rounds.length;
  const table = tournament.rounds.at(-1)?.tables.find(({ playerIds }) => playerIds.includes(playerId));
  const subject = { event, standing, playerId, name: namesOf(tournament, [playerId]), round, table };
  const choices = [
    ...(table
      ? [{ label: _("Open table {table}", { table: table.number }), act: () => openTable(event, round, table.number) }]
      : []),
    ...ACTIONS.filter(({ action }) => offered.has(action)),
  ];
  const chosen = await dialog(labelOf(tournament, playerId), (/** @type {(choice?: object) => void} */ close) =>
    h(
      "div",
      { class: "desk-dialog" },
      STATES[standing.status] && paragraph(STATES[standing.status], " ", h("bdi", {}, standing.reason)),
      round > 0 && quiet(_("Points: {points}", { points: figure(standing.points) })),
      h(
        "div",
        { class: "choices" },
        choices.map((choice) => button(choice.label, () => close(choice))),
      ),
      !choices.length && quiet(_("There is nothing that you can do for this player now.")),
      button(_("Close"), () => close()),
    ),
  );
  await chosen?.act(subject);
}
