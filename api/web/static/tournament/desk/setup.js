// What an organiser does seldom: the settings, the referees, and calling the tournament off.

import { h } from "../../core/dom.js";
import { _, ngettext } from "../../core/language.js";
import { reasonField, warning } from "../../match/ruling-form.js";
import { button, quiet } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { isolated, namesOf } from "../../ui/words.js";
import { countTablesOver } from "../labels.js";
import { may, paragraph, stillIn } from "./parts.js";
import { pickPlayers } from "./picking.js";

/** @import {LiveEvent} from "../event.js" */

/** @param {LiveEvent} event */
const nameReferees = (event) =>
  pickPlayers({
    title: _("Name referees"),
    effect: _("A referee can pause any table, look at its secrets, roll it back and set its result. They cannot play."),
    label: _("Referee to add"),
    verb: _("Save the referees"),
    first: event.tournament.referees,
    submit: (playerIds) => event.command("referees", { playerIds }),
  });

/** @param {LiveEvent} event */
function callOff(event) {
  const { tournament } = event;
  const round = tournament.rounds.at(-1);
  const playing = round ? round.tables.length - countTablesOver(round) : 0;
  const fields = [
    paragraph(
      ngettext(
        "{tournament} ends now, for {count} player.",
        "{tournament} ends now, for {count} players.",
        stillIn(tournament).length,
        { tournament: isolated(tournament.name) },
      ),
    ),
    playing > 0 &&
      paragraph(
        ngettext(
          "Play stops at {count} table. Nobody there earns a point unless a referee sets a result.",
          "Play stops at {count} tables. Nobody there earns a point unless a referee sets a result.",
          playing,
        ),
      ),
    round && paragraph(_("The results so far stay in the standings.")),
    warning(_("This cannot be undone.")),
    reasonField([_("Too few players"), _("No time is left"), _("A technical fault")]),
  ];
  /** @param {object} values */
  const abort = (values) => event.command("abort", values);
  return ask(_("Call off the tournament?"), fields, _("Call it off"), abort);
}

/** @param {LiveEvent} event */
function whoReferees({ tournament, role }) {
  /** @type {{name: string}[]} */
  const referees = tournament.referees;
  const named = namesOf(referees);
  if (role.referees && named) return _("You referee every table. Also named: {names}.", { names: named });
  if (role.referees) return _("You are the only referee. Name another if you want to play.");
  if (named) return _("You play, so you do not referee. Named: {names}.", { names: named });
  return _("You play, so only the server’s admin can referee. Name a referee.");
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
        _("You can change any setting until the start."),
        h("a", { class: "button", href: `#/new-tournament/${event.id}` }, _("Edit the settings")),
      ),
    may(event, "NAME_REFEREES") &&
      item(
        whoReferees(event),
        button(_("Name referees"), () => nameReferees(event)),
      ),
    may(event, "ABORT") &&
      item(
        _("If it cannot go on, end it for everyone."),
        button(_("Call off the tournament"), () => callOff(event)),
      ),
  );
