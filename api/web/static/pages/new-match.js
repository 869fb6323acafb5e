// A match with chosen seats, options and clock.

import { games, get, post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { noFairDeal } from "../core/fair-deals.js";
import { checkbox, field, form, select, submitButton } from "../ui/controls.js";
import { playerPicker } from "../ui/player-picker.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockFields, clockFrom, optionFields, optionsFrom, seatCounts } from "../ui/terms.js";

export async function createMatch(terms) {
  const match = await post("matches", { ...terms, entropy: randomText() });
  location.hash = `#/match/${match.id}`;
}

export async function newMatchPage(page) {
  const game = (await games()).get(page.id);
  if (!game) throw new Error("This server has no such game.");
  page.isForm = true;
  const invited = page.query.get("invite");
  const first = invited ? [await get(`players/${encodeURIComponent(invited)}/profile`)] : [];
  const guests = playerPicker({ label: "Invite players", hint: "Type a name or a handle. A seat is kept for each one whom you pick.", redraw: draw, first });
  const referees = playerPicker({ label: "Name a referee", hint: "A referee does not play, and can pause, roll back or set the result. Naming one makes the match unrated.", redraw: draw });
  const create = asPlayer((values) => createMatch({
    game: game.id,
    seats: Number(values.seats),
    invited: guests.picked(),
    referees: referees.picked(),
    bots: values.bot ? Array(Math.max(0, values.seats - 1 - guests.picked().length)).fill(values.bot) : [],
    rated: Boolean(values.rated),
    options: optionsFrom(game, values),
    clock: clockFrom(values),
    private: Boolean(values.private),
    takebacks: Boolean(values.takebacks),
    fairDeal: Boolean(values.fairDeal),
  }));
  function draw() {
    page.draw("New match", h("div", { class: "panel narrow" }, h("h1", {}, game.name), form(create, [
      h("fieldset", {}, h("legend", {}, "Table"),
        field("Seats", select("seats", seatCounts(game.minSeats, game.maxSeats), 2)),
        field("Rivals", select("bot", [["", "People"], ["STRONG", "Strong bots"], ["RANDOM", "Random bots"]]), "For a mix, choose people and add bots at the table."),
        guests.draw(),
        checkbox("rated", "Rated", "The result counts for ratings, unless a bot plays or you name a referee.", true),
        checkbox("private", "Private", "Only those with the link can join or watch."),
        checkbox("fairDeal", "Fair deal", noFairDeal() || "Every player's browser helps to shuffle, so that not even this site's host can choose the cards.",
          false, { disabled: Boolean(noFairDeal()) }),
        checkbox("takebacks", "Allow takebacks", "A move goes back if everyone agrees.", true)),
      optionFields(game),
      clockFields(),
      h("fieldset", {}, h("legend", {}, "Referee (optional)"), referees.draw()),
    ], submitButton("Create the match"))));
  }
  draw();
}
