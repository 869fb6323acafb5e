// The admin's page: players, live matches, streams that were set aside, and the feed.

import { feedTab } from "../admin/feed.js";
import { playersTab } from "../admin/players.js";
import { games } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { poll } from "../core/poll.js";
import { pagedList } from "../core/paged.js";
import { session } from "../core/session.js";
import { quiet } from "../ui/controls.js";
import { matchEntries, moreButton } from "../ui/lists.js";
import { moment } from "../ui/words.js";

/** @typedef {import("../core/types.js").Page} Page */
/** @typedef {(page: Page, show: (...content: unknown[]) => void) => Promise<void>} Tab */

/** @type {Tab} */
async function matchesTab(page, show) {
  const catalogue = await games();
  const live = pagedList("admin/matches", {});
  const draw = () => show(matchEntries(live.items, catalogue, _("No match is open or being played.")), moreButton(live, draw));
  await poll(() => live.refresh().then(draw), page.signal);
}

/** @type {Tab} */
async function setAsideTab(page, show) {
  const streams = pagedList("admin/set-aside", {});
  /** @param {{stream: string, cause: string, firstFailedAt: string, lastFailedAt: string}} failed */
  const entry = ({ stream, cause, firstFailedAt, lastFailedAt }) =>
    h("li", { "data-key": stream }, h("a", { href: `#/admin/feed?${new URLSearchParams({ stream })}` },
      h("span", {}, h("b", {}, stream), h("small", {}, _("Set aside because {cause}.", { cause })),
        h("small", {}, _("First on {first}, and last on {last}", { first: moment(firstFailedAt), last: moment(lastFailedAt) })))));
  const command = h("code", {}, "kifu check");
  const draw = () =>
    show(quiet(filled(_("Streams that some node could not read in the last week. To search the whole store, run {command}."), { command })),
      streams.items.length ? h("ul", { class: "entries" }, streams.items.map(entry)) : h("p", {}, _("None was set aside.")),
      moreButton(streams, draw));
  await poll(() => streams.refresh().then(draw), page.signal);
}

/** @type {Map<string, [string, Tab]>} */
const TABS = new Map([
  ["", [_("Players"), playersTab]],
  ["matches", [_("Live matches"), matchesTab]],
  ["set-aside", [_("Set aside"), setAsideTab]],
  ["feed", [_("Feed"), feedTab]],
]);

/** @param {Page} page */
export async function adminPage(page) {
  if (session()?.id !== "admin") {
    page.draw(_("Admin"), h("div", { class: "panel narrow" }, h("h1", {}, _("Admin")),
      h("p", {}, _("This page is for the server's admin. To use it, sign in with the admin token, under “I have a token”.")),
      h("a", { class: "button", href: "#/account" }, _("Go to the account page"))));
    return;
  }
  const chosen = TABS.get(page.id);
  if (!chosen) throw new Error(_("There is no page at this address."));
  const [title, tab] = chosen;
  const links = [...TABS].map(([id, [label]]) =>
    h("a", { class: "button", href: id ? `#/admin/${id}` : "#/admin", "aria-current": id === page.id && "page" }, label));
  await tab(page, (...content) =>
    page.draw(`${title} · ${_("Admin")}`, h("div", { class: "stack narrow admin" },
      h("h1", {}, _("Admin")),
      h("div", { class: "row", role: "navigation", "aria-label": _("Admin") }, links),
      h("section", { class: "panel", "aria-label": title }, content))));
}
