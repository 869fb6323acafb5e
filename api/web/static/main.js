// Opens the page that the address names.

import { create, h, patch } from "./core/dom.js";
import { startFairDeals } from "./core/fair-deals.js";
import { _ } from "./core/language.js";
import { problemText } from "./core/problems.js";
import { onSessionChange, session } from "./core/session.js";
import { matchPage } from "./match/page.js";
import { accountPage } from "./pages/account.js";
import { adminPage } from "./pages/admin.js";
import { appsPage } from "./pages/apps.js";
import { authorizePage } from "./pages/authorize.js";
import { dailyPage } from "./pages/daily.js";
import { devicePage } from "./pages/device.js";
import { invitePage } from "./pages/invite.js";
import { learnPage } from "./pages/learn.js";
import { lobbyPage } from "./pages/lobby.js";
import { newMatchPage } from "./pages/new-match.js";
import { playersPage } from "./pages/players.js";
import { profilePage } from "./pages/profile.js";
import { ratingsPage } from "./pages/ratings.js";
import { recoverPage } from "./pages/recover.js";
import { newTournamentPage } from "./tournament/create.js";
import { tournamentsPage } from "./tournament/list.js";
import { tournamentPage } from "./tournament/page.js";
import { slipsPage } from "./tournament/slips.js";
import { startExplaining } from "./ui/explain.js";
import { startFrame } from "./ui/frame.js";
import { startNotices } from "./ui/notices.js";

const PAGES = new Map([
  ["", lobbyPage],
  ["learn", learnPage],
  ["new", newMatchPage],
  ["match", matchPage],
  ["tournaments", tournamentsPage],
  ["new-tournament", newTournamentPage],
  ["tournament", tournamentPage],
  ["invite", invitePage],
  ["slips", slipsPage],
  ["daily", dailyPage],
  ["ratings", ratingsPage],
  ["account", accountPage],
  ["apps", appsPage],
  ["recover", recoverPage],
  ["authorize", authorizePage],
  ["device", devicePage],
  ["players", playersPage],
  ["player", profilePage],
  ["admin", adminPage],
]);

let leaving = new AbortController();
let current;

const showAccount = () => (document.querySelector("#account").textContent = session()?.name ?? _("Sign in"));

async function openPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, id = ""] = path.split("/");
  // Each visit has a root of its own, so a late reply cannot draw over the next page.
  const root = create(h("div", { class: "page" }, h("p", { class: "quiet" }, _("Loading…"))));
  const page = {
    id: encodeURIComponent(id),
    root,
    signal,
    query: new URLSearchParams(query),
    draw(title, ...content) {
      if (!signal.aborted) document.title = `${title} · kifu`;
      patch(root, content);
    },
    fail(error) {
      page.draw(_("Not available"), h("h1", {}, _("This page is not available")), h("p", {}, problemText(error)),
        h("a", { class: "button", href: "#/" }, _("Back to the lobby")));
    },
  };
  document.querySelector("main").replaceChildren(root);
  current = page;
  showAccount();
  for (const link of document.querySelectorAll("header.site nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  try {
    if (!PAGES.has(name)) throw new Error(_("There is no page at this address."));
    await PAGES.get(name)(page);
  } catch (error) {
    page.fail(error);
  }
}

addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  openPage();
  document.querySelector("main").focus();
  scrollTo(0, 0);
});
// The server no longer has the last updates that it sent, so all that the page holds may be wrong.
addEventListener("kifu:reload", openPage);
// A form looks the same to everyone, and must keep what a newcomer typed before giving a name.
onSessionChange(() => (current.isForm ? showAccount() : openPage()));
startFrame();
startExplaining();
startFairDeals();
startNotices();
openPage();
