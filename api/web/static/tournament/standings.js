// Where everyone stands, with each round's points. Before any round it is the list of those who have entered.

import { h } from "../core/dom.js";
import { button, panel, quiet, row, table, tag } from "../ui/controls.js";
import { figure } from "../ui/words.js";
import { nameFilter, nobodyFound, onePage } from "./browsing.js";
import { isMe, nameOf, statusTag } from "./labels.js";
import { showPlayerCard } from "./player-card.js";
import { legend, roundMark } from "./round-marks.js";
import { standingsNote, scoringRules } from "./scoring-rules.js";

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
  return ({ player }) => present.has(player.id) && tag("Checked in", "present");
}

/**
 * @param {Standing} standing
 * @param {Tournament} tournament
 */
const playerCell = (standing, tournament) => [
  button(nameOf(standing), () => showPlayerCard(standing, tournament), { class: "name-button" }),
  isMe(standing.player.id) && tag("You"),
  statusTag(standing, tournament),
];

/** @param {Standing} standing */
const rowAttributes = ({ player }) => ({ class: isMe(player.id) && "mine" });

/**
 * @param {Standing[]} shown
 * @param {Tournament} tournament
 */
function entryTable(shown, tournament) {
  const checkInTag = checkInTags(tournament);
  const rows = shown.map((each) => row([[playerCell(each, tournament), checkInTag(each)]], rowAttributes(each)));
  return table(["Player"], rows);
}

/**
 * @param {Standing[]} shown
 * @param {Tournament} tournament
 */
function resultTable(shown, tournament) {
  /** @param {unknown[]} marks */
  const inLine = (marks) => h("div", { class: "round-marks" }, marks);
  const roundHeadings = tournament.rounds.map(({ number, final }) =>
    h("span", { class: "round-mark" }, final ? "Final" : `R${number}`),
  );
  const headings = [
    "Place",
    "Player",
    "Points",
    inLine(roundHeadings),
    h("abbr", { title: "Score share, the first tie-break" }, "Share"),
    h("abbr", { title: "Opponents’ strength, the second tie-break" }, "Opp."),
  ];
  /** @param {Standing} standing */
  const cells = (standing) => [
    placeText(standing),
    playerCell(standing, tournament),
    h("b", {}, figure(standing.points)),
    inLine(standing.rounds.map((record) => roundMark(record, tournament))),
    standing.ranked && standing.scoreShare.toFixed(2),
    standing.ranked && standing.opponentStrength.toFixed(2),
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
  if (!tournament.standings.length) return panel("Standings", quiet("Nobody has entered yet."));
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
    "Standings",
    awaitsResults && quiet("Places will show once there are results."),
    standingsNote(tournament),
    buttons,
    rows.length ? drawTable(rows, tournament) : nobodyFound(),
    scoringRules(tournament),
  );
}
