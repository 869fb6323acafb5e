// The front page: start a game, go back to your own, join or watch another.

import { games, list } from "../core/api.js";
import { h } from "../core/dom.js";
import { poll } from "../core/follow.js";
import { session } from "../core/session.js";
import { drawingOf } from "../games/index.js";
import { button, panel, PRIMARY, quiet, tag } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockRule, counted, isolated, listed, words } from "../ui/words.js";
import { invitations, quickMatchButton } from "./finding.js";
import { createMatch } from "./new-match.js";

function gameCard(game) {
  const seats = Math.min(Math.max(2, game.minSeats), game.maxSeats);
  const start = (terms) => asPlayer(() => createMatch({ game: game.id, seats, takebacks: true, ...terms }));
  return h("section", { class: "panel game", "aria-label": game.name },
    h("div", { class: "cover" }, drawingOf(game.id).cover(game.id)),
    h("h2", {}, game.name),
    quiet(`${game.minSeats} to ${counted(game.maxSeats, "player")}`),
    h("div", { class: "row" },
      button("Play a bot", start({ bots: Array(seats - 1).fill("STRONG") }), PRIMARY),
      quickMatchButton(game),
      button("Invite a friend", start({ private: true })),
      h("a", { href: `#/new/${game.id}` }, "More options")));
}

const isMyTurn = (match) => match.seats.some((seat) => seat.toAct && seat.player?.id === session()?.id);
const namesAt = (seats) => listed(seats.filter((seat) => seat.player).map((seat) => isolated(seat.player.name)));

function standing(match) {
  if (isMyTurn(match)) return tag("Your turn", "urgent");
  if (match.status === "OPEN") return tag(counted(match.seats.filter((seat) => !seat.player).length, "free seat"));
  const waiting = namesAt(match.seats.filter((seat) => seat.toAct));
  return tag(waiting ? `Waiting for ${waiting}` : words(match.status));
}

function matchList(title, matches, catalogue, none) {
  const entry = (match) =>
    h("li", { "data-key": match.id }, h("a", { href: `#/match/${match.id}` },
      h("span", {}, h("b", {}, catalogue.get(match.game)?.name ?? match.game),
        h("small", {}, namesAt(match.seats), match.clock && ` · ${clockRule(match.clock)}`)),
      standing(match)));
  return panel(title, matches.length ? h("ul", { class: "entries" }, matches.map(entry)) : quiet(none));
}

async function myMatches() {
  if (!session()) return [];
  // Asked for apart, so that an old match that waits for you is never pushed off the list.
  const [waiting, latest] = await Promise.all([list("me/matches", { myTurn: true }), list("me/matches", { first: 20 })]);
  return [...waiting, ...latest.filter((match) => !waiting.some(({ id }) => id === match.id))];
}

export async function lobbyPage(page) {
  const catalogue = await games();
  await poll(async () => {
    const [invited, mine, open, active] = await Promise.all([
      invitations(), myMatches(), ...["OPEN", "ACTIVE"].map((status) => list("matches", { status, first: 20 })),
    ]);
    const others = (matches) => matches.filter((match) => !match.seats.some((seat) => seat.player && seat.player.id === session()?.id));
    page.draw(mine.some(isMyTurn) ? "Your turn" : "Play",
      invited,
      h("h1", {}, "Pick a game"),
      h("div", { class: "columns" }, [...catalogue.values()].map(gameCard)),
      h("div", { class: "columns" },
        matchList("Your matches", mine, catalogue, "Your matches will be listed here."),
        matchList("Open tables", others(open), catalogue, "Nobody is waiting for a player."),
        matchList("Watch", others(active), catalogue, "No other match is being played.")));
  }, page.signal);
}
