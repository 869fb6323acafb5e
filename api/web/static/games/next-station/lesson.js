// How to play Next Station, and the hints of a first game.

import { h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { card } from "./cards.js";
import { powerOf } from "./panels.js";
import { picture } from "./pictures.js";
import { icon } from "./symbols.js";
import { interchangeScale, scoreHelp } from "./words.js";

/** @import {Scene} from "./types.js" */

/** @type {(gameId: string) => string} */
const cityOf = (gameId) => (gameId.endsWith("london") ? "london" : "tokyo");

/** @type {(gameId: string) => string} */
export const blurb = (gameId) =>
  (cityOf(gameId) === "tokyo"
    ? _("Turn a card and draw a tunnel, everyone at once. Weave four metro lines around Tokyo’s green loop, and make them meet.")
    : _("Turn a card and draw a tunnel, everyone at once. Run four metro lines across London, over the river and past its sights."));

/** @type {(title: string, figure: unknown, ...paragraphs: unknown[]) => unknown} */
const section = (title, figure, ...paragraphs) =>
  h("section", {}, h("h3", {}, title), figure, paragraphs.filter(Boolean).map((text) => h("p", {}, text)));

/** @type {(caption: string, parts: Parameters<typeof picture>[1], lead?: unknown) => unknown} */
const figure = (caption, parts, lead) => h("figure", {}, lead, picture(caption, parts), h("figcaption", {}, caption));

/** @type {(city: string, ...ids: string[]) => unknown} */
const cards = (city, ...ids) => h("div", { class: "metro-hand" }, ids.map((id) => card(id, city)));

/** @type {(city: string) => unknown} */
const drawing = (city) =>
  section(_("Turn a card, draw a tunnel"),
    figure(_("The card shows a square. Either end of the line may go on to one."),
      { rows: ["s.t..s", "..o.p.", "t.s..o"], lines: { blue: "C2-C1 C2-E2" }, ends: ["C1", "E2"], possible: "C1-A1 E2-F1" }, cards(city, "street-square")),
    _("You draw four metro lines on your own sheet, one in each round. The highest score wins."),
    _("Everyone answers the same card at once, in secret. Draw one tunnel along a dotted guide, from an end of your line to a new station with the card’s symbol. You may always pass."),
    _("Tunnels never cross, and meet only at stations."));

/** @type {(city: string) => string} */
const jokerRule = (city) =>
  (city === "tokyo"
    ? _("A joker stands for any symbol. It also lets you lay a double track beside a tunnel of another colour, the green loop included.")
    : _("A joker stands for any symbol. The station with a star matches every card."));

/** @type {(city: string) => unknown} */
const deck = (city) =>
  section(_("The cards"),
    h("figure", {}, cards(city, "street-circle", "metro-triangle", "street-joker", "street-switch"),
      h("figcaption", {}, _("A street card, a metro card, a joker and the switch."))),
    _("Each round shuffles six street cards and five dark metro cards. The fifth metro card is the round’s last turn."),
    jokerRule(city),
    city === "tokyo"
      ? _("The switch comes with the next card, and lets you branch from any station of your line.")
      : _("The switch comes with the next card. From a round’s third turn on, it lets you branch from any station of your line."));

const route = () =>
  section(_("What a line scores"),
    figure(_("3 districts × 4 stations in the busiest one = 12 points."), {
      rows: ["o.ts.p", ".sp.o.", "t..o.s"],
      districts: ["001112", "001112", "001112"],
      kinds: ["outer", "centre", "corner"],
      lines: { pink: "B2-C2 C2-C1 C1-D1 D1-E2 E2-F1" },
    }),
    _("Count the districts in which the line has a station. Multiply by its most stations in one district."));

const tokyo = () => [
  section(_("Why you start below zero"),
    figure(_("The line has reached one station of the loop. The other three still cost 3 points each."), {
      rows: ["o.t.s.", ".....o", "s.p.o."],
      lines: { purple: "A1-C1" },
      loop: "C1-E1 E1-E3 E3-C3 C3-C1",
      earned: { penalties: ["E1", "C3", "E3"].map((station) => ({ station, points: -3 })), interchanges: [{ station: "C1", size: 2, points: 0 }] },
    }),
    scoreHelp("loop-penalty"),
    _("With eight such stations, and 1 point for your departure station, you start at −23.")),
  section(_("Interchanges and stamps"),
    figure(_("Three lines meet for 5 points, and earn their district’s stamp of 5."), {
      rows: ["s..t.o", "......", ".o.p.s"],
      districts: ["000000", "111111", "111111"],
      kinds: ["outer"],
      stamps: { 0: 5 },
      lines: { blue: "B3-D1", brown: "D3-D1 D1-F1", pink: "F3-D1 D1-A1" },
      earned: { stamps: ["0"], interchanges: [{ station: "D1", size: 3, points: 5 }] },
    }),
    interchangeScale("tokyo"),
    _("Two lines are enough for a stamp."),
    scoreHelp("stamps")),
];

const london = () => [
  section(_("The river and the sights"),
    figure(_("This line crosses the river twice, and visits one tourist site."),
      { rows: ["o.t..s", "......", "s.P.to"], river: [[-0.5, 1], [5.5, 1]], lines: { green: "A1-C3 C3-C1 C1-F1" } }),
    _("The river. Each tunnel that crosses it scores 2 points."),
    scoreHelp("tourist-sites")),
  section(_("Interchanges"),
    figure(_("Three lines meet for 5 points."), {
      rows: ["s..t.o", "......", ".o.p.s"],
      lines: { blue: "B3-D1", green: "D3-D1 D1-F1", pink: "F3-D1 D1-A1" },
      earned: { interchanges: [{ station: "D1", size: 3, points: 5 }] },
    }),
    interchangeScale("london")),
];

/** @type {(kind: string) => unknown} */
function powers(kind) {
  const isPencils = kind === "PENCILS";
  /** @type {(power: string, text: string) => unknown} */
  const item = (power, text) => h("li", {}, icon(power), text);
  return section(_("Powers"),
    h("figure", {}, h("ul", { class: "metro-powers" },
      item("joker", _("Joker: treat the card as a joker.")),
      item("switch", _("Switch: play as if the switch had come with the card.")),
      isPencils
        ? [item("double-draw", _("Double draw: draw two tunnels to the card’s symbol.")), item("double-station", _("Double station: one station of the line counts twice in its district."))]
        : [item("extension", _("Extension: run straight on to one more station, of any symbol.")), item("double-station", _("Double station: the station that you reach counts twice in its district."))])),
    isPencils
      ? _("Each colour has one power. You may use it once, in that colour’s round.")
      : _("Each round pairs a symbol with a power. Every card with that symbol offers the power."),
    _("Press the power beside the card, and then pick your station."));
}

/** @type {(gameId: string, options?: {objectives?: boolean, powers?: string} | null) => unknown} */
export function howToPlay(gameId, options) {
  const city = cityOf(gameId);
  return h("div", { class: "lesson" },
    drawing(city),
    deck(city),
    route(),
    city === "tokyo" ? tokyo() : london(),
    options?.powers && options.powers !== "NONE" && powers(options.powers),
    section(_("The end"), null,
      options?.objectives && _("This match has two objectives, shown with the score. Each gives 10 points to everyone who meets it."),
      _("After four rounds, the highest total wins."),
      scoreHelp("tie-break")));
}

/**
 * The first hint that fits and is new. The basics come one to a turn, and the others wait for their card or situation.
 * @type {(scene: Scene) => {key: string, text: string} | null}
 */
export function hint({ view, seat, moves, seenHints }) {
  const { turn, round, sheet } = view;
  if (seat === null || !turn || !moves.length) return null;
  const isTokyo = sheet.city === "tokyo";
  const canDraw = moves.some(({ details }) => details.tunnels.length && !details.power);
  const hasPower = moves.some(({ details }) => details.power);
  const power = powerOf(view, view.seats[seat])?.name;
  /** @type {(inRound: number, number: number) => boolean} */
  const isFrom = (inRound, number) => round > inRound || (round === inRound && turn.number >= number);
  /** @type {[string, unknown, string][]} */
  const hints = [
    ["stuck", !canDraw, _("No tunnel to this symbol is open from your line. Passing costs nothing.")],
    ["draw", canDraw && round === 1 && !view.seats[seat].lines[0].tunnels.length, _("Your line starts at the station of its colour. Pick a station with a yellow ring to draw your first tunnel.")],
    ["switch", turn.mayBranch, _("A switch: you may draw from any station of your line.")],
    [`joker-${sheet.city}`, !turn.symbol, jokerRule(sheet.city)],
    ["loop", isFrom(1, 2) && view.seats[seat].penalties.length, _("Stations marked −3 cost points until you reach them. That is why everyone starts below zero.")],
    ["river", isFrom(1, 2) && !isTokyo, _("Crossing the river scores 2 points, and the stations in a sun are tourist sites.")],
    ["route", isFrom(1, 3), _("A line scores its districts times its most stations in one district. So reach many districts, and fill one.")],
    ["deck", isFrom(1, 4), _("The fifth dark metro card ends the round. The marks beside the card count them.")],
    ["meet", round > 1 && turn.number === 1, _("A new round, a new colour. It cannot cross your first line, but lines that meet at stations earn points.")],
    ["stamps", isTokyo && isFrom(2, 2), _("Make two lines meet in a district at the edge, and you earn its stamp.")],
    ["objectives", view.objectives.length && isFrom(2, 3), _("This match has two objectives, shown with the score. Each gives 10 points to everyone who meets it.")],
    ["power", hasPower, _("You may use “{power}” now: press it beside the card.", { power })],
  ];
  const fitting = hints.filter(([, fits]) => fits).map(([name, , text]) => ({ key: `next-station-${name}`, text }));
  return fitting.find(({ key }) => !seenHints?.has(key)) ?? null;
}
