// A tournament on a screen that nobody touches. It all fits the window.

import { h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { quiet } from "../../ui/controls.js";
import { bracketOutline, bracketTree, countSlots, stagesOf } from "../bracket.js";
import { earlyEnd, entrantsOf, factsOf, seatedRounds, stageTag } from "../labels.js";
import { progressOf } from "../pairings.js";
import { podium } from "../podium.js";
import { tournamentQr } from "../qr.js";
import { seedStrip } from "../seed.js";
import { keepTurning } from "./pages.js";
import { entrantsPane, invitationPane, pairingsPane, pane, standingsPane } from "./panes.js";

/** @import {Page} from "../../core/types.js" */
/** @import {LiveEvent} from "../event.js" */
/** @import {Round, Tournament} from "../types.js" */

/** Classes of projector.css, from the largest type down. */
const SIZES = ["roomy", "snug", "tight"];
/** No screen has room for a bracket that starts with more tables and byes. */
const MOST_SLOTS = 8;
const LONG_TITLE = 40;
const LONG_ANNOUNCEMENT = 140;

/**
 * A knockout's layouts: its bracket from each round on, and failing those the tables beside a list of the rounds.
 * @param {Tournament} tournament
 * @param {Round} round The latest.
 */
function knockoutLayouts(tournament, round) {
  const stages = stagesOf(tournament);
  const starts = stages.filter((stage) => stage.round && countSlots(stage) <= MOST_SLOTS);
  const trees = starts.map(({ number }) => () => {
    const tree = bracketTree(stages.slice(number - 1), entrantsOf(tournament), false);
    return pane("bracket", progressOf(round), tree);
  });
  return [...trees, () => [pairingsPane(tournament, round), pane("bracket", null, bracketOutline(stages))]];
}

/**
 * The ways to fill the middle of the screen, the best first.
 * @param {Tournament} tournament
 * @param {unknown} qr
 * @returns {(() => unknown)[]}
 */
function layoutsOf(tournament, qr) {
  if (tournament.status === "OPEN") return [() => [invitationPane(tournament, qr), entrantsPane(tournament)]];
  const winners = podium(tournament);
  if (winners) return [() => [winners, standingsPane(tournament)], () => winners, () => standingsPane(tournament)];
  const round = seatedRounds(tournament).at(-1);
  if (!round) return [() => entrantsPane(tournament)];
  if (tournament.format === "KNOCKOUT") return knockoutLayouts(tournament, round);
  const hasResults = tournament.standings.some(({ ranked }) => ranked);
  return [() => [pairingsPane(tournament, round), hasResults && standingsPane(tournament)]];
}

/** @param {Tournament} tournament */
function latestAnnouncement({ announcements }) {
  const text = announcements.at(-1)?.text;
  if (!text) return null;
  const kind = text.length > LONG_ANNOUNCEMENT ? "announcements long" : "announcements";
  return h("section", { class: kind, "aria-label": _("Announcements") }, h("p", { dir: "auto" }, text));
}

/**
 * @param {Tournament} tournament
 * @param {string} game
 * @param {unknown} qr
 */
function heading(tournament, game, qr) {
  const { id, name, status } = tournament;
  const title = h("h1", { dir: "auto", class: name.length > LONG_TITLE && "long" }, name);
  const leave = h("a", { href: `#/tournament/${id}` }, _("Leave projector view"));
  return h(
    "header",
    { class: "projector-heading" },
    h(
      "div",
      {},
      h("div", { class: "projector-line" }, title, stageTag(tournament)),
      h("div", { class: "projector-line" }, quiet(factsOf(tournament, game)), leave),
      seedStrip(tournament),
    ),
    // During sign-up a larger one has a panel of its own.
    status !== "OPEN" && h("div", { class: "qr-frame" }, qr),
  );
}

/**
 * Whether anything sticks out of a panel, or below a list that turns pages.
 * @param {HTMLElement} root
 */
const overflows = (root) =>
  [...root.querySelectorAll(".projector, .projector-panes > *, .turns, .bracket")].some(
    (box) => box.scrollHeight > box.clientHeight + 1,
  );

/**
 * Returns the function that draws the projector view.
 * @param {Page} page
 * @param {LiveEvent} event
 * @param {() => string} game
 */
export function openProjector(page, event, game) {
  const qr = tournamentQr(event.id, event.redraw);
  const showPages = keepTurning(page);
  addEventListener("resize", event.redraw, { signal: page.signal });

  /**
   * @param {unknown} panes
   * @param {string} size
   */
  function draw(panes, size) {
    const { tournament } = event;
    const screen = h(
      "div",
      { class: `projector ${size}` },
      heading(tournament, game(), qr()),
      earlyEnd(tournament),
      h("div", { class: "projector-panes" }, panes),
      latestAnnouncement(tournament),
    );
    page.draw(tournament.name, screen);
  }

  /** Only the browser knows how names wrap, so each layout is tried at each size until one fits. */
  function drawFirstThatFits() {
    for (const layout of layoutsOf(event.tournament, qr())) {
      const panes = layout();
      for (const size of SIZES) {
        draw(panes, size);
        if (!overflows(page.root)) return;
      }
    }
  }

  return () => {
    drawFirstThatFits();
    showPages();
  };
}
