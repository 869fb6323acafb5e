// The server's tournaments, after the player's own.

import { games } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { pagedList } from "../core/paged.js";
import { poll } from "../core/poll.js";
import { session } from "../core/session.js";
import { button, panel, quiet, tag } from "../ui/controls.js";
import { moment } from "../ui/words.js";
import { FORMAT_NAMES, isMe, playerCount } from "./labels.js";

/** @typedef {import("./types.js").Schemas["TournamentSummary"]} Summary */

const ORDER = ["ACTIVE", "OPEN", "FINISHED", "ABORTED"];

/** @param {Summary} tournament */
function stageTag({ status, round, inviteOnly }) {
  if (status === "ACTIVE") return tag(_("Round {round}", { round: Math.max(round, 1) }), "urgent");
  if (status === "OPEN") return tag(inviteOnly ? _("By invitation") : _("Sign-up is open"));
  return tag(status === "ABORTED" ? pgettext("a tournament", "Called off") : pgettext("a tournament", "Finished"));
}

/**
 * @param {Summary} tournament
 * @param {string} game
 */
function entry(tournament, game) {
  const { id, name, format, players, status, startsAt, organiser } = tournament;
  const facts = [
    game,
    FORMAT_NAMES[format],
    playerCount(players),
    status === "OPEN" && startsAt && _("starts {time}", { time: moment(startsAt) }),
    isMe(organiser.id) && _("you organise it"),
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
      entries.length ? h("ul", { class: "entries" }, entries) : quiet(pgettext("tournaments", "None yet.")),
      source.hasMore && button(_("Show more"), () => source.more().then(draw)),
    );
  }

  function draw() {
    const ownIds = new Set(own.items.map(({ id }) => id));
    const others = open.items.filter(({ id }) => !ownIds.has(id));
    const host = h("a", { class: "button primary", href: "#/new-tournament" }, _("Host a tournament"));
    page.draw(
      _("Tournaments"),
      h("div", { class: "heading" }, h("h1", {}, _("Tournaments")), host),
      ownIds.size > 0 && section(pgettext("tournaments", "Yours"), own.items, own),
      (others.length > 0 || open.hasMore || !ownIds.size) && section(pgettext("tournaments", "Public"), others, open),
    );
  }

  await poll(async () => {
    await Promise.all([open.refresh(), session() && own.refresh()]);
    draw();
  }, page.signal);
}
