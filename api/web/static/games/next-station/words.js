// What the drawing calls things, and how it explains them. The server words objectives, powers and the turn.

import { _, locale, ngettext, pgettext } from "../../core/language.js";

/** @import {Line, Move, Seat, Station, View} from "./types.js" */

/** @type {(points: number) => string} */
export const figure = (points) => points.toLocaleString(locale).replace("-", "−");

/** @type {(points: number) => string} */
export const signed = (points) => (points >= 0 ? "+" : "") + figure(points);

/** @type {Record<string, string>} */
const LINES = {
  blue: pgettext("metro", "Blue line"),
  brown: pgettext("metro", "Brown line"),
  green: pgettext("metro", "Green line"),
  pink: pgettext("metro", "Pink line"),
  purple: pgettext("metro", "Purple line"),
};

/** @type {Record<string, string>} */
const FACES = {
  circle: pgettext("metro", "Circle"),
  triangle: pgettext("metro", "Triangle"),
  square: pgettext("metro", "Square"),
  pentagon: pgettext("metro", "Pentagon"),
  joker: pgettext("metro", "Joker"),
  switch: pgettext("metro", "Switch"),
  any: pgettext("metro", "Matches every card"),
};

/** @type {Record<string, string>} */
const SCORES = {
  interchanges: _("An interchange is a station on several lines. The more lines meet there, the more it scores."),
  stamps: _("An interchange earns its district’s stamp, once: 5 points on an edge of the map, and 10 in a corner."),
  "loop-penalty": _("Each station of the green loop costs 3 points until one of your lines serves it."),
  "tourist-sites": _("Each line visits the tourist sites that it serves. 1 to 10 visits score 1, 2, 4, 6, 8, 11, 14, 17, 21 and 25 points."),
  objectives: _("Each objective gives 10 points to everyone who meets it."),
  "tie-break": _("The best single line breaks a tie."),
};

/** @type {(pencil: string) => string} */
export const lineName = (pencil) => LINES[pencil] ?? pencil;

/** @type {(face: string) => string} */
export const faceName = (face) => FACES[face] ?? face;

/** @type {(key: string) => string} */
export function scoreHelp(key) {
  if (!key.endsWith("-line")) return SCORES[key] ?? "";
  return _("A line scores the number of districts that it serves, times its most stations in one district. In London, each river crossing adds 2.");
}

/** @type {(city: string) => string} */
export const interchangeScale = (city) =>
  (city === "tokyo"
    ? _("Three, four or five lines at one station score 5, 15 or 30 points. The green loop counts as a line.")
    : _("Two, three or four lines at one station score 2, 5 or 9 points."));

/** @type {(line: Line) => string} */
export function lineHelp({ districts, busiest, riverCrossings }) {
  const route = _("Districts served: {districts}. Most stations in one district: {busiest}. The line scores one times the other.", { districts, busiest });
  return riverCrossings ? `${route}\n${_("River crossings, at 2 points each: {crossings}.", { crossings: riverCrossings })}` : route;
}

/**
 * Why the seat's score is below zero, if it is.
 * @type {(view: View, seat: number) => string | null}
 */
export function scoreNote(view, seat) {
  const { score, penalties } = view.seats[seat];
  if (score >= 0 || !penalties.length) return null;
  return ngettext(
    "Why {score}? {count} station of the green loop costs {cost} points until you reach it.",
    "Why {score}? {count} stations of the green loop cost {cost} points each until you reach them.",
    penalties.length, { score: figure(score), cost: -penalties[0].points });
}

/** @type {(id: string) => string} */
export function cardName(id) {
  const [kind, face] = id.split("-");
  return kind === "metro" ? _("Metro card: {face}", { face: faceName(face) }) : _("Street card: {face}", { face: faceName(face) });
}

/** @type {(id: string, city: string) => string} */
export function cardHelp(id, city) {
  const [kind, face] = id.split("-");
  const isTokyo = city === "tokyo";
  const said = [cardName(id)];
  if (face === "switch") {
    said.push(_("It comes with the next card, and lets the tunnel leave from any station of your line."));
    if (!isTokyo) said.push(_("It does nothing on the first two turns of a round."));
  } else if (face === "joker") {
    said.push(_("Draw to a station with any symbol."));
    if (isTokyo) said.push(_("You may also lay a double track beside a tunnel of another colour."));
  } else {
    said.push(_("Draw to a station with this symbol."));
  }
  if (kind === "metro") said.push(_("The fifth metro card is the round’s last turn."));
  return said.join("\n");
}

/** @type {(points: number, isEarned: boolean) => string} */
export const stampHelp = (points, isEarned) =>
  (isEarned
    ? _("This district’s stamp is earned: {points} points.", { points })
    : _("An interchange in this district earns a stamp of {points} points.", { points }));

/** @type {(station: Station, drawn: Pick<Seat, "interchanges" | "penalties">, isDoubled: boolean) => string[]} */
export function stationFacts({ key, symbol, departure, tourist }, { interchanges, penalties }, isDoubled) {
  const interchange = interchanges.find(({ station }) => station === key);
  const penalty = penalties.find(({ station }) => station === key);
  return [
    `${key} · ${faceName(symbol)}`,
    departure && _("Departure station: {line}.", { line: lineName(departure) }),
    tourist && _("A tourist site. Each line that serves it counts as a visit."),
    penalty && _("On the green loop. It costs {cost} points until one of your lines serves it.", { cost: -penalty.points }),
    interchange && ngettext("An interchange of {lines} lines: {count} point.", "An interchange of {lines} lines: {count} points.", interchange.points, { lines: interchange.size }),
    isDoubled && _("It counts twice in its district."),
  ].flatMap((fact) => fact || []);
}

/**
 * What to ask before a move that the server calls a waste of the power.
 * @type {(move: Move, power: string) => string | undefined}
 */
export function wasteWarning({ details: { wastedPower: waste, doubled } }, power) {
  if (waste === "needless") return _("This tunnel needs no power, and “{power}” works only once.", { power });
  if (waste === "no-points") return _("Counting {station} twice adds no point now, and works only once.", { station: doubled });
  if (waste === "lapses") return _("The round ends now, and your unused “{power}” will be lost.", { power });
  return undefined;
}
