// The server's tournaments, and the player's own.

import { games, list } from "../core/api.js";
import { h } from "../core/dom.js";
import { poll } from "../core/poll.js";
import { session } from "../core/session.js";
import { panel, quiet, tag } from "../ui/controls.js";
import { counted, words } from "../ui/words.js";

export const stage = (status, round) => ({ OPEN: "Sign-up is open", ACTIVE: `Round ${Math.max(round, 1)}` })[status] ?? words(status);

export async function tournamentsPage(page) {
  const catalogue = await games();
  const entry = ({ id, name, game, format, players, status, round }) =>
    h("li", { "data-key": id }, h("a", { href: `#/tournament/${id}` },
      h("span", {}, h("b", {}, name), h("small", {}, [catalogue.get(game)?.name ?? game, words(format), counted(players, "player")].join(" · "))),
      tag(stage(status, round))));
  const section = (title, entries) => panel(title, entries.length ? h("ul", { class: "entries" }, entries.map(entry)) : quiet("None yet."));
  await poll(async () => {
    const [all, mine] = await Promise.all([list("tournaments"), session() && list("me/tournaments")]);
    page.draw("Tournaments",
      h("div", { class: "heading" }, h("h1", {}, "Tournaments"), h("a", { class: "button primary", href: "#/new-tournament" }, "Host a tournament")),
      h("div", { class: "columns" }, mine && section("Yours", mine), section("Public", all)));
  }, page.signal);
}
