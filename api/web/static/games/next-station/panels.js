// What lies beside the sheet: the turn, the power, the objectives and the score.

import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { explained } from "../../ui/explain.js";
import { cardsUp, metroCount } from "./cards.js";
import { icon, swatch } from "./symbols.js";
import { faceName, figure, interchangeScale, lineHelp, lineName, scoreHelp, scoreNote } from "./words.js";

/** @import {Seat, View} from "./types.js" */

/** @type {(kind: string, title: string, content: unknown) => unknown} */
export const box = (kind, title, content) => h("section", { class: `metro-box for-${kind}`, "aria-label": title }, content);

/**
 * The power of this round for the seat: its pencil's, or the special station's.
 * @param {View} view
 * @param {Seat} seat
 * @returns {{power: string, name: string, description: string, symbol?: string} | undefined}
 */
export const powerOf = (view, seat) =>
  view.pencilPowers.find(({ pencil }) => pencil === seat.lines.at(-1)?.pencil) ?? view.specialStations.find(({ round }) => round === view.round);

/**
 * The round's power. With `toggle` it is the button that uses it.
 * @type {(view: View, seat: Seat, use: {toggle?: (() => void) | null, isOn: boolean}) => unknown}
 */
function powerTile(view, seat, { toggle, isOn }) {
  const held = powerOf(view, seat);
  if (!held) return null;
  const { power, name, description, symbol } = held;
  const isSpent = !symbol && !isOn && seat.lines.at(-1)?.powerUsed;
  const help = explained(symbol ? `${faceName(symbol)} · ${name}\n${description}` : `${name}\n${description}`);
  const idle = isSpent ? pgettext("metro power", "Used") : pgettext("metro power", "Power");
  const content = [
    h("span", {}, symbol && [icon(symbol), "→"], icon(power)),
    h("b", {}, name),
    h("small", {}, toggle ? pgettext("metro power", "Use") : idle),
  ];
  return toggle
    ? button(content, toggle, { class: "metro-power", "data-offer": "power", "aria-pressed": String(isOn), ...help })
    : h("div", { class: classes("metro-power", isSpent && "spent"), tabindex: 0, ...help }, content);
}

/**
 * The one thing that is most worth knowing now.
 * @type {(view: View, seat: Seat, isPowerOn: boolean) => {text: string, kind?: string}}
 */
function notice(view, seat, isPowerOn) {
  const { turn, round, soloRank } = view;
  const isLastRound = round === seat.pencils.length;
  if (!turn) return { text: soloRank ? _("Solo rank: {rank} of 6.", { rank: soloRank }) : "" };
  if (isPowerOn) return { text: powerOf(view, seat)?.description ?? "" };
  if (turn.endsRound) return { text: isLastRound ? _("Last turn of the game!") : _("Last turn of the round!"), kind: "last" };
  if (isLastRound && turn.number === 1) return { text: _("The last round begins."), kind: "last" };
  if (turn.mayBranch) return { text: _("A switch: you may draw from any station of your line.") };
  const why = scoreNote(view, seat.index);
  return why && !turn.specialPower ? { text: why, kind: "why" } : { text: turn.prompt };
}

/** @type {(view: View, seat: Seat, use: {toggle?: (() => void) | null, isOn: boolean}) => unknown} */
export function turnPanel(view, seat, use) {
  const { round } = view;
  const rounds = seat.pencils.length;
  const line = seat.lines.at(-1);
  const { text, kind } = notice(view, seat, use.isOn);
  return h("section", { class: "metro-turn", "aria-label": _("This turn") },
    cardsUp(view),
    h("div", { class: "metro-round" },
      line && h("b", { "data-at": "pencil" }, swatch(line.pencil), lineName(line.pencil)),
      line && h("span", { class: classes(round === rounds && "last") }, round === rounds ? _("Last round") : _("Round {round} of {rounds}", { round, rounds })),
      metroCount(view)),
    powerTile(view, seat, use),
    h("p", { class: classes("metro-notice", kind), "aria-live": "polite" }, text));
}

/** @type {(view: View, seat: Seat) => unknown} */
export const objectives = (view, seat) =>
  view.objectives.length > 0 && h("ul", { class: "metro-objectives" }, view.objectives.map(({ key, name, description }) => {
    const isMet = seat.objectivesMet.includes(key);
    const help = [name, description, isMet ? _("This objective is met.") : scoreHelp("objectives")].join("\n");
    return h("li", { class: classes(isMet && "met"), tabindex: 0, "data-at": `objective-${seat.index}-${key}`, ...explained(help) },
      icon(isMet ? "tick" : "flag"), h("b", {}, name), h("small", {}, description));
  }));

/** @type {(view: View, seat: Seat) => unknown} */
export function score(view, seat) {
  /** @type {(cells: [unknown, unknown, number | undefined], help: string, kind?: string | false) => unknown} */
  const row = ([name, working, points], help, kind) =>
    h("tr", { class: kind, tabindex: 0, ...explained(help) },
      h("th", { scope: "row" }, name), h("td", {}, working), h("td", {}, points === undefined ? "–" : figure(points)));

  /** @type {(pencil: string, index: number) => unknown} */
  function lineRow(pencil, index) {
    const line = seat.lines.at(index);
    const power = view.pencilPowers.find((each) => each.pencil === pencil);
    const help = [line ? lineHelp(line) : _("This line is drawn in round {round}.", { round: index + 1 }), power && `${power.name} · ${power.description}`];
    const river = line ? line.score - line.districts * line.busiest : 0;
    const working = line && `${line.districts} × ${line.busiest}${river ? ` + ${river}` : ""}`;
    return row([[swatch(pencil), lineName(pencil)], working, line?.score], help.filter(Boolean).join("\n"), view.turn !== null && index + 1 === view.round && "mine");
  }

  /** @type {(line: Seat["breakdown"][number]) => unknown} */
  function bonusRow({ key, name, points }) {
    const { penalties, touristVisits } = seat;
    /** @type {Record<string, unknown>} */
    const workings = {
      "loop-penalty": penalties.length > 0 && `${penalties.length} × ${figure(penalties[0].points)}`,
      "tourist-sites": touristVisits > 0 && `☼ ${touristVisits}`,
    };
    const help = scoreHelp(key ?? "") + (key === "interchanges" ? `\n${interchangeScale(view.sheet.city)}` : "");
    return row([name, workings[key ?? ""], points], help);
  }

  return h("table", { class: "metro-score" }, h("tbody", {},
    seat.pencils.map(lineRow),
    seat.breakdown.filter(({ key }) => !key?.endsWith("-line")).map(bonusRow),
    row([_("Total"), "", seat.score], scoreNote(view, seat.index) ?? _("The score if the game ended now."), "total")));
}
