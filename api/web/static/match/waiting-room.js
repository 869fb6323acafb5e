// A match before its start: free seats, invitations and the search for a quick match.

import { post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { seek } from "../pages/finding.js";
import { button, copyable, PRIMARY, panel, quiet } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { counted, isolated, listed, words } from "../ui/words.js";
import { linkTo } from "./actions.js";
import { fairDealNote, missedShuffle, shufflePanel } from "./shuffle.js";

/** @typedef {import("../core/types.js").Player} Player */
/** @typedef {{player: Player | null, keptFor: Player | null}} Seat */

/** @param {Player[]} players */
const namesOf = (players) => listed(players.map((player) => isolated(player.name)));

/** @param {{declined: Player[]}} match */
const declines = ({ declined }) => declined.length > 0 && h("p", {}, `${namesOf(declined)} declined the invitation.`);

/**
 * Who referees a match, and why it is unrated.
 * @param {{referees: Player[], unratedText: string | null}} match
 */
export function termsNote({ referees, unratedText }) {
  const refereed = referees.length > 0 && `Refereed by ${namesOf(referees)}.`;
  const sentences = [refereed, unratedText].filter(Boolean);
  return sentences.length > 0 && h("p", { class: "terms-note" }, sentences.join(" "));
}

/** @param {any} match */
function termsLines(match) {
  /** @param {unknown} value */
  const shown = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : words(String(value)));
  const chosen = Object.entries(match.options).filter(([, value]) => value !== null);
  return [quiet(chosen.map(([name, value]) => `${words(name)}: ${shown(value)}`).join(" · ")), termsNote(match)];
}

/**
 * @param {string} label
 * @param {{id: string}} match
 */
const leaveButton = (label, match) =>
  button(label, async () => {
    await post(`matches/${match.id}/leave`);
    location.hash = "#/";
  });

/** @param {any} table */
const freeSeatOffers = (table) => [
  h("p", {}, "Send this link to a friend. The game starts when every seat is taken."),
  copyable("Invite link", linkTo(table.match)),
  h(
    "div",
    { class: "row" },
    button("Add a strong bot", () => table.command("bots", { bot: "STRONG" })),
    button("Add a random bot", () => table.command("bots", { bot: "RANDOM" })),
    leaveButton("Leave", table.match),
  ),
];

/** @param {any} table */
export function waitingRoom(table) {
  const { match, inviteCode } = table;
  if (match.revealBy) return shufflePanel(table);
  /** @type {Seat[]} */
  const seats = match.seats;
  const awaited = seats.flatMap((seat) => seat.keptFor ?? []);
  const free = seats.filter((seat) => !seat.player && !seat.keptFor).length;
  const join = asPlayer(() => table.command("join", { inviteCode, entropy: randomText() }, { fairDeal: match.fairDeal }));

  if (awaited.some((player) => player.id === session()?.id)) {
    const decline = button("Decline", () => table.command("decline"));
    return panel(
      match.rematchOf ? "You are offered a rematch" : "You are invited",
      termsLines(match),
      fairDealNote(match),
      h("div", { class: "row" }, button("Accept", join, PRIMARY), decline),
    );
  }
  if (match.quick && match.you) {
    return panel(
      `Searching for ${free > 1 ? counted(free, "more player") : "a rival"}`,
      termsLines(match),
      h("p", {}, "The game starts when the table is full. If you leave this page, you soon lose your seat."),
      leaveButton("Cancel the search", match),
    );
  }
  const isReferee = match.rulings.length > 0;
  const forSeated = free > 0 ? freeSeatOffers(table) : leaveButton("Call off the match", match);
  return panel(
    free > 0 ? counted(free, "free seat") : "Waiting for an answer",
    termsLines(match),
    declines(match),
    awaited.length > 0 && h("p", {}, `${namesOf(awaited)} ${awaited.length > 1 ? "are" : "is"} invited.`),
    fairDealNote(match),
    match.you ? forSeated : free > 0 && !isReferee && button("Take a seat", join, PRIMARY),
  );
}

/**
 * What became of a match that never started.
 * @param {any} table
 */
export function calledOff(table) {
  const { match } = table;
  const { game, seats, options, clock, rated } = match;
  const again = asPlayer(() => seek({ game, seats: seats.length, options, clock, rated }));
  return panel(
    match.quick ? "The search has ended" : "This match will not be played",
    declines(match),
    missedShuffle(table),
    h(
      "div",
      { class: "row" },
      match.quick && button("Search again", again, PRIMARY),
      match.rematchOf && h("a", { class: "button", href: `#/match/${match.rematchOf}` }, "Back to the last game"),
      h("a", { class: "button", href: "#/" }, "Back to the lobby"),
    ),
  );
}
