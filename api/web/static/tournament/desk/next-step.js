// Says where the tournament stands, and offers the step that takes it on.

import { h } from "../../core/dom.js";
import { _, ngettext } from "../../core/language.js";
import { button, PRIMARY } from "../../ui/controls.js";
import { moment } from "../../ui/words.js";
import { countTablesOver, roundName } from "../labels.js";
import { addPlayers } from "./entries.js";
import { may, stillIn, yetToCheckIn } from "./parts.js";
import { startRound, startTournament } from "./start.js";

/** @import {LiveEvent} from "../event.js" */
/** @typedef {{lead: string, notes?: unknown[], action?: unknown}} Step */

/** @type {(event: LiveEvent) => Step} */
function signUp(event) {
  const { tournament } = event;
  const entered = stillIn(tournament).length;
  const missing = yetToCheckIn(tournament).length;
  const timed = tournament.startsAt && _("It starts by itself on {time}.", { time: moment(tournament.startsAt) });
  /** @param {object} attributes */
  const start = (attributes) => button(_("Start the tournament"), () => startTournament(event), attributes);
  if (!event.role.organises) return { lead: _("You referee every table, once play starts."), notes: [timed] };
  if (missing) {
    const how = _("Players check in on this page, or you tick them below. Those who do not are left out at the start.");
    // The button holds its place, or its arrival would move the list under the finger that ticks it.
    const action = start({ disabled: !may(event, "START") });
    return {
      lead: _("Checked in: {present} of {count}.", { present: entered - missing, count: entered }),
      notes: [how, timed],
      action,
    };
  }
  if (may(event, "START")) {
    const notes = [timed || _("Start when everyone is in.")];
    return {
      lead: ngettext("{count} player is ready.", "{count} players are ready.", entered),
      notes,
      action: start(PRIMARY),
    };
  }
  const how = tournament.inviteOnly
    ? _("Paste a list or choose a file. Each player gets a link of their own.")
    : _("Paste a list or choose a file, or let players enter by themselves on this page.");
  return {
    lead: entered ? _("It needs more players before it can start.") : _("First, add the players."),
    notes: [how, timed],
    action: may(event, "INVITE") && button(_("Add players"), () => addPlayers(event), PRIMARY),
  };
}

/** @type {(event: LiveEvent) => Step} */
function play(event) {
  const { nextRound, rounds, manualRounds } = event.tournament;
  if (nextRound) {
    const mayStart = may(event, "START_ROUND");
    return {
      lead: _("Round {round} is seated.", { round: nextRound.number }),
      notes: [mayStart ? _("No clock runs until you start it.") : _("It waits for the organiser.")],
      action:
        mayStart &&
        button(_("Start round {round}", { round: nextRound.number }), () => startRound(event, nextRound), PRIMARY),
    };
  }
  const round = rounds.at(-1);
  if (round?.status !== "ACTIVE") return { lead: _("The next round is being seated.") };
  const goesOn = manualRounds
    ? _("Any further round waits until it is started.")
    : _("Any further round starts by itself, once every table is over.");
  return {
    lead: ngettext(
      "{round}: {over} of {count} table over.",
      "{round}: {over} of {count} tables over.",
      round.tables.length,
      { round: roundName(round), over: countTablesOver(round) },
    ),
    notes: [!round.final && goesOn],
  };
}

/** @type {(event: LiveEvent) => Step} */
function afterwards({ tournament, role }) {
  const lead = tournament.status === "ABORTED" ? _("The tournament was called off.") : _("The tournament is over.");
  return { lead, notes: [role.referees && tournament.rounds.length > 0 && _("To correct a result, tap its table.")] };
}

/**
 * @param {LiveEvent} event
 * @param {number} calls How many tables have called a referee.
 * @param {() => void} showTables
 */
export function nextStep(event, calls, showTables) {
  const { status } = event.tournament;
  const { lead, notes = [], action } = (status === "OPEN" ? signUp : status === "ACTIVE" ? play : afterwards)(event);
  const called = ngettext("{count} table has called a referee.", "{count} tables have called a referee.", calls);
  return h(
    "div",
    { class: "next-step" },
    h(
      "div",
      {},
      h("p", { role: "status" }, h("b", {}, lead)),
      calls > 0
        ? button(called, showTables, { class: "open-calls" })
        : notes.map((note) => note && h("p", { class: "quiet" }, note)),
    ),
    action,
  );
}
