// Each game's leaderboard.

import { games, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { panel, quiet, row, table, tag } from "../ui/controls.js";
import { moreButton } from "../ui/lists.js";

function ratingRow({ rank, player, rating, matches }) {
  const mine = player.id === session()?.id;
  return row([rank, [h("a", { href: `#/player/${player.id}` }, h("bdi", {}, player.name)), mine && tag("You")], rating.toFixed(1), matches], { class: mine && "mine" });
}

function leaderboard(game, list, own, redraw) {
  const best = list.items;
  const below = own.filter((mine) => mine.game === game.id && !best.some(({ player }) => player.id === mine.player.id));
  return panel(game.name,
    best.length ? table(["Place", "Player", "Rating", "Matches"], [...best, ...below].map(ratingRow)) : quiet("No rated match yet."),
    moreButton(list, redraw));
}

export async function ratingsPage(page) {
  const own = session() ? (await get(`players/${session().id}/ratings`)).ratings : [];
  const boards = [...(await games()).values()].map((game) => [game, pagedList(`games/${game.id}/leaderboard`, {}, { step: 50 })]);
  const draw = () => page.draw("Ratings", h("h1", {}, "Ratings"), quiet("Matches between people count. Those with a bot do not."),
    h("div", { class: "columns" }, boards.map(([game, list]) => leaderboard(game, list, own, draw))));
  await Promise.all(boards.map(([, list]) => list.refresh()));
  draw();
}
