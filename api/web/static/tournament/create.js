// Hosting a tournament.

import { games, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { checkbox, field, form, input, select, submitButton } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockFields, clockFrom, optionFields, optionsFrom, seatCounts } from "../ui/terms.js";

const FORMATS = [["SWISS", "Swiss"], ["ROUND_ROBIN", "Round robin"], ["KNOCKOUT", "Knockout"]];
const SWITCHES = [
  ["manualRounds", "I start each round", "You can swap seats before it starts."],
  ["duplicate", "Duplicate", "Every table of a round gets the same deal."],
  ["inviteOnly", "By invitation only"],
  ["private", "Private", "Unlisted, with tables closed to outsiders."],
];

export async function newTournamentPage(page) {
  page.isForm = true;
  const catalogue = await games();
  const offered = [...catalogue.values()].filter((game) => game.maxSeats > 1);
  const chosen = { game: offered[0].id, format: "SWISS" };
  const onchange = ({ target }) => {
    chosen[target.name] = target.value;
    draw();
  };

  const create = asPlayer(async (values) => {
    const { id } = await post("tournaments", {
      ...chosen,
      ...Object.fromEntries(SWITCHES.map(([name]) => [name, Boolean(values[name])])),
      name: values.name,
      tableSize: Number(values.tableSize),
      rounds: values.rounds ? Number(values.rounds) : null,
      finalTable: values.finalTable ? Number(values.finalTable) : null,
      startsAt: values.startsAt ? new Date(values.startsAt).toISOString() : null,
      options: optionsFrom(catalogue.get(chosen.game), values),
      clock: clockFrom(values),
    });
    location.hash = `#/tournament/${id}`;
  });

  function draw() {
    const game = catalogue.get(chosen.game);
    const sizes = seatCounts(Math.max(2, game.minSeats), Math.min(4, game.maxSeats));
    const swiss = chosen.format === "SWISS";
    page.draw("Host a tournament", h("div", { class: "panel narrow" }, h("h1", {}, "Host a tournament"), form(create, [
      h("fieldset", {}, h("legend", {}, "Tournament"),
        field("Name", input("name", { required: true })),
        field("Game", select("game", offered.map(({ id, name }) => [id, name]), chosen.game, { onchange })),
        field("Format", select("format", FORMATS, chosen.format, { onchange })),
        field("Seats at a table", select("tableSize", sizes)),
        swiss && field("Rounds", input("rounds", { type: "number", value: 3, min: 1, required: true })),
        swiss && field("Final table", select("finalTable", [["", "None"], ...sizes.map(([size]) => [size, `The top ${size}`])])),
        field("Starts by itself at", input("startsAt", { type: "datetime-local" }), "Leave it empty to start it yourself.")),
      h("fieldset", {}, h("legend", {}, "How it runs"), SWITCHES.map((each) => checkbox(...each))),
      optionFields(game),
      clockFields(),
    ], submitButton("Create the tournament"))));
  }
  draw();
}
