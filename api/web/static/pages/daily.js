// The daily challenge: one solo deal for everyone, and the day's best scores.

import { games, get, list, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { session } from "../core/session.js";
import { button, field, input, PRIMARY, panel, quiet, row, table } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { calendarDay, moment, ordinal } from "../ui/words.js";
import { learnLink } from "./starting.js";

/**
 * @typedef {object} Challenge
 * @property {string} game
 * @property {string} day
 * @property {string} endsAt
 * @property {boolean} over
 * @property {number} finishers
 * @property {string | null} matchId
 * @property {number | null} score
 * @property {number | null} rank
 * @property {string} commitment
 * @property {string} nextCommitment
 * @property {string | null} seed
 */

/** @typedef {{rank: number, player: {id: string, name: string}, score: number, matchId: string, inviteCode: string | null}} Score */

const DAY_MS = 86_400_000;
const FIRST_DAY = "2000-01-01";

/** @param {string} day */
const dayBefore = (day) => new Date(Date.parse(day) - DAY_MS).toISOString().slice(0, 10);

/** @param {Challenge} challenge */
const isDropped = ({ over, matchId, rank }) => over && matchId !== null && rank === null;

/** @param {Challenge} challenge */
function droppedNote({ day, matchId }) {
  const why = _("Your attempt of {day} was not finished by midnight UTC, so it is not on the leaderboard.", { day: calendarDay(day) });
  return h("p", { class: "daily-note" }, why, " ", h("a", { href: `#/match/${matchId}` }, _("Open that attempt")));
}

/** @param {Challenge} challenge */
function ownPart(challenge) {
  const { game, matchId, score, rank, finishers, over } = challenge;
  const start = asPlayer(async () => {
    location.hash = `#/match/${(await post(`games/${game}/challenge`)).id}`;
  });
  if (!matchId) return !over && button(_("Play today's deal"), start, PRIMARY);
  if (isDropped(challenge)) return droppedNote(challenge);
  if (rank === null) return h("a", { class: "button primary", href: `#/match/${matchId}` }, _("Go on with your attempt"));
  const result = _("You scored {score}: {place} of {count}.", { score, place: ordinal(rank), count: finishers });
  return h("p", { class: "daily-note" }, h("b", {}, result), " ", h("a", { href: `#/match/${matchId}` }, _("Open your attempt")));
}

/** @param {Score} entry */
function scoreRow({ rank, player, score, matchId, inviteCode }) {
  const name = h("bdi", {}, player.name);
  const who = inviteCode ? h("a", { href: `#/match/${matchId}?invite=${inviteCode}` }, name) : name;
  return row([rank, who, score], { class: player.id === session()?.id && "mine" });
}

/** @param {Challenge} challenge */
function commitments({ commitment, nextCommitment, seed }) {
  /** @type {(label: string, hex: string | null) => unknown} */
  const line = (label, hex) => hex && [h("dt", {}, label), h("dd", {}, h("code", {}, hex))];
  return h("details", { class: "fine-print" }, h("summary", {}, _("The deal's fingerprint")),
    h("p", {}, _("The host shows a deal's fingerprint a day ahead. If you keep it, you can see that the deal was not changed since. The host still knows the deal, and could have chosen it.")),
    h("dl", {}, line(_("This day's fingerprint (commitment)"), commitment), line(_("The next day's fingerprint"), nextCommitment), line(_("This day's seed"), seed)));
}

/**
 * @param {any} game
 * @param {string | null} day Null is today.
 */
async function readDay(game, day) {
  const path = `games/${game.id}/challenge`;
  /** @type {Challenge} */
  const challenge = await get(path, { day });
  // One who played through midnight comes back to a new day, and must hear what became of their attempt.
  const looksBack = session() && !challenge.over && !challenge.matchId;
  const [scores, before] = await Promise.all([
    list(`${path}/leaderboard`, { day: challenge.day }),
    looksBack ? get(path, { day: dayBefore(challenge.day) }) : null,
  ]);
  return { game, challenge, scores, before };
}

/** @param {{game: any, challenge: Challenge, scores: Score[], before: Challenge | null}} read */
function challengePanel({ game, challenge, scores, before }) {
  const headings = [pgettext("a rank", "Place"), _("Player"), _("Score")];
  return panel(game.name,
    before && isDropped(before) && droppedNote(before),
    h("div", { class: "heading" }, ownPart(challenge), !challenge.over && !challenge.matchId && learnLink(game)),
    scores.length ? table(headings, scores.map(scoreRow)) : quiet(_("Nobody has finished it.")),
    commitments(challenge));
}

/**
 * The browser's own clock may be wrong, or in a zone where tomorrow has begun.
 * @param {Challenge} challenge
 * @param {string} today The UTC day by the server's clock.
 */
function dayRow({ day, over, endsAt }, today) {
  /** @param {{target: HTMLInputElement}} change */
  function onchange({ target }) {
    if (target.validity.valid) location.hash = `#/daily?day=${target.value}`;
    else if (target.validity.rangeOverflow) target.reportValidity();
  }
  const closing = over
    ? h("a", { href: "#/daily" }, _("Go to today's challenge"))
    : quiet(_("An attempt counts if you finish it before midnight UTC, which is {time} here.", { time: moment(endsAt) }));
  return h("div", { class: "row daily-day" },
    h("div", {}, h("h2", {}, calendarDay(day)), closing),
    field(_("Another day"), input("day", { type: "date", value: day, min: FIRST_DAY, max: today, onchange })));
}

/** @param {import("../core/types.js").Page} page */
export async function dailyPage(page) {
  const offered = [...(await games()).values()].filter((game) => game.dailyChallenge);
  const days = await Promise.all(offered.map((game) => readDay(game, page.query.get("day") || null)));
  const { now } = await get("time");
  page.draw(_("Daily challenge"),
    h("div", { class: "welcome" }, h("h1", {}, _("Daily challenge")), quiet(_("Everyone plays the same solo deal, once."))),
    days.length ? dayRow(days[0].challenge, now.slice(0, 10)) : quiet(_("No game on this server has a daily challenge.")),
    h("div", { class: "columns" }, days.map(challengePanel)));
}
