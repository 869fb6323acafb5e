// One table, live, with the referee's rulings.

import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { poll } from "../../core/poll.js";
import { session } from "../../core/session.js";
import { rulingButtons } from "../../match/rulings.js";
import { button, quiet } from "../../ui/controls.js";
import { tableTitle } from "../table-name.js";
import { markNoShows, possibleNoShows } from "./no-shows.js";
import { liveDialog, may } from "./parts.js";
import { seatLines, stateLine } from "./table-parts.js";

/** @import {LiveEvent} from "../event.js" */
/** @import {DeskTable} from "./table-parts.js" */

/**
 * @param {LiveEvent} event
 * @param {number} round
 * @param {number} number
 */
async function readTable(event, round, number) {
  const desk = await get(`tournaments/${event.id}/desk`, { round, table: number });
  /** @type {DeskTable} */
  const table = desk.tables.edges[0].node;
  const marksNoShows = may(event, "MANAGE_PLAYERS") && round === event.tournament.rounds.length;
  const idle = marksNoShows ? table.seats.filter((seat) => !seat.hasMoved).map((seat) => seat.playerId) : [];
  const [match, possible] = await Promise.all([
    event.role.referees && table.readable ? get(`matches/${table.matchId}`) : null,
    possibleNoShows(event, idle),
  ]);
  return { table, match, possible };
}

/**
 * Resolves when the dialog is closed.
 * @param {LiveEvent} event
 * @param {number} round
 * @param {number} number
 */
export async function openTable(event, round, number) {
  const title = tableTitle(round, number);
  let now = await readTable(event, round, number);
  let reads = 0;

  await liveDialog(title, ({ close, redraw, signal }) => {
    async function refresh() {
      const read = ++reads;
      const found = await readTable(event, round, number);
      if (read === reads) now = found;
      redraw();
    }
    async function noShows() {
      if (await markNoShows(event, { title, possible: now.possible })) await refresh();
    }
    // The first read of a poll comes at once, and this one has just been made.
    poll(async () => reads++ && refresh(), signal);

    return () => {
      const { table, match, possible } = now;
      const { tournament, role } = event;
      const isSeated = table.seats.some((seat) => seat.playerId === session()?.id);
      const mayWatch = table.readable && (role.referees || isSeated || !tournament.private);
      return [
        h("p", { class: "desk-state" }, stateLine(tournament, round, table)),
        h("div", { class: "desk-seats" }, seatLines(tournament, round, table)),
        !table.readable && quiet(_("The server cannot read this game. Ask its admin to check the store.")),
        !role.referees && quiet(_("You play in this tournament, so rulings are for its referees.")),
        h(
          "div",
          { class: "desk-actions" },
          mayWatch && h("a", { class: "button", href: `#/match/${table.matchId}` }, _("Go to the table")),
          possible.length > 0 && button(_("Mark no-shows"), noShows),
          match && rulingButtons({ match, title, done: refresh }),
        ),
        button(_("Close"), () => close()),
      ];
    };
  });
}
