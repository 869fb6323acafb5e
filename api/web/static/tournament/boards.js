// Pairings and standings.

import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { button, panel, quiet, row, table, tag } from "../ui/controls.js";
import { figure, isolated, listed, words } from "../ui/words.js";

const MOST_ROWS = 300;
const TABLE_STATUS = { OPEN: "Not started", ACTIVE: "Playing", FINISHED: "Finished", ABORTED: "Called off" };

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
const isFound = (player, search) => folded(player.name).includes(folded(search));

const capped = (headings, items, toRow) => [
  table(headings, items.slice(0, MOST_ROWS).map(toRow)),
  items.length > MOST_ROWS && quiet(`The first ${MOST_ROWS} of ${items.length}. Search by name for the rest.`),
];

export function pairings(tournament, looking, look) {
  const rounds = [...tournament.rounds, tournament.nextRound].filter(Boolean);
  if (!rounds.length) return panel("Pairings", quiet("Tables are drawn when the tournament starts."));
  const round = rounds.find(({ number }) => number === looking.round) ?? rounds.at(-1);
  const entrants = new Map(tournament.standings.map((standing) => [standing.player.id, standing]));

  function seated(id) {
    const { player, rounds: played } = entrants.get(id);
    const score = played.find((record) => record.round === round.number)?.score ?? null;
    return h("span", { class: "seated" }, h("bdi", {}, player.name), score !== null && h("b", {}, score));
  }
  function tableRow({ number, matchId, playerIds, status }) {
    const state = status === "OPEN" ? TABLE_STATUS.OPEN : h("a", { href: `#/match/${matchId}` }, TABLE_STATUS[status]);
    return row([number, playerIds.map(seated), state], { class: playerIds.includes(session()?.id) && "mine" });
  }
  // The latest round is followed, so that the page moves on with the tournament.
  const tab = (each) => button(each.final ? "Final" : `Round ${each.number}`,
    () => look({ round: each === rounds.at(-1) ? null : each.number }), { "aria-pressed": String(each === round) });
  const found = round.tables.filter(({ playerIds }) => playerIds.some((id) => isFound(entrants.get(id).player, looking.search)));
  return panel("Pairings", h("div", { class: "row tabs" }, rounds.map(tab)),
    capped(["Table", "Players", "Game"], found, tableRow),
    round.byes.length > 0 && quiet(`Bye: ${listed(round.byes.map((id) => isolated(entrants.get(id).player.name)))}`));
}

export function standings(tournament, { search }) {
  const standingRow = ({ rank, player, points, scoreShare, opponentStrength, status, reason }) => {
    const mine = player.id === session()?.id;
    const name = [h("bdi", {}, player.name), mine && tag("You"), status !== "ENTERED" && h("span", { title: reason }, tag(words(status)))];
    return row([rank, name, h("b", {}, figure(points)), scoreShare.toFixed(2), opponentStrength.toFixed(2)], { class: mine && "mine" });
  };
  const headings = ["Place", "Player", "Points",
    h("abbr", { title: "First tie-break: own score over the table's mean" }, "Share"),
    h("abbr", { title: "Second tie-break: opponents' points per round" }, "Opp.")];
  return panel("Standings", tournament.standings.length
    ? capped(headings, tournament.standings.filter(({ player }) => isFound(player, search)), standingRow)
    : quiet("Nobody has entered yet."));
}
