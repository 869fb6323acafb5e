// Draws the strip along the bottom of every page: a player's open tables in large, and their notices below.

import { classes, h, patch } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { tableName } from "../tournament/table-name.js";
import { button } from "./controls.js";
import { sentenceOf, tableSentence } from "./notice-words.js";
import { alertInTitle } from "./title-alert.js";
import { isolated } from "./words.js";

/** @typedef {import("./notice-words.js").Notice} Notice */
/** @typedef {import("./table-alerts.js").OpenTable & {mayDismiss: boolean}} Table */

export const MOST = 20;
const SETTLE_MS = 500;

/** @param {Notice} notice */
export const isCall = (notice) => notice.kind === "REFEREE_CALLED";

/** @param {HTMLElement} strip */
export function clearStrip(strip) {
  patch(strip, []);
  alertInTitle(false);
}

/**
 * Returns a function that shows every table, and the first notice alone until the player asks for more.
 * @param {HTMLElement} strip
 * @param {Map<string, {name: string}>} catalogue
 * @param {(matchId: string) => void} dismiss
 */
export function stripDrawer(strip, catalogue, dismiss) {
  let expanded = false;
  let firsts = "";
  /** @type {number | undefined} */
  let settling;
  /** @param {string} game */
  const nameOf = (game) => catalogue.get(game)?.name ?? game;
  /** @param {string} matchId */
  const dismissButton = (matchId) => button("×", () => dismiss(matchId), { class: "dismiss", "aria-label": _("Dismiss") });

  /** @param {Table} table */
  function tableAlert({ matchId, game, tournament, mayDismiss }) {
    const where = [tournament && isolated(tournament), tableName(matchId)].filter(Boolean).join(" · ");
    const words = h("span", {}, h("b", {}, tableSentence(matchId, nameOf(game))), h("small", {}, where));
    return h(
      "div",
      { class: "table-alert", role: "alert", "data-key": matchId },
      h("a", { href: `#/match/${matchId}` }, words, h("span", { class: "go" }, _("Play"))),
      mayDismiss && dismissButton(matchId),
    );
  }

  /**
   * A tap that was meant for what was here before must not lead away from the page.
   * @param {string} shown
   */
  function settle(shown) {
    if (shown === firsts) return;
    firsts = shown;
    strip.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => strip.classList.remove("settling"), SETTLE_MS);
  }

  /**
   * @param {Table[]} tables
   * @param {Notice[]} notices
   */
  return function draw(tables, notices) {
    if (notices.length < 2) expanded = false;
    settle(`${tables[0]?.matchId} ${notices[0]?.matchId}`);
    const toggle = () => {
      expanded = !expanded;
      draw(tables, notices);
    };
    const label = expanded ? _("Less") : ngettext("{count} more", "{count} more", notices.length - 1);
    const more = notices.length > 1 && button(label, toggle, { "data-key": "more", "aria-expanded": String(expanded) });
    const rows = notices
      .slice(0, expanded ? MOST : 1)
      .map((notice, place) =>
        h(
          "li",
          { "data-key": notice.matchId, class: classes(isCall(notice) && "call") },
          h("a", { href: `#/match/${notice.matchId}` }, sentenceOf(notice, nameOf(notice.game))),
          place === 0 && more,
          dismissButton(notice.matchId),
        ),
      );
    patch(strip, [
      tables.length > 0 && h("div", { class: "table-alerts" }, tables.map(tableAlert)),
      rows.length > 0 && h("ul", {}, rows),
    ]);
    alertInTitle(tables.length > 0 ? _("Your table is open") : notices.some(isCall) && _("A referee is called"));
  };
}
