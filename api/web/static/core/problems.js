// What went wrong, in a player's words. The server words most refusals so, but some only for a programmer.

import { Refusal } from "../kifu/index.js";
import { _, locale } from "./language.js";

/** The server puts the name of an API field in backticks. */
const API_FIELD = /`[a-z][\w.]*`/;

/** @type {Record<string, string>} The server or the library has these in English only, or names a field in them. */
const BY_KEY = {
  unreachable: _("The server cannot be reached. Check your connection, and try again."),
  "token-needed": _("Sign in first."),
  "password-needed": _("This account has a password. Type it to go on."),
  "bad-authorization": _("This sign-in is not accepted. Check the token."),
  "bad-jwt": _("This sign-in is not accepted. Check the token."),
  "no-scope-named": _("Tick at least one thing that the token can do."),
  "admin-cannot-play": _("The admin cannot play. Sign in as a player first."),
  "admin-cannot-be-banned": _("That cannot be done to the admin’s account."),
  "admin-cannot-be-closed": _("That cannot be done to the admin’s account."),
  "admin-name-fixed": _("That cannot be done to the admin’s account."),
  "admin-has-no-password": _("That cannot be done to the admin’s account."),
  "admin-signs-in-by-token": _("The admin signs in with a token, under “I have a token”."),
  "body-too-large": _("That is too much to send at once."),
  "unstorable-value": _("That holds a character or a number that cannot be saved."),
  "game-not-loaded": _("This server no longer has that game."),
  "no-such-route": _("There is no page at this address."),
  "no-such-message": _("That is no longer there."),
  "no-such-webhook": _("That is no longer there."),
  "round-not-started": _("That round has not started."),
  "too-many-looks": _("You have looked at this match’s secrets too many times."),
  "bad-cursor": _("This page is out of date. Reload it."),
  "reload-required": _("This page is out of date. Reload it."),
  "swiss-needs-rounds": _("Choose how many rounds to play."),
  "start-time-passed": _("That time has passed. Choose a later one."),
};

const SERVER_FAULT = _("Something went wrong on the server. It is not your fault. Try again in a moment.");
const SERVER_AWAY = _("The server is not answering just now. Try again in a moment.");
const NOT_USABLE = _("Something that you entered cannot be used. Check it, and try again.");

/** @param {Refusal} refusal */
function sentenceOf({ code, key, detail, status }) {
  if (key === "unexpected-reply") return status === 413 ? BY_KEY["body-too-large"] : SERVER_AWAY;
  if (Object.hasOwn(BY_KEY, key)) return BY_KEY[key];
  if (code === "INTERNAL") return SERVER_FAULT;
  if (code === "UNAVAILABLE") return SERVER_AWAY;
  if (key === "bad-argument") return NOT_USABLE;
  // A refusal of a sign-up list quotes the list, whose backticks are the user's own.
  return API_FIELD.test(detail) && !key.startsWith("roster-") ? NOT_USABLE : detail;
}

/**
 * The sentence for anything that was thrown or refused. A plain Error's message is taken to be written for the player.
 * @param {any} error
 * @returns {string}
 */
export function problemText(error) {
  if (error instanceof Refusal) return sentenceOf(error);
  if (error?.constructor === Error) return error.message;
  return _("Something went wrong on this page. Reload it, and try again.");
}

/**
 * The sentence for a refusal of one field of a form.
 * @param {Refusal} refusal
 * @param {string} label
 * @param {number} unit How many of the API's units make one of the field's.
 */
export function fieldProblem({ least, most }, label, unit) {
  const from = least === null ? null : Math.ceil(least / unit).toLocaleString(locale);
  const to = most === null ? null : Math.floor(most / unit).toLocaleString(locale);
  if (from && to) return _("Set “{label}” to a number from {from} to {to}.", { label, from, to });
  if (from) return _("Set “{label}” to {from} or more.", { label, from });
  if (to) return _("Set “{label}” to {to} or less.", { label, to });
  return _("What is in “{label}” cannot be used. Check it, and try again.", { label });
}
