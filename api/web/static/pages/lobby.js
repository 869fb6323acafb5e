// The front page: start a game, go back to your own, join or watch another.

import { games } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { poll } from "../core/poll.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { drawingOf, lessonOf } from "../games/index.js";
import { button, panel, quiet } from "../ui/controls.js";
import { isFree, isMine, isMyTurn, matchEntries, moreButton } from "../ui/lists.js";
import { invitations } from "./finding.js";
import { learnLink, optionsLink, seatRange, startButtons } from "./starting.js";

const PAST = new Map([["FINISHED", pgettext("matches", "Finished")], ["ABORTED", pgettext("matches", "Called off")]]);

const gameCard = (game) =>
  h("section", { class: "panel game", "aria-label": game.name },
    h("div", { class: "cover", "aria-hidden": "true" }, drawingOf(game.id).cover(game.id)),
    h("div", { class: "heading" }, h("h2", {}, game.name), h("small", {}, seatRange(game))),
    h("p", { class: "blurb" }, lessonOf(game.id)?.blurb(game.id)),
    startButtons(game),
    h("div", { class: "row links" }, learnLink(game), optionsLink(game)));

const dailyBanner = () =>
  h("a", { class: "daily-banner", href: "#/daily" },
    h("b", {}, _("Daily challenge")), h("span", {}, _("One deal a day, the same for everyone. How high can you score?")));

// Each status is asked for apart, so that no number of finished matches can push a live one off the list.
function myMatches(catalogue, redraw) {
  const live = ["ACTIVE", "OPEN"].map((status) => pagedList("me/matches", { status }, { step: Infinity }));
  const past = new Map([...PAST.keys()].map((status) => [status, pagedList("me/matches", { status }, { step: 10 })]));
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
    draw: () => panel(_("Your matches"),
      matchEntries(unfinished().sort((a, b) => isMyTurn(b) - isMyTurn(a)), catalogue,
        session() ? _("You have no game under way.") : _("Your matches will be listed here.")),
      session() && [
        h("div", { class: "row past-matches" }, h("h3", {}, _("Past")),
          [...PAST].map(([status, label]) => button(label, show(status), { "aria-pressed": String(status === shown) }))),
        matchEntries(past.get(shown).items, catalogue, _("None yet.")),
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
    page.draw(mine.isMyTurn() ? _("Your turn") : _("Play"),
      invited,
      h("div", { class: "welcome" }, h("h1", {}, _("Pick a game")),
        !session() && quiet(_("Play at once, and learn as you go. All you need is a name."))),
      h("div", { class: "columns games" }, [...catalogue.values()].map(gameCard)),
      [...catalogue.values()].some((game) => game.dailyChallenge) && dailyBanner(),
      h("div", { class: "columns" },
        mine.draw(),
        listing(_("Open tables"), open, _("Nobody is waiting for a player.")),
        listing(_("Watch"), active, _("No other match is being played."))));
  }

  await poll(async () => {
    [invited] = await Promise.all([invitations(), mine.refresh(), open.refresh(), active.refresh()]);
    draw();
  }, page.signal);
}
