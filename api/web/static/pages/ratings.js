// Each game's leaderboard.

import { games, get, list } from "../core/api.js";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { panel, quiet, row, table, tag } from "../ui/controls.js";

function ratingRow({ rank, player, rating, matches }) {
  const mine = player.id === session()?.id;
  return row([rank, [h("bdi", {}, player.name), mine && tag("You")], rating.toFixed(1), matches], { class: mine && "mine" });
}

async function leaderboard(game, own) {
  const best = await list(`games/${game.id}/leaderboard`);
  const below = own.filter((mine) => mine.game === game.id && !best.some(({ player }) => player.id === mine.player.id));
  return panel(game.name,
    best.length ? table(["Place", "Player", "Rating", "Matches"], [...best, ...below].map(ratingRow)) : quiet("No rated match yet."));
}

export async function ratingsPage(page) {
  const own = session() ? (await get(`players/${session().id}/ratings`)).ratings : [];
  const boards = await Promise.all([...(await games()).values()].map((game) => leaderboard(game, own)));
  page.draw("Ratings", h("h1", {}, "Ratings"), quiet("Matches between people count. Those with a bot do not."), h("div", { class: "columns" }, boards));
}
