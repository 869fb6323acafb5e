// The visitor's own part in a tournament: where they stand, and what they can do now.

import { get } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { session } from "../core/session.js";
import { button, PRIMARY } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { asPlayer } from "../ui/sign-in.js";
import { figure, isolated, ordinal } from "../ui/words.js";
import { isMe, seatedRounds } from "./labels.js";

/** @import {LiveEvent} from "./event.js" */
/** @import {Round, Standing, Tournament} from "./types.js" */

/**
 * A visitor with no account has no actions, but the server says whether a new player could enter.
 * @param {LiveEvent} event
 */
const mayEnter = ({ role }) => (session() ? role.actions.includes("JOIN") : !role.cannotJoin);

/**
 * The role is read again, since a visitor who has only now signed in may turn out to be the organiser.
 * @param {LiveEvent} event
 */
async function enter(event) {
  const { entered, joinWarning } = await get(`tournaments/${event.id}/you`);
  if (entered) return;
  const join = () => event.command("join");
  await (joinWarning
    ? ask(_("Enter as a player?"), h("p", {}, joinWarning), pgettext("a tournament", "Enter"), join)
    : join());
}

/** @param {LiveEvent} event */
function withdraw({ tournament, role, command }) {
  const effects = [
    role.table && _("Your game at table {table} is resigned.", { table: role.table.number }),
    _("You are not seated in any round to come."),
    tournament.status === "ACTIVE" && _("Your points stay in the standings."),
  ];
  const title = _("Withdraw from {tournament}?", { tournament: isolated(tournament.name) });
  return ask(title, h("p", {}, effects.filter(Boolean).join(" ")), pgettext("oneself", "Withdraw"), () =>
    command("withdraw"),
  );
}

/**
 * @param {Tournament} tournament
 * @param {Round} round
 */
function byeText({ format, byePoints }, { number }) {
  if (format === "KNOCKOUT")
    return _("You have a bye in round {round}, and go straight on to the next.", { round: number });
  return _("You have a bye in round {round}. Points for it: {points}.", { round: number, points: figure(byePoints) });
}

/**
 * For a player who is still in, and has no table open.
 * @param {LiveEvent} event
 */
function waitingText({ tournament, role }) {
  if (role.actions.includes("CHECK_IN")) return _("You are entered. Check in, so that you get a seat.");
  if (tournament.status === "OPEN") {
    return role.checkedIn
      ? _("You are checked in. Your table will show here.")
      : _("You are entered. Your table will show here.");
  }
  const round = seatedRounds(tournament).at(-1);
  if (!round) return _("The tables are being drawn.");
  if (round.byes.some(isMe)) return byeText(tournament, round);
  const table = round.tables.find(({ playerIds }) => playerIds.some(isMe));
  if (!table)
    return role.firstRound > round.number
      ? _("You will play from round {round}.", { round: role.firstRound })
      : _("You have no table in this round.");
  if (table.status === "OPEN")
    return _("You sit at table {table} next. It opens when the organiser starts the round.", { table: table.number });
  if (table.status === "ACTIVE") return _("You sit at table {table}.", { table: table.number });
  return _("Your game is over. The round ends when every table has finished.");
}

/**
 * @param {LiveEvent} event
 * @param {Standing} standing The visitor's.
 */
function playerText(event, { status, reason, ranked, rank, missedCut }) {
  const { tournament, role } = event;
  if (status === "DISQUALIFIED") return _("You were disqualified: {reason}", { reason: isolated(reason ?? "") });
  if (tournament.status === "FINISHED")
    return (
      ranked && _("You finished {place} of {count}.", { place: ordinal(rank), count: tournament.standings.length })
    );
  if (tournament.status === "ABORTED") return null;
  if (role.table)
    return _("Round {round}: you play at table {table}.", { round: role.table.round, table: role.table.number });
  if (status === "WITHDRAWN" && role.actions.includes("CHECK_IN"))
    return _("You had not checked in, so you have no seat.");
  if (status === "WITHDRAWN")
    return reason ? _("You were withdrawn: {reason}", { reason: isolated(reason) }) : _("You are withdrawn.");
  if (missedCut) return _("Your games are over. The leaders now play the final table.");
  if (status === "ELIMINATED") return _("You are out of the knockout. You can watch the other tables.");
  return waitingText(event);
}

/**
 * For someone who is not in: when they would play, or why they cannot.
 * @param {LiveEvent} event
 */
function entryText(event) {
  const { tournament, role } = event;
  if (mayEnter(event)) {
    if (tournament.status === "ACTIVE") return _("Enter now to play from round {round}.", { round: role.firstRound });
    return role.organises || role.referees ? _("You are not playing.") : _("Sign-up is open.");
  }
  const isOver = tournament.status === "FINISHED" || tournament.status === "ABORTED";
  return !isOver && !role.organises && !role.referees && role.cannotJoin;
}

/** @param {LiveEvent} event */
export function ownPart(event) {
  const { tournament, role, command } = event;
  const standing = tournament.standings.find(({ player }) => isMe(player.id));
  const isOut = !standing || standing.status === "WITHDRAWN";
  const texts = [standing && playerText(event, standing), isOut && !role.table && entryText(event)].filter(Boolean);
  /** @param {(typeof role.actions)[number]} action */
  const may = (action) => role.actions.includes(action);
  // One whom the start left out could check in or enter, to the same effect.
  const mustCheckIn = role.entered && may("CHECK_IN");
  const controls = [
    role.table && h("a", { class: "button primary", href: `#/match/${role.table.matchId}` }, _("Go to your table")),
    mayEnter(event) &&
      button(
        pgettext("a tournament", "Enter"),
        asPlayer(() => enter(event)),
        role.organises || role.referees ? {} : PRIMARY,
      ),
    mustCheckIn && button(pgettext("oneself", "Check in"), () => command("check-in"), PRIMARY),
    may("CHECK_OUT") && button(_("Undo check-in"), () => command("check-in", { present: false })),
    may("WITHDRAW") && button(pgettext("oneself", "Withdraw"), () => withdraw(event)),
  ];
  const hasControls = controls.some(Boolean);
  if (!texts.length && !hasControls) return null;
  const kind = classes("own-part", !standing && !hasControls && "onlooker", (role.table || mustCheckIn) && "calling");
  return h(
    "section",
    { class: kind, "aria-label": _("Your part") },
    h("p", { "aria-live": "polite" }, texts.join(" ")),
    hasControls && h("div", { class: "row" }, controls),
  );
}
