// What an organiser does seldom: the settings, the referees, and calling the tournament off.

import { h } from "../../core/dom.js";
import { reasonField, warning } from "../../match/ruling-form.js";
import { button, quiet } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { counted, isolated, listed } from "../../ui/words.js";
import { countTablesOver } from "../labels.js";
import { may, paragraph, stillIn } from "./parts.js";
import { pickPlayers } from "./picking.js";

/** @import {LiveEvent} from "../event.js" */

/** @param {LiveEvent} event */
const nameReferees = (event) =>
  pickPlayers({
    title: "Name referees",
    effect: "A referee can pause any table, look at its secrets, roll it back and set its result. They cannot play.",
    label: "Referee to add",
    verb: "Save the referees",
    first: event.tournament.referees,
    submit: (playerIds) => event.command("referees", { playerIds }),
  });

/** @param {LiveEvent} event */
function callOff(event) {
  const { tournament } = event;
  const round = tournament.rounds.at(-1);
  const playing = round ? round.tables.length - countTablesOver(round) : 0;
  const fields = [
    paragraph(`${isolated(tournament.name)} ends now, for ${counted(stillIn(tournament).length, "player")}.`),
    playing > 0 &&
      paragraph(
        `Play stops at ${counted(playing, "table")}. Nobody there earns a point unless a referee sets a result.`,
      ),
    round && paragraph("The results so far stay in the standings."),
    warning("This cannot be undone."),
    reasonField(["Too few players", "No time is left", "A technical fault"]),
  ];
  /** @param {object} values */
  const abort = (values) => event.command("abort", values);
  return ask("Call off the tournament?", fields, "Call it off", abort);
}

/** @param {LiveEvent} event */
function whoReferees({ tournament, role }) {
  /** @type {{name: string}[]} */
  const referees = tournament.referees;
  const named = listed(referees.map(({ name }) => isolated(name)));
  if (role.referees && named) return `You referee every table. Also named: ${named}.`;
  if (role.referees) return "You are the only referee. Name another if you want to play.";
  if (named) return `You play, so you do not referee. Named: ${named}.`;
  return "You play, so only the server’s admin can referee. Name a referee.";
}

/** @type {(text: string, control: unknown) => unknown} */
const item = (text, control) => h("li", {}, quiet(text), control);

/** @param {LiveEvent} event */
export const hasSetup = (event) => may(event, "EDIT", "NAME_REFEREES", "ABORT");

/** @param {LiveEvent} event */
export const setup = (event) =>
  h(
    "ul",
    { class: "desk-setup" },
    may(event, "EDIT") &&
      item(
        "You can change any setting until the start.",
        h("a", { class: "button", href: `#/new-tournament/${event.id}` }, "Edit the settings"),
      ),
    may(event, "NAME_REFEREES") &&
      item(
        whoReferees(event),
        button("Name referees", () => nameReferees(event)),
      ),
    may(event, "ABORT") &&
      item(
        "If it cannot go on, end it for everyone.",
        button("Call off the tournament", () => callOff(event)),
      ),
  );
