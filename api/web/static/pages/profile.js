// One player: their ratings, games, matches and records.

import { games, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, ngettext, pgettext } from "../core/language.js";
import { pagedList } from "../core/paged.js";
import { fetchRecords } from "../core/records.js";
import { save } from "../core/save.js";
import { session } from "../core/session.js";
import { button, panel, quiet, row, table, tag } from "../ui/controls.js";
import { matchEntries, moreButton } from "../ui/lists.js";
import { ratingChart } from "../ui/rating-chart.js";
import { day, isolated } from "../ui/words.js";

/** @typedef {import("../core/types.js").Page} Page */
/** @typedef {import("../ui/lists.js").Catalogue} Catalogue */

/**
 * @typedef {object} Profile
 * @property {string} id
 * @property {string} name
 * @property {string | null} handle
 * @property {string | null} registeredAt
 * @property {number} missedReveals
 * @property {number} missedRevealsAtShortNotice
 * @property {{game: string, displayRating: number, rank: number, matches: number}[]} ratings
 * @property {{game: string, played: number, won: number}[]} games
 */

/**
 * Inviting and blocking. It draws nothing on the visitor's own page, or on a bot's.
 * @param {Profile} profile
 * @param {Catalogue} catalogue
 * @param {() => void} redraw
 */
async function contact(profile, catalogue, redraw) {
  const visitor = session()?.id;
  if (!profile.registeredAt || [visitor, profile.id].includes("admin") || visitor === profile.id) return () => null;
  // A limited token may be unable to read the blocks.
  let blocks = visitor ? await get("me/blocks").catch(() => null) : null;

  /** @param {"block" | "unblock"} action */
  const change = (action) => async () => {
    blocks = await post(`players/${profile.id}/${action}`);
    redraw();
  };

  return () => {
    if (blocks?.players.some((/** @type {{id: string}} */ { id }) => id === profile.id)) {
      return [
        quiet(_("You have blocked this player. You do not see their chat, and invitations and quick matches cannot join you two.")),
        button(_("Unblock"), change("unblock")),
      ];
    }
    const links = [...catalogue.values()].map((game) =>
      h("a", { class: "button", href: `#/new/${game.id}?invite=${profile.id}` }, game.name));
    return [
      h("details", {}, h("summary", {}, _("Invite to a game")), h("div", { class: "row" }, links)),
      blocks && button(_("Block"), change("block")),
    ];
  };
}

/**
 * @param {Profile} profile
 * @param {AbortSignal} signal
 * @param {() => void} redraw
 */
function recordsPanel(profile, signal, redraw) {
  let status = "";

  /** @param {string} text */
  function say(text) {
    status = text;
    redraw();
  }

  async function download() {
    say(_("Fetching… Stay on this page."));
    try {
      const records = await fetchRecords(profile.id, (count) => (count < 20 || count % 20 === 0) && say(_("Fetching… {count} so far.", { count })), signal);
      if (records.length) save(`kifu-records-${profile.id}.ndjson`, new Blob(records, { type: "application/x-ndjson" }));
      say(records.length
        ? ngettext("Saved {count} record.", "Saved {count} records.", records.length)
        : _("There is no finished match to download yet."));
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
  }

  return () =>
    panel(_("Records"),
      quiet(_("Every move of each finished match that you may see, in one file with a match on each line.")),
      button(_("Download the records"), download),
      h("p", { role: "status" }, status));
}

/**
 * @param {Profile} profile
 * @param {Catalogue} catalogue
 */
function gamesPanel(profile, catalogue) {
  const rows = profile.games.map(({ game, played, won }) => row([catalogue.get(game)?.name ?? game, played, won]));
  return panel(_("Games and wins"),
    rows.length ? table([_("Game"), pgettext("counted games", "Played"), pgettext("counted games", "Won")], rows) : h("p", {}, _("No finished game yet.")),
    h("small", {}, _("Private matches are not counted.")),
    profile.missedReveals > 0 &&
      h("p", {}, ngettext("{count} fair deal called off because this player did not finish the shuffle.",
        "{count} fair deals called off because this player did not finish the shuffle.", profile.missedReveals)),
    profile.missedRevealsAtShortNotice > 0 &&
      h("p", {}, ngettext("{count} fair deal called off because this player missed a shuffle at short notice.",
        "{count} fair deals called off because this player missed a shuffle at short notice.", profile.missedRevealsAtShortNotice)));
}

/** @param {Page} page */
export async function profilePage(page) {
  /** @type {[Profile, Catalogue]} */
  const [profile, catalogue] = await Promise.all([get(`players/${page.id}/profile`), games()]);
  const isOwn = profile.id === session()?.id;
  // Each cancelled search for a game leaves an aborted match that never began.
  const matches = pagedList(`players/${profile.id}/matches`, {}, { keep: (match) => match.startedAt || !match.endedAt });
  const ratings = profile.ratings
    .filter(({ game }) => catalogue.has(game))
    .map((rating) => ({ ...rating, history: pagedList(`players/${profile.id}/ratings/${rating.game}`, {}, { step: 200 }) }));
  const [drawContact] = await Promise.all([
    contact(profile, catalogue, draw),
    matches.refresh(),
    ...ratings.map(({ history }) => history.refresh()),
  ]);
  const drawRecords = recordsPanel(profile, page.signal, draw);

  /** @param {typeof ratings[number]} rated */
  const ratingPanel = ({ game, displayRating, rank, matches: count, history }) =>
    panel(_("Rating in {game}", { game: catalogue.get(game)?.name }),
      h("p", {}, h("b", { class: "rating" }, displayRating), " ",
        ngettext("Place {rank}, after {count} rated game", "Place {rank}, after {count} rated games", count, { rank })),
      ratingChart(history.items),
      moreButton(history, draw, _("Show earlier ratings")));

  function draw() {
    const about = [
      profile.handle && isolated(`@${profile.handle}`),
      profile.registeredAt ? _("Here since {day}", { day: day(profile.registeredAt) }) : _("One of this server's bots"),
    ];
    page.draw(profile.name,
      h("div", { class: "panel profile" },
        h("div", { class: "heading" }, h("h1", {}, h("bdi", {}, profile.name)), isOwn && tag(_("You")),
          session()?.id === "admin" && profile.registeredAt && h("a", { href: `#/admin?player=${profile.id}` }, _("Manage"))),
        quiet(about.filter(Boolean).join(" · ")),
        drawContact()),
      h("div", { class: "columns" },
        h("div", { class: "stack" }, gamesPanel(profile, catalogue), ratings.map(ratingPanel), drawRecords()),
        panel(_("Public matches"), matchEntries(matches.items, catalogue, _("No public match yet."), profile.id), moreButton(matches, draw))));
  }
  draw();
}
