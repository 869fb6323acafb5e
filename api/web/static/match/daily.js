// What the table of a daily challenge says about the day.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled, locale } from "../core/language.js";
import { button } from "../ui/controls.js";
import { ordinal } from "../ui/words.js";
import { countdown, secondsUntil } from "./clocks.js";
import { note } from "./notes.js";

const WARNING_SECONDS = 3600;
const LAST_WARNING_SECONDS = 300;
const DROPPED = 3;

/** @param {{day: string}} challenge */
export const dailyName = ({ day }) =>
  _("Daily challenge, {day}", { day: new Date(day).toLocaleDateString(locale, { day: "numeric", month: "short", timeZone: "UTC" }) });

/** @param {{endsAt: string}} challenge */
export const dailyRule = ({ endsAt }) =>
  _("This attempt counts if you finish it before midnight UTC, which is {time} here.", {
    time: new Date(endsAt).toLocaleTimeString(locale, { timeStyle: "short" }),
  });

/**
 * How close an unfinished attempt is to being dropped: 0, 1 in its last hour, 2 in its last minutes, and then 3.
 * @param {any} table
 */
export function dailyUrgency(table) {
  const { challenge, status } = table.match;
  if (!challenge || status !== "ACTIVE") return 0;
  const left = secondsUntil(challenge.endsAt, table);
  if (challenge.dropped || left <= 0) return DROPPED;
  return [WARNING_SECONDS, LAST_WARNING_SECONDS].filter((seconds) => left <= seconds).length;
}

const todaysLink = () => h("a", { class: "button", href: "#/daily" }, _("Go to today's challenge"));

/**
 * Returns a function that gives the warning.
 * @param {any} table
 * @param {() => void} redraw
 */
export function dailyWarning(table, redraw) {
  let hidden = 0;
  return () => {
    const urgency = dailyUrgency(table);
    if (urgency <= hidden || !table.match.you) return null;
    const hide = () => {
      hidden = urgency;
      redraw();
    };
    const left = countdown(table.match.challenge.endsAt, table, { "aria-live": "off" });
    const warning = filled(_("The day ends in {left}, at midnight UTC. An attempt that is unfinished then is dropped."), { left });
    const text = urgency === DROPPED ? _("The day has ended, so this attempt no longer counts. You can still finish it for fun.") : warning;
    return note(`daily ${urgency}`, { label: _("Daily challenge") }, h("span", {}, text), [urgency === DROPPED && todaysLink(), button(_("Hide"), hide)]);
  };
}

/**
 * Returns a function that draws the day's part in the end of an attempt.
 * @param {any} table
 * @param {() => void} redraw
 */
export function dailyEnd(table, redraw) {
  /** @type {{matchId?: string, rank?: number | null, finishers?: number, over?: boolean}} */
  let board = {};
  let readAt = 0;

  /** @param {any} match */
  async function read({ game, challenge, version }) {
    readAt = version;
    // The end reads well without a place.
    board = await get(`games/${game}/challenge`, { day: challenge.day }).catch(() => board);
    redraw();
  }

  function place() {
    const { matchId, rank, finishers, over } = board;
    // The server tells a caller only their own place.
    if (!rank || matchId !== table.match.id) return null;
    const values = { place: ordinal(rank), count: finishers };
    return h("p", {}, h("b", {}, over ? _("Your place: {place} of {count}", values) : _("Your place so far: {place} of {count}", values)));
  }

  return () => {
    const { challenge, seed, version } = table.match;
    if (!challenge) return null;
    if (readAt !== version) read(table.match);
    return h(
      "section",
      { class: "panel", "aria-label": _("Daily challenge") },
      h("h2", {}, dailyName(challenge)),
      challenge.dropped ? h("p", {}, _("This attempt was not finished by midnight UTC, so it is not on the leaderboard.")) : place(),
      seed ? todaysLink() : h("a", { class: "button", href: "#/daily" }, _("See today's leaderboard")),
    );
  };
}
