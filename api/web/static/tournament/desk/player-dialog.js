// One player, with what the server lets the visitor do to them.

import { h } from "../../core/dom.js";
import { reasonField, warning } from "../../match/ruling-form.js";
import { button, quiet } from "../../ui/controls.js";
import { ask, dialog } from "../../ui/dialog.js";
import { figure } from "../../ui/words.js";
import { replaceInviteLink } from "../invite-links.js";
import { actionsOn, markNoShows, possibleNoShows } from "./no-shows.js";
import { labelOf, namesOf, paragraph } from "./parts.js";
import { openTable, tableTitle } from "./table-dialog.js";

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
  ELIMINATED: "Has no more rounds to play.",
  WITHDRAWN: "Withdrawn.",
  DISQUALIFIED: "Disqualified.",
};

/** @type {(finishTable: boolean) => (subject: Subject) => Promise<unknown>} */
const withdraw =
  (finishTable) =>
  ({ event, playerId, name, table }) => {
    const fields = [
      paragraph(
        event.tournament.status === "OPEN"
          ? `${name} will not be seated.`
          : `${name} keeps the points so far, and is not seated in any later round.`,
      ),
      table?.status === "ACTIVE" &&
        (finishTable
          ? paragraph(`They play their game at table ${table.number} to its end.`)
          : warning(`Their game at table ${table.number} is resigned at once.`)),
    ];
    return ask("Withdraw this player?", fields, "Withdraw", () => event.command("withdraw", { playerId, finishTable }));
  };

/** @param {Subject} subject */
function disqualify({ event, playerId, name, table }) {
  const fields = [
    paragraph(`${name} is out of the tournament, and ranks last. Their opponents’ results stand.`),
    table?.status === "ACTIVE" && paragraph(`Their game at table ${table.number} is resigned.`),
    warning("This cannot be undone."),
    reasonField(["Cheating", "Unsporting conduct"]),
  ];
  /** @param {{reason: string}} values */
  const submit = ({ reason }) => event.command("disqualify", { playerId, reason });
  return ask("Disqualify this player?", fields, "Disqualify", submit);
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
    event.tournament.status === "OPEN" ? `${name} is entered again.` : `${name} is seated again from the next round.`;
  return ask("Bring this player back?", paragraph(effect), "Bring back", () =>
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
  { action: "CHECK_IN", label: "Check in", act: checkIn(true) },
  { action: "CHECK_OUT", label: "Undo the check-in", act: checkIn(false) },
  { action: "BRING_BACK", label: "Bring back", act: bringBack },
  {
    action: "REISSUE_INVITE",
    label: "New link",
    act: ({ event, standing }) => replaceInviteLink(event.tournament, standing.player),
  },
  { action: "NO_SHOW", label: "Mark as a no-show", act: noShow },
  { action: "WITHDRAW_AFTER_TABLE", label: "Withdraw after this game", act: withdraw(true) },
  { action: "WITHDRAW", label: "Withdraw now", act: withdraw(false) },
  { action: "DISQUALIFY", label: "Disqualify", act: disqualify },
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
    ...(table ? [{ label: `Open table ${table.number}`, act: () => openTable(event, round, table.number) }] : []),
    ...ACTIONS.filter(({ action }) => offered.has(action)),
  ];
  const chosen = await dialog(labelOf(tournament, playerId), (/** @type {(choice?: object) => void} */ close) =>
    h(
      "div",
      { class: "desk-dialog" },
      STATES[standing.status] && paragraph(STATES[standing.status], " ", h("bdi", {}, standing.reason)),
      round > 0 && quiet(`Points: ${figure(standing.points)}`),
      h(
        "div",
        { class: "choices" },
        choices.map((choice) => button(choice.label, () => close(choice))),
      ),
      !choices.length && quiet("There is nothing that you can do for this player now."),
      button("Close", () => close()),
    ),
  );
  await chosen?.act(subject);
}
