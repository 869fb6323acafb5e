// A match with chosen seats, options and clock.

import { gameNamed, get } from "../core/api.js";
import { h } from "../core/dom.js";
import { noFairDeal } from "../core/fair-deals.js";
import { _, pgettext } from "../core/language.js";
import { checkbox, field, form, select, submitButton } from "../ui/controls.js";
import { playerPicker } from "../ui/player-picker.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockFields, clockFrom, optionFields, optionsFrom, seatCounts } from "../ui/terms.js";
import { createMatch, learnLink } from "./starting.js";

export async function newMatchPage(page) {
  const game = await gameNamed(page.id);
  page.isForm = true;
  const invited = page.query.get("invite");
  const first = invited ? [await get(`players/${encodeURIComponent(invited)}/profile`)] : [];
  const guests = playerPicker({ label: _("Invite players"), hint: _("Type a name or a handle. A seat is kept for each one whom you pick."), redraw: draw, first });
  const referees = playerPicker({ label: _("Name a referee"), hint: _("A referee does not play, and can pause, roll back or set the result. Naming one makes the match unrated."), redraw: draw });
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
    const heading = h("div", { class: "heading" }, h("h1", {}, game.name), learnLink(game, { target: "_blank" }));
    page.draw(_("New match"), h("div", { class: "panel narrow" }, heading, form(create, [
      h("fieldset", {}, h("legend", {}, _("Table")),
        field(_("Seats"), select("seats", seatCounts(game.minSeats, game.maxSeats), 2)),
        field(_("Rivals"), select("bot", [["", _("People")], ["STRONG", _("Strong bots")], ["RANDOM", _("Random bots")]]),
          _("For a mix, choose people and add bots at the table.")),
        guests.draw(),
        checkbox("rated", pgettext("a match", "Rated"), _("The result counts for ratings, unless a bot plays or you name a referee."), true),
        checkbox("private", pgettext("a match", "Private"), _("Only those with the link can join or watch.")),
        checkbox("fairDeal", _("Fair deal"), noFairDeal() || _("Every player's browser helps to shuffle, so that not even this site's host can choose the cards."),
          false, { disabled: Boolean(noFairDeal()) }),
        checkbox("takebacks", _("Allow takebacks"), _("A move goes back if everyone agrees."), true)),
      optionFields(game),
      clockFields(),
      h("fieldset", {}, h("legend", {}, _("Referee (optional)")), referees.draw()),
    ], submitButton(_("Create the match")))));
  }
  draw();
}
