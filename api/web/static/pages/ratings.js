// Each game's leaderboard.

import { games, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { panel, quiet, row, table, tag } from "../ui/controls.js";
import { moreButton } from "../ui/lists.js";

function ratingRow({ rank, player, displayRating, matches }) {
  const mine = player.id === session()?.id;
  return row([rank, [h("a", { href: `#/player/${player.id}` }, h("bdi", {}, player.name)), mine && tag(_("You"))], displayRating, matches], { class: mine && "mine" });
}

function leaderboard(game, list, own, redraw) {
  const best = list.items;
  const below = own.filter((mine) => mine.game === game.id && !best.some(({ player }) => player.id === mine.player.id));
  const headings = [pgettext("a rank", "Place"), _("Player"), _("Rating"), _("Matches")];
  return panel(game.name,
    best.length ? table(headings, [...best, ...below].map(ratingRow)) : quiet(_("No rated match yet.")),
    moreButton(list, redraw));
}

export async function ratingsPage(page) {
  const own = session() ? (await get(`players/${session().id}/ratings`)).ratings : [];
  const boards = [...(await games()).values()].map((game) => [game, pagedList(`games/${game.id}/leaderboard`, {}, { step: 50 })]);
  const draw = () => page.draw(_("Ratings"), h("h1", {}, _("Ratings")),
    quiet(_("Everyone starts at 1500. Matches between people count, and those with a bot do not.")),
    h("div", { class: "columns leaderboards" }, boards.map(([game, list]) => leaderboard(game, list, own, draw))));
  await Promise.all(boards.map(([, list]) => list.refresh()));
  draw();
}
