// The front page: start a game, go back to your own, join or watch another.

import { games } from "../core/api.js";
import { h } from "../core/dom.js";
import { poll } from "../core/poll.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { drawingOf } from "../games/index.js";
import { button, panel, PRIMARY, quiet } from "../ui/controls.js";
import { isFree, isMine, isMyTurn, matchEntries, moreButton } from "../ui/lists.js";
import { asPlayer } from "../ui/sign-in.js";
import { counted, words } from "../ui/words.js";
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

// Each status is asked for apart, so that no number of finished matches can push a live one off the list.
function myMatches(catalogue, redraw) {
  const live = ["ACTIVE", "OPEN"].map((status) => pagedList("me/matches", { status }, { step: Infinity }));
  const past = new Map(["FINISHED", "ABORTED"].map((status) => [status, pagedList("me/matches", { status }, { step: 10 })]));
  let shown = "FINISHED";
  const show = (status) => async () => {
    await past.get(status).refresh();
    shown = status;
    redraw();
  };
  // A match may start between the two reads, and then be in both.
  const unfinished = () => [...new Map(live.flatMap((list) => list.items).map((match) => [match.id, match])).values()];
  return {
    refresh: () => session() && Promise.all([...live, past.get(shown)].map((list) => list.refresh())),
    isMyTurn: () => unfinished().some(isMyTurn),
    draw: () => panel("Your matches",
      matchEntries(unfinished().sort((a, b) => isMyTurn(b) - isMyTurn(a)), catalogue,
        session() ? "You have no game under way." : "Your matches will be listed here."),
      session() && [
        h("div", { class: "row past-matches" }, h("h3", {}, "Past"),
          [...past.keys()].map((status) => button(words(status), show(status), { "aria-pressed": String(status === shown) }))),
        matchEntries(past.get(shown).items, catalogue, "None yet."),
        moreButton(past.get(shown), redraw),
      ]),
  };
}

export async function lobbyPage(page) {
  const catalogue = await games();
  const ofOthers = (match) => !match.seats.some(isMine);
  const mine = myMatches(catalogue, draw);
  const open = pagedList("matches", { status: "OPEN" }, { keep: (match) => ofOthers(match) && match.seats.some(isFree) });
  const active = pagedList("matches", { status: "ACTIVE" }, { keep: ofOthers });
  const listing = (title, list, none) => panel(title, matchEntries(list.items, catalogue, none), moreButton(list, draw));
  let invited;

  function draw() {
    page.draw(mine.isMyTurn() ? "Your turn" : "Play",
      invited,
      h("h1", {}, "Pick a game"),
      h("div", { class: "columns" }, [...catalogue.values()].map(gameCard)),
      h("div", { class: "columns" },
        mine.draw(),
        listing("Open tables", open, "Nobody is waiting for a player."),
        listing("Watch", active, "No other match is being played.")));
  }

  await poll(async () => {
    [invited] = await Promise.all([invitations(), mine.refresh(), open.refresh(), active.refresh()]);
    draw();
  }, page.signal);
}
