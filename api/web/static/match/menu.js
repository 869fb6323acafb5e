// The table's heading, and the drawer that has the match's terms, its actions and the way to the rest of the site.

import { h } from "../core/dom.js";
import { _, ngettext, pgettext } from "../core/language.js";
import { session } from "../core/session.js";
import { moveList } from "../games/plain.js";
import { button, quiet, tag } from "../ui/controls.js";
import { openSettings } from "../ui/settings.js";
import { clockRule, isolated } from "../ui/words.js";
import { actions } from "./actions.js";
import { timeOutRule } from "./clocks.js";
import { dailyName, dailyRule } from "./daily.js";
import { playerList } from "./seats.js";
import { optionsLine, termsNote } from "./waiting-room.js";

/** @param {any} table */
function facts({ match, title }) {
  const all = [
    match.challenge && dailyName(match.challenge),
    !match.you && (match.rulings.length ? _("Refereeing") : _("Watching")),
    match.tournamentId && title,
    match.status !== "ABORTED" && !match.challenge && (match.rated ? pgettext("a match", "Rated") : pgettext("a match", "Unrated")),
    match.rematchOf && _("Rematch"),
    match.private && !match.challenge && pgettext("a match", "Private"),
    match.fairDeal && _("Fair deal"),
    match.scripted && _("Scripted deal"),
    match.clock && clockRule(match.clock),
  ];
  return all.filter(Boolean);
}

/**
 * @param {any} table
 * @param {string} name
 */
export function heading(table, name) {
  const { tournamentId } = table.match;
  const way = tournamentId ? { href: `#/tournament/${tournamentId}`, "aria-label": _("Back to the tournament") } : { href: "#/", "aria-label": _("Back to the lobby") };
  return h(
    "div",
    { class: "heading" },
    h("a", { class: "home", ...way }),
    h("div", {}, h("h1", {}, h("bdi", {}, name)), h("small", {}, facts(table).join(" · "))),
  );
}

/**
 * For the bar of a phone, whose strip of seats leaves no room for the heading.
 * @param {any} table
 * @param {string} name
 */
export const shortHeading = (table, name) =>
  table.match.seats.length > 1 && h("span", { class: "short-heading" }, [isolated(name), ...facts(table)].join(" · "));

/** @param {any} match */
function siteLinks({ tournamentId }) {
  const links = [
    tournamentId && [`#/tournament/${tournamentId}`, _("This tournament")],
    ["#/", pgettext("a page", "Play")],
    ["#/tournaments", _("Tournaments")],
    ["#/daily", _("Daily")],
    ["#/ratings", _("Ratings")],
    ["#/players", _("Players")],
    ["#/account", session() ? _("Your account") : _("Sign in")],
  ];
  return h("ul", { class: "site-links", "aria-label": _("Pages") }, links.filter(Boolean).map(([href, label]) => h("li", {}, h("a", { href }, label))));
}

/**
 * @param {{table: any, name: string, scene: any, looks: unknown, close: () => void}} context
 */
export function menu({ table, name, scene, looks, close }) {
  const { match } = table;
  const { moves } = scene;
  /** @param {any} move */
  function play(move) {
    close();
    return scene.play(move);
  }
  const summary = ngettext("{count} move as a list", "All {count} moves as a list", moves.length);
  return h(
    "div",
    { class: "menu" },
    actions(table, close),
    button(_("Settings"), openSettings),
    h("h3", {}, h("bdi", {}, name)),
    h("div", { class: "row" }, facts(table).map((fact) => tag(fact))),
    playerList(table),
    optionsLine(table),
    match.clock && quiet(timeOutRule(match.clock)),
    match.challenge && match.status === "ACTIVE" && !match.challenge.dropped && quiet(dailyRule(match.challenge)),
    match.status !== "OPEN" && match.status !== "ABORTED" && !match.challenge && termsNote(match),
    looks,
    moves.length > 0 && h("details", {}, h("summary", {}, summary), moveList({ moves, play })),
    siteLinks(match),
  );
}
