// Where everyone stands, with each round's points. Before any round it is the list of those who have entered.

import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button, panel, quiet, row, table, tag } from "../ui/controls.js";
import { explained } from "../ui/explain.js";
import { figure } from "../ui/words.js";
import { nameFilter, nobodyFound, onePage } from "./browsing.js";
import { decimal, isMe, nameOf, roundName, statusTag } from "./labels.js";
import { showPlayerCard } from "./player-card.js";
import { legend, roundMark } from "./round-marks.js";
import { scoringRules, standingsNote } from "./scoring-rules.js";

/** @import {Looking} from "./browsing.js" */
/** @import {Standing, Tournament} from "./types.js" */

const ROWS_ON_A_PAGE = 50;

/**
 * A dash where a place would mean nothing.
 * @param {Standing} standing
 */
export const placeText = ({ ranked, rank, status }) => (ranked && status !== "DISQUALIFIED" ? rank : "–");

/**
 * Gives a function that says whether an entrant has checked in, while that matters.
 * @param {Tournament} tournament
 * @returns {(standing: Standing) => unknown}
 */
export function checkInTags({ checkIn, checkedIn, status }) {
  const present = new Set(checkIn && status === "OPEN" ? checkedIn : []);
  return ({ player }) => present.has(player.id) && tag(_("Checked in"), "present");
}

/**
 * @param {Standing} standing
 * @param {Tournament} tournament
 */
const playerCell = (standing, tournament) => [
  button(nameOf(standing), () => showPlayerCard(standing, tournament), { class: "name-button" }),
  isMe(standing.player.id) && tag(_("You")),
  statusTag(standing, tournament),
];

/** @type {(short: string, meaning: string) => unknown} */
const abbreviation = (short, meaning) => h("abbr", { tabindex: 0, ...explained(meaning) }, short);

/** @param {Standing} standing */
const rowAttributes = ({ player }) => ({ class: isMe(player.id) && "mine" });

/**
 * @param {Standing[]} shown
 * @param {Tournament} tournament
 */
function entryTable(shown, tournament) {
  const checkInTag = checkInTags(tournament);
  const rows = shown.map((each) => row([[playerCell(each, tournament), checkInTag(each)]], rowAttributes(each)));
  return table([_("Player")], rows);
}

/**
 * @param {Standing[]} shown
 * @param {Tournament} tournament
 */
function resultTable(shown, tournament) {
  /** @param {unknown[]} marks */
  const inLine = (marks) => h("div", { class: "round-marks" }, marks);
  const roundHeadings = tournament.rounds.map(({ number, final }) =>
    h(
      "span",
      { class: "round-mark", ...explained(roundName({ number, final })) },
      final ? pgettext("a round, in five letters", "Final") : _("R{round}", { round: number }),
    ),
  );
  const headings = [
    pgettext("a rank, in five letters", "Place"),
    _("Player"),
    _("Points"),
    inLine(roundHeadings),
    abbreviation(pgettext("score share, in five letters", "Share"), _("Score share, the first tie-break")),
    abbreviation(_("Opp."), _("Opponents’ strength, the second tie-break")),
  ];
  /** @param {Standing} standing */
  const cells = (standing) => [
    placeText(standing),
    playerCell(standing, tournament),
    h("b", {}, figure(standing.points)),
    inLine(standing.rounds.map((record) => roundMark(record, tournament))),
    standing.ranked && decimal(standing.scoreShare),
    standing.ranked && decimal(standing.opponentStrength),
  ];
  return [
    h(
      "div",
      { class: "standings-table" },
      table(
        headings,
        shown.map((each) => row(cells(each), rowAttributes(each))),
      ),
    ),
    legend(
      shown.flatMap(({ rounds }) => rounds),
      tournament,
    ),
  ];
}

/**
 * The visitor's own row is on every page.
 * @param {Tournament} tournament
 * @param {Looking} looking
 */
export function standings(tournament, looking) {
  if (!tournament.standings.length) return panel(_("Standings"), quiet(_("Nobody has entered yet.")));
  const isWanted = nameFilter(looking.search);
  const found = tournament.standings.filter(({ player }) => isWanted(player.name));
  const { shown, buttons } = onePage(found, {
    size: ROWS_ON_A_PAGE,
    page: looking.standingsPage,
    turnTo: (standingsPage) => looking.change({ standingsPage }),
  });
  const onPage = new Set(shown);
  const rows = found.filter((standing) => onPage.has(standing) || isMe(standing.player.id));
  const drawTable = tournament.rounds.length ? resultTable : entryTable;
  const awaitsResults = tournament.status !== "ABORTED" && !tournament.standings.some(({ ranked }) => ranked);
  return panel(
    _("Standings"),
    awaitsResults && quiet(_("Places will show once there are results.")),
    standingsNote(tournament),
    buttons,
    rows.length ? drawTable(rows, tournament) : nobodyFound(),
    scoringRules(tournament),
  );
}
