// A match before its start: free seats, invitations and the search for a quick match.

import { post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { session } from "../core/session.js";
import { seek } from "../pages/finding.js";
import { button, copyable, PRIMARY, panel, quiet } from "../ui/controls.js";
import { choiceName, optionWording } from "../ui/option-words.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockRule, namesOf } from "../ui/words.js";
import { linkTo } from "./actions.js";
import { timeOutRule } from "./clocks.js";
import { fairDealNote, missedShuffle, shufflePanel } from "./shuffle.js";

/** @typedef {import("../core/types.js").Player} Player */
/** @typedef {{player: Player | null, keptFor: Player | null}} Seat */

/** @param {{declined: Player[]}} match */
const declines = ({ declined }) =>
  declined.length > 0 &&
  h("p", {}, ngettext("{names} declined the invitation.", "{names} declined the invitation.", declined.length, { names: namesOf(declined) }));

/**
 * Who referees a match, and why it is unrated.
 * @param {{referees: Player[], unratedText: string | null}} match
 */
export function termsNote({ referees, unratedText }) {
  const refereed = referees.length > 0 && _("Refereed by {names}.", { names: namesOf(referees) });
  const sentences = [refereed, unratedText].filter(Boolean);
  return sentences.length > 0 && h("p", { class: "terms-note" }, sentences.join(" "));
}

/**
 * The game's options that are in force, in one line.
 * @param {{match: {game: string, options: Record<string, unknown>}, gameOptions: {name: string, default: unknown}[]}} table
 */
export function optionsLine({ match: { game, options }, gameOptions }) {
  /** @param {[string, unknown]} option */
  function worded([name, value]) {
    const { label } = optionWording(game, name);
    if (value === true) return label;
    return _("{option}: {value}", { option: label, value: typeof value === "string" ? choiceName(game, name, value) : value });
  }
  /** @param {[string, unknown]} option */
  function matters([name, value]) {
    if (value === null || value === false) return false;
    const isDefault = value === gameOptions.find((option) => option.name === name)?.default;
    return !(isDefault && optionWording(game, name).hidesDefault);
  }
  const chosen = Object.entries(options).filter(matters);
  return chosen.length > 0 && quiet(chosen.map(worded).join(" · "));
}

/** @param {any} table */
function termsLines(table) {
  const { match } = table;
  return [
    optionsLine(table),
    match.clock && quiet(clockRule(match.clock), " · ", timeOutRule(match.clock)),
    termsNote(match),
  ];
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
  h("p", {}, _("Send this link to a friend. The game starts when every seat is taken.")),
  copyable(_("Invite link"), linkTo(table.match)),
  h(
    "div",
    { class: "row" },
    button(_("Add a strong bot"), () => table.command("bots", { bot: "STRONG" })),
    button(_("Add a random bot"), () => table.command("bots", { bot: "RANDOM" })),
    leaveButton(_("Leave"), table.match),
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
    const decline = button(_("Decline"), () => table.command("decline"));
    return panel(
      match.rematchOf ? _("You are offered a rematch") : _("You are invited"),
      termsLines(table),
      fairDealNote(match),
      h("div", { class: "row" }, button(_("Accept"), join, PRIMARY), decline),
    );
  }
  if (match.quick && match.you) {
    return panel(
      free > 1 ? ngettext("Searching for {count} more player", "Searching for {count} more players", free) : _("Searching for a rival"),
      termsLines(table),
      h("p", {}, _("The game starts when the table is full. If you leave this page, you soon lose your seat.")),
      leaveButton(_("Cancel the search"), match),
    );
  }
  const isReferee = match.rulings.length > 0;
  const forSeated = free > 0 ? freeSeatOffers(table) : leaveButton(_("Call off the match"), match);
  return panel(
    free > 0 ? ngettext("{count} free seat", "{count} free seats", free) : _("Waiting for an answer"),
    termsLines(table),
    declines(match),
    awaited.length > 0 && h("p", {}, ngettext("{names} is invited.", "{names} are invited.", awaited.length, { names: namesOf(awaited) })),
    fairDealNote(match),
    match.you ? forSeated : free > 0 && !isReferee && button(_("Take a seat"), join, PRIMARY),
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
    match.quick ? _("The search has ended") : _("This match will not be played"),
    declines(match),
    missedShuffle(table),
    h(
      "div",
      { class: "row" },
      match.quick && button(_("Search again"), again, PRIMARY),
      match.rematchOf && h("a", { class: "button", href: `#/match/${match.rematchOf}` }, _("Back to the last game")),
      h("a", { class: "button", href: "#/" }, _("Back to the lobby")),
    ),
  );
}
