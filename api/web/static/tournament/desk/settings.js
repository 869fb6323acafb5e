// The fields of a tournament's form.

import { h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { warning } from "../../match/ruling-form.js";
import { checkbox, field, input, select } from "../../ui/controls.js";
import { clockFields, optionFields } from "../../ui/terms.js";
import { FORMAT_NAMES } from "../labels.js";
import { localTime, MOST_PLAYERS, TABLE_SIZES } from "./plan.js";

/** @import {Values} from "./plan.js" */

const FORMATS = [
  ["SWISS", FORMAT_NAMES.SWISS, _("Everyone plays every round, against players on like points.")],
  ["ROUND_ROBIN", FORMAT_NAMES.ROUND_ROBIN, _("Everyone meets everyone, as far as the tables allow.")],
  ["KNOCKOUT", FORMAT_NAMES.KNOCKOUT, _("The best of each table go on, until one table is left.")],
];
/** @type {Record<number, string>} */
const USUAL_POINTS = { 2: "5 1", 3: "5 3 1", 4: "5 3 2 1" };

/** @param {number} count */
const theTop = (count) => (count === 1 ? _("The top 1") : _("The top {count}", { count }));

/** @type {(legend: string, ...fields: unknown[]) => unknown} */
const group = (legend, ...fields) => h("fieldset", {}, h("legend", {}, legend), fields);

/** @type {(values: Values, name: string, attributes: object) => unknown} */
const numberBox = (values, name, attributes) => input(name, { type: "number", value: values[name], ...attributes });

/** @type {(values: Values, name: string, label: string, hint: string) => unknown} */
const tick = (values, name, label, hint) => checkbox(name, label, hint, Boolean(values[name]));

/**
 * It is made anew when its choices change, since a browser would keep the place of the chosen one and not its value.
 * @type {(name: string, choices: unknown[][], chosen: string) => unknown}
 */
const choice = (name, choices, chosen) =>
  select(
    name,
    choices.map(([value, label]) => [String(value), label]),
    chosen,
    { "data-key": choices.join() },
  );

/** @type {(values: Values, sizes: number[], size: number) => unknown} */
function formatFields(values, sizes, size) {
  if (values.format === "SWISS") {
    const finals = [["", pgettext("a final table", "None")], ...sizes.map((each) => [each, theTop(each)])];
    return [
      field(_("Rounds"), numberBox(values, "rounds", { min: 1, max: 30, required: true, "data-key": "rounds" }), null),
      field(
        _("Final table"),
        choice("finalTable", finals, values.finalTable),
        _("It follows the rounds, and settles the top places."),
      ),
    ];
  }
  if (values.format === "ROUND_ROBIN") {
    const rounds = numberBox(values, "cycleRounds", { min: 1, max: 200, "data-key": "cycle" });
    return [field(_("Rounds"), rounds, _("Leave it empty for one full cycle.")), null];
  }
  const counts = [1, 2, 3].filter((count) => count < size).map((count) => [count, theTop(count)]);
  const advancing = choice("advance", [["", _("Half the table")], ...counts], values.advance);
  return [size > 2 && field(_("Who goes on from a table"), advancing, null), null];
}

/** @param {Values} values */
const playerFields = (values) =>
  group(
    _("Players"),
    tick(values, "checkIn", _("Check-in"), _("Only those who say that they are here, or whom you tick, are seated.")),
    tick(values, "inviteOnly", _("By invitation only"), _("Only those whom you add or admit can play.")),
    values.format !== "KNOCKOUT" &&
      tick(values, "lateJoins", _("Take latecomers"), _("They play from the next round.")),
    field(
      _("Most players"),
      numberBox(values, "maxPlayers", { min: 2, max: MOST_PLAYERS[values.format] }),
      _("Leave it empty for no cap."),
    ),
  );

/** @param {Values} values */
const runningFields = (values) =>
  group(
    _("How it runs"),
    tick(
      values,
      "manualRounds",
      _("I start each round"),
      _("You can take a break, swap seats or correct a result first."),
    ),
    tick(values, "duplicate", _("Duplicate"), _("Every table of a round gets the same deal.")),
    tick(values, "private", pgettext("a tournament", "Private"), _("Unlisted, with tables closed to outsiders.")),
    field(
      _("Starts by itself at"),
      input("startsAt", { type: "datetime-local", min: localTime(new Date().toISOString()) }),
      _("Leave it empty to start it yourself."),
    ),
  );

/** @type {(values: Values, sizes: number[]) => unknown} */
function pointFields(values, sizes) {
  /** @param {number} size */
  const places = (size) =>
    field(
      _("At a table of {count}", { count: size }),
      input(`points${size}`, { value: values[`points${size}`], placeholder: USUAL_POINTS[size] }),
      null,
    );
  return group(
    _("Points, from first place down"),
    TABLE_SIZES.map((size) => sizes.includes(size) && places(size)),
    field(
      _("For a bye"),
      numberBox(values, "byePoints", { min: 0, max: 1000, step: "any" }),
      _("Leave it empty for the points of a win."),
    ),
  );
}

/**
 * @param {Values} values
 * @param {any[]} games Those that can be chosen.
 */
export function settingFields(values, games) {
  const game = games.find(({ id }) => id === values.game);
  const sizes = TABLE_SIZES.filter((size) => game.minSeats <= size && size <= game.maxSeats);
  const size = sizes.includes(Number(values.tableSize)) ? Number(values.tableSize) : Math.max(...sizes);
  const seats = choice(
    "tableSize",
    sizes.map((each) => [each, each]),
    String(size),
  );
  return [
    group(
      _("Tournament"),
      field(_("Name"), input("name", { required: true, dir: "auto" }), null),
      field(
        _("Game"),
        choice(
          "game",
          games.map(({ id, name }) => [id, name]),
          values.game,
        ),
        null,
      ),
      field(_("Format"), choice("format", FORMATS, values.format), FORMATS.find(([id]) => id === values.format)?.[2]),
      field(_("Seats at a table"), seats, size > 2 && _("An uneven field gets a few smaller tables.")),
      formatFields(values, sizes, size),
    ),
    clockFields(),
    !values.clock && warning(_("With no clock, one missing player holds up the whole round until you settle it.")),
    playerFields(values),
    runningFields(values),
    h(
      "details",
      {},
      h("summary", {}, _("Points and the game’s options")),
      pointFields(
        values,
        sizes.filter((each) => each <= size),
      ),
      optionFields(game),
    ),
  ];
}
