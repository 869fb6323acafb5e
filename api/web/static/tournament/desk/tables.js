// One view of a round: every table, with those that need attention first.

import { get } from "../../core/api.js";
import { classes, h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { poll } from "../../core/poll.js";
import { problemText } from "../../core/problems.js";
import { tickClocks } from "../../match/seats.js";
import { button, quiet, select } from "../../ui/controls.js";
import { roundName, tableLabel } from "../labels.js";
import { breakButtons } from "./breaks.js";
import { openTable } from "./table-dialog.js";
import { seatLines, serverTime, stateLine } from "./table-parts.js";

/** @import {Round, Schemas} from "../types.js" */
/** @typedef {Schemas["TournamentDesk"]} Desk */

const PAGE = 48;

/** @param {Desk} desk */
function totals({ playing, paused, away }) {
  const counts = [
    _("Playing: {count}", { count: playing }),
    paused > 0 && _("Paused: {count}", { count: paused }),
    away > 0 && _("Waiting for a player who is away: {count}", { count: away }),
  ];
  return playing > 0 && quiet(counts.filter(Boolean).join(" · "));
}

/**
 * `follow` starts the polling, and reads again if the tournament has changed. Call it before each drawing.
 * @param {import("../event.js").LiveEvent} event
 */
export function openTables(event) {
  /** @type {Desk | undefined} */
  let desk;
  /** @type {number | null} Null follows the latest round. */
  let round = null;
  /** @type {string[]} The cursor of each page after the first, up to the one that shows. */
  let cursors = [];
  let seen = { version: 0, rounds: 0 };
  let calls = 0;
  let problem = "";
  let reading = false;
  let stale = false;

  async function read() {
    try {
      const path = `tournaments/${event.id}/desk`;
      const sent = Date.now();
      const found = await get(path, { round, first: PAGE, after: cursors.at(-1) });
      serverTime.clockSkew = Date.parse(found.now) - (sent + Date.now()) / 2;
      desk = found;
      // Whoever looks at an earlier round must still hear of a call.
      calls = (found.round < seen.rounds ? await get(path, { first: 1 }) : found).called;
      problem = "";
    } catch (error) {
      problem = _("The tables may be out of date. {problem}", { problem: problemText(error) });
    }
  }

  /** One read at a time, so that a busy tournament cannot pile them up. */
  async function refresh() {
    stale = true;
    if (reading) return;
    reading = true;
    while (stale && !event.signal.aborted && (event.role.organises || event.role.referees)) {
      stale = false;
      await read();
      event.redraw();
    }
    reading = false;
  }

  /** @type {(number: number | null, pages: string[]) => Promise<void>} */
  function show(number, pages) {
    round = number;
    cursors = pages;
    return refresh();
  }

  function follow() {
    const { version, rounds } = event.tournament;
    const before = seen;
    seen = { version, rounds: rounds.length };
    if (!before.rounds && rounds.length) {
      tickClocks({ root: document, signal: event.signal }, serverTime);
      poll(refresh, event.signal);
    } else if (before.rounds !== rounds.length) show(null, []);
    else if (before.version !== version && rounds.length) refresh();
  }

  function roundChoice() {
    /** @type {Round[]} */
    const rounds = event.tournament.rounds;
    /** @param {{target: HTMLSelectElement}} change */
    const onchange = ({ target }) => show(Number(target.value), []);
    const choices = rounds.map((each) => [each.number, roundName(each)]);
    const attributes = {
      "aria-label": _("Round at the desk"),
      "data-key": `${rounds.length} ${round === null}`,
      onchange,
    };
    return rounds.length > 1 && select("round", choices, round ?? rounds.length, attributes);
  }

  /** @type {(number: number, table: import("./table-parts.js").DeskTable) => unknown} */
  function card(number, table) {
    const { tournament } = event;
    const kind = table.attention?.toLowerCase() ?? (table.status !== "ACTIVE" && "over");
    const content = [
      h(
        "span",
        { class: "desk-state" },
        h("b", {}, tableLabel(table.number)),
        " ",
        stateLine(tournament, number, table),
      ),
      h("span", { class: "desk-seats" }, seatLines(tournament, number, table)),
    ];
    const open = () => openTable(event, number, table.number).then(refresh);
    return button(content, open, { class: classes("desk-card", kind && `needs-${kind}`), "data-key": table.matchId });
  }

  /** @param {Desk} shown */
  function pageButtons({ tables: { pageInfo } }) {
    const next = pageInfo.hasNextPage && pageInfo.endCursor;
    return (
      (next || cursors.length > 0) &&
      h(
        "div",
        { class: "page-buttons" },
        button(pgettext("a page", "Previous"), () => show(round, cursors.slice(0, -1)), { disabled: !cursors.length }),
        h("span", { class: "quiet" }, _("Page {page}", { page: cursors.length + 1 })),
        button(pgettext("a page", "Next"), () => next && show(round, [...cursors, next]), { disabled: !next }),
      )
    );
  }

  function draw() {
    const shown = desk;
    if (!shown) return quiet(problem || _("Loading the tables…"));
    return [
      h("div", { class: "row" }, roundChoice(), breakButtons(event, shown, refresh), totals(shown)),
      problem && h("p", { class: "problem" }, problem),
      h(
        "div",
        { class: "desk-cards" },
        shown.tables.edges.map(({ node }) => card(shown.round, node)),
      ),
      pageButtons(shown),
    ];
  }

  return { follow, draw, calls: () => calls, showMostUrgent: () => show(null, []) };
}
