// One tournament, live. With ?projector it fills the screen and has no controls.

import { games } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { input, quiet } from "../ui/controls.js";
import { moment } from "../ui/words.js";
import { aboutPanel, downloadsPanel } from "./about.js";
import { announcements } from "./announcements.js";
import { bracket } from "./bracket.js";
import { startLooking } from "./browsing.js";
import { openDesk } from "./desk/index.js";
import { followEvent } from "./event.js";
import { earlyEnd, factsOf, seatedRounds, stageTag } from "./labels.js";
import { ownPart } from "./own-part.js";
import { pairings } from "./pairings.js";
import { podium } from "./podium.js";
import { openProjector } from "./projector/index.js";
import { seedPanel } from "./seed.js";
import { standings } from "./standings.js";
import { NARROW, openTabs } from "./tabs.js";

/** @import {Page} from "../core/types.js" */
/** @import {Looking} from "./browsing.js" */
/** @import {LiveEvent} from "./event.js" */
/** @import {Tournament} from "./types.js" */

/**
 * @param {Tournament} tournament
 * @param {string} game
 */
function heading(tournament, game) {
  const { id, name, status, startsAt } = tournament;
  const projectorLink = h("a", { href: `#/tournament/${id}?projector` }, _("Projector view"));
  return h(
    "header",
    { class: "event-heading" },
    h("div", { class: "heading" }, h("h1", { dir: "auto" }, name), stageTag(tournament), projectorLink),
    quiet(
      factsOf(tournament, game),
      status === "OPEN" && startsAt && [" · ", _("starts {time}", { time: moment(startsAt) })],
    ),
  );
}

/**
 * @param {Looking} looking
 * @param {boolean} appliesToTab
 */
function searchBox(looking, appliesToTab) {
  return input("search", {
    type: "search",
    class: classes("event-search", appliesToTab && "chosen"),
    placeholder: _("Find a player"),
    "aria-label": _("Find a player"),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      looking.change({ search: target.value, pairingsPage: 0, standingsPage: 0 }),
  });
}

/**
 * What a visitor most likely came for, at this stage.
 * @param {Tournament} tournament
 * @param {boolean} hasDesk
 */
function usualTab(tournament, hasDesk) {
  const { status, format } = tournament;
  if (status === "FINISHED" || status === "ABORTED") return "standings";
  if (hasDesk) return "desk";
  if (!seatedRounds(tournament).length) return "standings";
  return format === "KNOCKOUT" ? "bracket" : "pairings";
}

/**
 * Returns the function that draws the page for players, onlookers and the organiser.
 * @param {Page} page
 * @param {LiveEvent} event
 * @param {() => string} game Gives the game's name, which the organiser can change before the start.
 */
function openBoards(page, event, game) {
  const drawDesk = openDesk(event);
  const looking = startLooking(event.redraw);
  const drawTabs = openTabs(page, event.redraw);
  NARROW.addEventListener("change", event.redraw, { signal: page.signal });

  return () => {
    const { tournament } = event;
    const desk = drawDesk();
    const parts = {
      desk,
      bracket: tournament.format === "KNOCKOUT" && bracket(tournament, looking, NARROW.matches),
      pairings: pairings(tournament, looking),
      standings: standings(tournament, looking),
      about: [aboutPanel(tournament), downloadsPanel(event), seedPanel(tournament)],
    };
    const { current, bar, part } = drawTabs(parts, usualTab(tournament, Boolean(desk)));
    const content = h(
      "div",
      { class: "tournament" },
      heading(tournament, game()),
      earlyEnd(tournament),
      ownPart(event),
      announcements(tournament),
      podium(tournament),
      bar,
      part("desk"),
      part("bracket"),
      tournament.standings.length > 0 && searchBox(looking, current === "pairings" || current === "standings"),
      h("div", { class: "event-boards" }, part("pairings"), part("standings"), part("about")),
    );
    page.draw(tournament.name, content);
  };
}

/** @param {Page} page */
export async function tournamentPage(page) {
  const [catalogue, event] = await Promise.all([games(), followEvent(page)]);
  const game = () => catalogue.get(event.tournament.game)?.name ?? event.tournament.game;
  const open = page.query.has("projector") ? openProjector : openBoards;
  event.drawWith(open(page, event, game));
}
