// The visitor's own part in a tournament: where they stand, and what they can do now.

import { get } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { session } from "../core/session.js";
import { button, PRIMARY } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { asPlayer } from "../ui/sign-in.js";
import { figure, isolated } from "../ui/words.js";
import { isMe, ordinal, seatedRounds } from "./labels.js";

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
  await (joinWarning ? ask("Enter as a player?", h("p", {}, joinWarning), "Enter", join) : join());
}

/** @param {LiveEvent} event */
function withdraw({ tournament, role, command }) {
  const effects = [
    role.table && `Your game at table ${role.table.number} is resigned.`,
    "You are not seated in any round to come.",
    tournament.status === "ACTIVE" && "Your points stay in the standings.",
  ];
  const title = `Withdraw from ${isolated(tournament.name)}?`;
  return ask(title, h("p", {}, effects.filter(Boolean).join(" ")), "Withdraw", () => command("withdraw"));
}

/**
 * @param {Tournament} tournament
 * @param {Round} round
 */
function byeText({ format, byePoints }, { number }) {
  if (format === "KNOCKOUT") return `You have a bye in round ${number}, and go straight on to the next.`;
  return `You have a bye in round ${number}. Points for it: ${figure(byePoints)}.`;
}

/**
 * For a player who is still in, and has no table open.
 * @param {LiveEvent} event
 */
function waitingText({ tournament, role }) {
  if (role.actions.includes("CHECK_IN")) return "You are entered. Check in, so that you get a seat.";
  if (tournament.status === "OPEN") {
    return role.checkedIn
      ? "You are checked in. Your table will show here."
      : "You are entered. Your table will show here.";
  }
  const round = seatedRounds(tournament).at(-1);
  if (!round) return "The tables are being drawn.";
  if (round.byes.some(isMe)) return byeText(tournament, round);
  const table = round.tables.find(({ playerIds }) => playerIds.some(isMe));
  if (!table)
    return role.firstRound > round.number
      ? `You will play from round ${role.firstRound}.`
      : "You have no table in this round.";
  if (table.status === "OPEN")
    return `You sit at table ${table.number} next. It opens when the organiser starts the round.`;
  if (table.status === "ACTIVE") return `You sit at table ${table.number}.`;
  return "Your game is over. The round ends when every table has finished.";
}

/**
 * @param {LiveEvent} event
 * @param {Standing} standing The visitor's.
 */
function playerText(event, { status, reason, ranked, rank, missedCut }) {
  const { tournament, role } = event;
  if (status === "DISQUALIFIED") return `You were disqualified: ${isolated(reason ?? "")}`;
  if (tournament.status === "FINISHED")
    return ranked && `You finished ${ordinal(rank)} of ${tournament.standings.length}.`;
  if (tournament.status === "ABORTED") return null;
  if (role.table) return `Round ${role.table.round}: you play at table ${role.table.number}.`;
  if (status === "WITHDRAWN" && role.actions.includes("CHECK_IN"))
    return "You had not checked in, so you have no seat.";
  if (status === "WITHDRAWN") return reason ? `You were withdrawn: ${isolated(reason)}` : "You are withdrawn.";
  if (missedCut) return "Your games are over. The leaders now play the final table.";
  if (status === "ELIMINATED") return "You are out of the knockout. You can watch the other tables.";
  return waitingText(event);
}

/**
 * For someone who is not in: when they would play, or why they cannot.
 * @param {LiveEvent} event
 */
function entryText(event) {
  const { tournament, role } = event;
  if (mayEnter(event)) {
    if (tournament.status === "ACTIVE") return `Enter now to play from round ${role.firstRound}.`;
    return role.organises || role.referees ? "You are not playing." : "Sign-up is open.";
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
    role.table && h("a", { class: "button primary", href: `#/match/${role.table.matchId}` }, "Go to your table"),
    mayEnter(event) &&
      button(
        "Enter",
        asPlayer(() => enter(event)),
        role.organises || role.referees ? {} : PRIMARY,
      ),
    mustCheckIn && button("Check in", () => command("check-in"), PRIMARY),
    may("CHECK_OUT") && button("Undo check-in", () => command("check-in", { present: false })),
    may("WITHDRAW") && button("Withdraw", () => withdraw(event)),
  ];
  const hasControls = controls.some(Boolean);
  if (!texts.length && !hasControls) return null;
  const kind = classes("own-part", !standing && !hasControls && "onlooker", (role.table || mustCheckIn) && "calling");
  return h(
    "section",
    { class: kind, "aria-label": "Your part" },
    h("p", { "aria-live": "polite" }, texts.join(" ")),
    hasControls && h("div", { class: "row" }, controls),
  );
}
