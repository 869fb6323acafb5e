// The ways to get players in: from a list, with an account of their own, or as bots.

import { get } from "../../core/api.js";
import { _ } from "../../core/language.js";
import { field, input, select } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { notify } from "../../ui/notice.js";
import { showInviteLinks } from "../invite-links.js";
import { importPlayers } from "../sign-up-list.js";
import { paragraph } from "./parts.js";
import { pickPlayers } from "./picking.js";

/** @import {LiveEvent} from "../event.js" */

const BOTS = [
  ["STRONG", _("Strong")],
  ["RANDOM", _("Random")],
];

/**
 * Those who are entered cannot play without their links, so the links come next.
 * @param {LiveEvent} event
 */
export async function addPlayers(event) {
  if (await importPlayers(event.tournament)) await showInviteLinks(event.tournament);
}

/**
 * The ids of the invited players who have yet to open their link.
 * @param {LiveEvent} event
 * @returns {Promise<Set<string>>}
 */
export async function unusedLinks(event) {
  /** @type {{player: {id: string}, code: string | null}[]} */
  const invites = (await get(`tournaments/${event.id}/invites`)).invites;
  return new Set(invites.filter(({ code }) => code).map(({ player }) => player.id));
}

/** @param {LiveEvent} event */
export function admitAccounts(event) {
  /** @param {string[]} playerIds */
  async function admit(playerIds) {
    if (!playerIds.length) throw new Error(_("Find and pick at least one player."));
    await event.command("admit", { playerIds });
    notify(_("They can now enter on this tournament’s page."));
  }
  return pickPlayers({
    title: _("Admit an account"),
    effect: _("Those whom you admit can press “Enter” on this page, though it is closed to others."),
    label: _("Player to admit"),
    verb: _("Admit"),
    submit: admit,
  });
}

/** @param {LiveEvent} event */
export function addBots(event) {
  const fields = [
    paragraph(_("Bots can fill a table. A table with a bot is unrated.")),
    field(
      _("How many"),
      input("count", { type: "number", value: 1, min: 1, max: event.tournament.maxPlayers, required: true }),
      null,
    ),
    field(_("Kind"), select("bot", BOTS, "STRONG"), null),
  ];
  /** @param {Record<string, string>} values */
  const add = ({ count, bot }) => event.command("bots", { count: Number(count), bot });
  return ask(_("Add bots"), fields, _("Add the bots"), add);
}
