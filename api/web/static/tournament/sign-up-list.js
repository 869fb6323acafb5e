// The dialog that enters the players of a sign-up list.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { field } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";

/**
 * Resolves true if anyone was entered.
 * @param {{id: string}} tournament
 * @returns {Promise<boolean>}
 */
export async function importPlayers(tournament) {
  const names = field("Paste names or rows", h("textarea", { name: "names", rows: 6 }));
  const enter = (/** @type {{names: string}} */ typed) =>
    post(`tournaments/${tournament.id}/invites`, { names: typed.names.split("\n").filter((name) => name.trim()) });
  return Boolean(await ask("Add players from a list", names, "Enter the players", enter));
}
