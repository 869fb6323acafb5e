// Who sits where in each round, and how each table ended.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, panel, quiet, select } from "../ui/controls.js";
import { nameFilter, nobodyFound, onePage } from "./browsing.js";
import { countTablesOver, entrant, entrantsOf, isMe, roundName, seatedRounds } from "./labels.js";
import { byeCard, tableCard } from "./table-card.js";

/** @import {Looking} from "./browsing.js" */
/** @import {Round, Tournament} from "./types.js" */

const CARDS_ON_A_PAGE = 26;
const MOST_ROUND_BUTTONS = 8;

/** @type {(tournament: Tournament, round: Round) => boolean} */
export const comparesTables = ({ duplicate }, { tables }) => duplicate && tables.length > 1;

/** @param {Round} round */
export function progressOf(round) {
  if (round.status === "OPEN") return _("The organiser has yet to start this round.");
  if (round.status === "ABORTED") return _("This round was called off.");
  if (round.status === "FINISHED") return _("This round is over.");
  return _("Tables finished: {over} of {count}", { over: countTablesOver(round), count: round.tables.length });
}

/**
 * @param {Round[]} rounds
 * @param {Round} shown
 * @param {Looking} looking
 */
function roundPicker(rounds, shown, looking) {
  // The latest round is followed, so that the page moves on with the tournament.
  /** @param {number} number */
  const pick = (number) => looking.change({ round: number === rounds.length ? null : number, pairingsPage: 0 });
  if (rounds.length > MOST_ROUND_BUTTONS) {
    const choices = rounds.map((round) => [round.number, roundName(round)]);
    /** @param {{target: HTMLSelectElement}} change */
    const onchange = ({ target }) => pick(Number(target.value));
    return select("round", choices, shown.number, { "aria-label": _("Round"), "data-key": rounds.length, onchange });
  }
  const buttons = rounds.map((round) =>
    button(roundName(round), () => pick(round.number), { "aria-pressed": String(round === shown) }),
  );
  return h("div", { class: "row round-picker" }, buttons);
}

/**
 * The visitor's own table comes first. Null until a round is seated.
 * @param {Tournament} tournament
 * @param {Looking} looking
 */
export function pairings(tournament, looking) {
  const rounds = seatedRounds(tournament);
  const round = rounds.find(({ number }) => number === looking.round) ?? rounds.at(-1);
  if (!round) return null;
  const entrants = entrantsOf(tournament);
  const isWanted = nameFilter(looking.search);
  const options = { linked: true, withPoints: comparesTables(tournament, round) };
  const cards = [
    ...round.tables.map((table) => ({ playerIds: table.playerIds, draw: () => tableCard(table, entrants, options) })),
    ...round.byes.map((id) => ({ playerIds: [id], draw: () => byeCard(id, entrants) })),
  ];
  const found = cards.filter(({ playerIds }) => playerIds.some((id) => isWanted(entrant(entrants, id).player.name)));
  found.sort((one, other) => Number(other.playerIds.some(isMe)) - Number(one.playerIds.some(isMe)));
  const { shown, buttons } = onePage(found, {
    size: CARDS_ON_A_PAGE,
    page: looking.pairingsPage,
    turnTo: (pairingsPage) => looking.change({ pairingsPage }),
  });
  return panel(
    _("Pairings"),
    roundPicker(rounds, round, looking),
    quiet(progressOf(round)),
    options.withPoints &&
      quiet(_("The points after each score come from comparing each seat with the same seat at the other tables.")),
    buttons,
    shown.length
      ? h(
          "div",
          { class: "table-cards" },
          shown.map((card) => card.draw()),
        )
      : nobodyFound(),
  );
}
