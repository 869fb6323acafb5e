// A knockout's rounds side by side, with a line wherever a player went on.

import { h, svg } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { button, panel, quiet } from "../ui/controls.js";
import { entrantsOf, roundName, seatedRounds } from "./labels.js";
import { byeCard, tableCard } from "./table-card.js";

/** @import {Looking} from "./browsing.js" */
/** @import {Entrants, Round, Table, Tournament} from "./types.js" */

/** @typedef {{playerIds: string[], table?: Table}} Slot A table or a bye. In a round to come it has no players. */
/**
 * @typedef {object} Stage One round of a knockout, seated or to come.
 * @property {number} number
 * @property {boolean} final
 * @property {number} tables
 * @property {number} byes
 * @property {Round} [round] Once it is seated.
 */

/** A round with more tables and byes than this is left to the pairings. */
const MOST_SLOTS = 64;
const USUAL_SLOTS = 16;

/** @param {Stage} stage */
export const countSlots = ({ tables, byes }) => tables + byes;

/** @type {(tournament: Tournament) => Stage[]} */
export function stagesOf(tournament) {
  const seated = seatedRounds(tournament).map((round) => {
    const { number, final, tables, byes } = round;
    return { number, final, tables: tables.length, byes: byes.length, round };
  });
  return [...seated, ...tournament.roundsToCome];
}

/** @type {(stage: Stage) => Slot[]} */
function slotsOf(stage) {
  if (!stage.round) return Array.from({ length: countSlots(stage) }, () => ({ playerIds: [] }));
  const { tables, byes } = stage.round;
  return [
    ...byes.map((id) => ({ playerIds: [id] })),
    ...tables.map((table) => ({ playerIds: table.playerIds, table })),
  ];
}

/**
 * The places in the next column that a slot's players went on to.
 * @type {(slot: Slot, next: Slot[]) => number[]}
 */
const destinations = ({ playerIds }, next) =>
  next.flatMap((later, place) => (later.playerIds.some((id) => playerIds.includes(id)) ? [place] : []));

/**
 * Each round is seated afresh, so the columns are ordered from the last one back, to keep the lines short.
 * @param {Stage[]} stages
 */
function columnsOf(stages) {
  const columns = stages.map(slotsOf);
  for (let index = columns.length - 2; index >= 0; index--) {
    const next = columns[index + 1];
    /** @param {Slot} slot */
    const level = (slot) => {
      const places = destinations(slot, next);
      return places.length ? places.reduce((sum, place) => sum + place) / places.length : next.length;
    };
    columns[index].sort((one, other) => level(one) - level(other));
  }
  return columns;
}

/**
 * In per cent of the column's height. Its slots are equally tall, so nothing needs measuring.
 * @type {(place: number, slots: Slot[]) => number}
 */
const middleOf = (place, slots) => (100 * (place + 0.5)) / slots.length;

/** @type {(slots: Slot[], next: Slot[]) => unknown[]} */
const knownPaths = (slots, next) =>
  slots.flatMap((slot, place) =>
    destinations(slot, next).map((destination) => {
      const [from, to] = [middleOf(place, slots), middleOf(destination, next)];
      return svg("path", { d: `M0 ${from} C5 ${from} 5 ${to} 10 ${to}` });
    }),
  );

/**
 * Until a round is drawn, anyone may come to any of its tables. So one line joins them all.
 * @param {Slot[]} slots
 * @param {Slot[]} next
 */
function openPath(slots, next) {
  const strokes = [
    ...slots.map((_slot, place) => `M0 ${middleOf(place, slots)} H5`),
    `M5 ${middleOf(0, slots)} V${middleOf(slots.length - 1, slots)}`,
    ...next.map((_slot, place) => `M5 ${middleOf(place, next)} H10`),
  ];
  return svg("path", { class: "is-to-come", d: strokes.join(" ") });
}

/**
 * @param {Slot[]} slots
 * @param {Slot[]} next
 */
function lines(slots, next) {
  const paths = next[0].playerIds.length ? knownPaths(slots, next) : openPath(slots, next);
  const drawing = svg("svg", { viewBox: "0 0 10 100", preserveAspectRatio: "none", "aria-hidden": "true" }, paths);
  return h("div", { class: "bracket-lines" }, drawing);
}

/**
 * @param {Stage} stage
 * @param {Slot[]} slots
 * @param {Entrants} entrants
 * @param {boolean} linked
 */
function column(stage, slots, entrants, linked) {
  /** @type {(slot: Slot, place: number) => unknown} */
  function card({ table, playerIds }, place) {
    if (table) return tableCard(table, entrants, { linked });
    if (playerIds.length) return byeCard(playerIds[0], entrants);
    return h("p", { class: "table-card is-to-come" }, place < stage.tables ? _("To be drawn") : _("Bye"));
  }
  return h(
    "div",
    {
      class: stage.round ? "bracket-round" : "bracket-round is-to-come",
      role: "group",
      "aria-label": roundName(stage),
    },
    h("h3", {}, roundName(stage)),
    h(
      "div",
      { class: "bracket-slots" },
      slots.map((slot, place) => h("div", {}, card(slot, place))),
    ),
  );
}

/**
 * @param {Stage[]} stages
 * @param {Entrants} entrants
 * @param {boolean} linked Whether each table leads to its match.
 */
export function bracketTree(stages, entrants, linked) {
  const columns = columnsOf(stages);
  const parts = stages.map((stage, index) => [
    index > 0 && lines(columns[index - 1], columns[index]),
    column(stage, columns[index], entrants, linked),
  ]);
  // The key takes a new choice of rounds back to its left edge.
  return h("div", { class: "bracket", "data-key": stages[0].number }, parts);
}

/** @param {Stage} stage */
function sizeOf({ tables, byes }) {
  const counts = [
    ngettext("{count} table", "{count} tables", tables),
    byes > 0 && ngettext("{count} bye", "{count} byes", byes),
  ];
  return counts.filter(Boolean).join(", ");
}

/**
 * A line for each round, where there is no room for its tables.
 * @param {Stage[]} stages
 */
export function bracketOutline(stages) {
  const items = stages.map((stage) =>
    h(
      "li",
      { class: `is-${stage.round?.status.toLowerCase() ?? "to-come"}` },
      h("b", {}, roundName(stage)),
      " ",
      h("span", {}, sizeOf(stage)),
    ),
  );
  return h("ol", { class: "bracket-outline" }, items);
}

/**
 * A phone has room for two rounds, so it starts at the latest. A wider screen starts as early as stays readable.
 * @param {Stage[]} stages
 * @param {boolean} narrow
 */
function usualStart(stages, narrow) {
  const latest = stages.findLast(({ round }) => round) ?? stages[0];
  const first = narrow ? stages.at(-2) : stages.find((stage) => countSlots(stage) <= USUAL_SLOTS);
  return Math.min(latest.number, first?.number ?? latest.number);
}

/**
 * @param {Tournament} tournament
 * @param {Looking} looking
 * @param {boolean} narrow
 */
export function bracket(tournament, looking, narrow) {
  const stages = stagesOf(tournament);
  if (!stages.length) return panel(_("Bracket"), quiet(_("There are too few players for a bracket.")));
  if (!stages[0].round) {
    return panel(
      _("Bracket"),
      quiet(_("These are the rounds that the players so far would need.")),
      bracketOutline(stages),
    );
  }
  const drawable = stages.filter((stage) => countSlots(stage) <= MOST_SLOTS);
  if (!drawable[0]?.round) {
    return panel(
      _("Bracket"),
      quiet(_("The early rounds are too large to draw. The pairings list them.")),
      bracketOutline(stages),
    );
  }
  const from = looking.bracketFrom ?? usualStart(drawable, narrow);
  const starts = drawable.map((stage) =>
    button(roundName(stage), () => looking.change({ bracketFrom: stage.number }), {
      "aria-pressed": String(stage.number === from),
    }),
  );
  const shown = drawable.filter(({ number }) => number >= from);
  return panel(
    _("Bracket"),
    h("div", { class: "row round-picker", role: "group", "aria-label": _("Show from") }, starts),
    bracketTree(shown.length ? shown : drawable, entrantsOf(tournament), true),
    quiet(
      _("An arrow marks who goes on. Each round is drawn when the one before it ends, and keeps the top seeds apart."),
    ),
  );
}
