// Ids and figures as people read them, in the page's language.

import { _, language, locale, ngettext, pgettext } from "../core/language.js";

/** @typedef {{seats: {index: number, player: {name: string} | null}[]}} Seated */

/**
 * `SPECIAL_STATIONS` and `maxRounds` become _("Special stations") and "Max rounds". It is for an outside game's ids.
 * @param {string} id
 */
export function words(id) {
  const text = id.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ").toLowerCase();
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const lists = new Intl.ListFormat(language === "en" ? "en-GB" : locale);

/** @param {Iterable<string>} items */
export const listed = (items) => lists.format(items);

const figures = new Intl.NumberFormat(locale, { maximumFractionDigits: 2, useGrouping: false });

/** @param {number} number */
export const figure = (number) => figures.format(Math.round(number * 100) / 100 || 0);

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} place */
export function ordinal(place) {
  if (place === 1) return _("1st");
  const form = ordinals.select(place);
  if (form === "one") return _("{place}st", { place });
  if (form === "two") return _("{place}nd", { place });
  return form === "few" ? _("{place}rd", { place }) : _("{place}th", { place });
}

/**
 * A name may run right to left. Isolating it keeps the sentence around it in order.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {{name: string}[]} players */
export const namesOf = (players) => listed(players.map((player) => isolated(player.name)));

/**
 * A long name must leave room for what is said of it.
 * @param {string} name
 */
export function shortened(name) {
  const letters = [...name];
  return letters.length > 20 ? `${letters.slice(0, 19).join("")}…` : name;
}

/** @param {number} seat */
export const seatLetter = (seat) => String.fromCharCode(65 + seat);

/**
 * Two bots have one name, and two people may. The log tells them apart in the same way.
 * @param {Seated} match
 * @param {number} seat
 */
function namesake({ seats }, seat) {
  const name = seats[seat].player?.name;
  return name && seats.some((other) => other.index !== seat && other.player?.name === name) ? ` (${seatLetter(seat)})` : "";
}

/** @type {(match: Seated, seat: number) => string} */
export const seatName = (match, seat) => isolated(match.seats[seat].player?.name ?? _("Free seat")) + namesake(match, seat);

/**
 * As a clock shows it.
 * @param {number} seconds
 */
export function duration(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [whole / 86400, (whole / 3600) % 24, (whole / 60) % 60].map(Math.floor);
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  if (days) return _("{days} d {hours} h", { days, hours });
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/**
 * In the largest unit that fits twice or exactly, rounded down: "1 day", "90 seconds", "5 minutes".
 * @param {number} seconds
 */
export function timeSpan(seconds) {
  const fits = (/** @type {number} */ size) => seconds % size === 0 || seconds >= 2 * size;
  if (fits(86400)) return ngettext("{count} day", "{count} days", Math.floor(seconds / 86400));
  if (fits(3600)) return ngettext("{count} hour", "{count} hours", Math.floor(seconds / 3600));
  if (fits(60)) return ngettext("{count} minute", "{count} minutes", Math.floor(seconds / 60));
  return ngettext("{count} second", "{count} seconds", Math.floor(seconds));
}

/** @param {{kind: string, seconds: number, incrementSeconds?: number}} clock */
export function clockRule({ kind, seconds, incrementSeconds }) {
  const time = duration(seconds);
  if (kind === "PER_MOVE") return pgettext("a clock", "{time} a turn", { time });
  return incrementSeconds ? _("{time} each, plus {seconds} s a turn", { time, seconds: incrementSeconds }) : _("{time} each", { time });
}

/** @param {string} iso */
export const moment = (iso) => new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} iso */
export const day = (iso) => new Date(iso).toLocaleDateString(locale, { dateStyle: "medium" });

/**
 * A day of the calendar, such as a daily challenge's, which is the same in every time zone.
 * @param {string} date As 2030-05-04.
 */
export const calendarDay = (date) => new Date(date).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
