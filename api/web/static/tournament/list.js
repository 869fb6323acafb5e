// The server's tournaments, after the player's own.

import { games } from "../core/api.js";
import { h } from "../core/dom.js";
import { pagedList } from "../core/paged.js";
import { poll } from "../core/poll.js";
import { session } from "../core/session.js";
import { button, panel, quiet, tag } from "../ui/controls.js";
import { counted, moment, words } from "../ui/words.js";
import { isMe } from "./labels.js";

/** @typedef {import("./types.js").Schemas["TournamentSummary"]} Summary */

const ORDER = ["ACTIVE", "OPEN", "FINISHED", "ABORTED"];

/** @param {Summary} tournament */
function stageTag({ status, round, inviteOnly }) {
  if (status === "ACTIVE") return tag(`Round ${Math.max(round, 1)}`, "urgent");
  if (status === "OPEN") return tag(inviteOnly ? "By invitation" : "Sign-up is open");
  return tag(status === "ABORTED" ? "Called off" : "Finished");
}

/**
 * @param {Summary} tournament
 * @param {string} game
 */
function entry(tournament, game) {
  const { id, name, format, players, status, startsAt, organiser } = tournament;
  const facts = [
    game,
    words(format),
    counted(players, "player"),
    status === "OPEN" && startsAt && `starts ${moment(startsAt)}`,
    isMe(organiser.id) && "you organise it",
  ];
  const text = h("span", {}, h("b", {}, h("bdi", {}, name)), h("small", {}, facts.filter(Boolean).join(" · ")));
  return h("li", { "data-key": id }, h("a", { href: `#/tournament/${id}` }, text, stageTag(tournament)));
}

/** @param {import("../core/types.js").Page} page */
export async function tournamentsPage(page) {
  const catalogue = await games();
  const own = pagedList("me/tournaments", {});
  const open = pagedList("tournaments", {});

  /**
   * Those that are running come first, then those to come.
   * @param {string} title
   * @param {Summary[]} tournaments
   * @param {typeof own} source
   */
  function section(title, tournaments, source) {
    const entries = tournaments
      .toSorted((one, other) => ORDER.indexOf(one.status) - ORDER.indexOf(other.status))
      .map((each) => entry(each, catalogue.get(each.game)?.name ?? each.game));
    return panel(
      title,
      entries.length ? h("ul", { class: "entries" }, entries) : quiet("None yet."),
      source.hasMore && button("Show more", () => source.more().then(draw)),
    );
  }

  function draw() {
    const ownIds = new Set(own.items.map(({ id }) => id));
    const others = open.items.filter(({ id }) => !ownIds.has(id));
    const host = h("a", { class: "button primary", href: "#/new-tournament" }, "Host a tournament");
    page.draw(
      "Tournaments",
      h("div", { class: "heading" }, h("h1", {}, "Tournaments"), host),
      ownIds.size > 0 && section("Yours", own.items, own),
      (others.length > 0 || open.hasMore || !ownIds.size) && section("Public", others, open),
    );
  }

  await poll(async () => {
    await Promise.all([open.refresh(), session() && own.refresh()]);
    draw();
  }, page.signal);
}
