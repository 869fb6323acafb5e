// The page of one match: one screen, with the game's own drawing on its stage.

import { classes, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { prefer, preferences } from "../core/preferences.js";
import { drawingOf, lessonOf } from "../games/index.js";
import { button } from "../ui/controls.js";
import { addressOfMatch } from "./actions.js";
import { bar, isOwnTurn } from "./bar.js";
import { openChat } from "./chat.js";
import { isLow, tickClocks } from "./clocks.js";
import { dailyUrgency, dailyWarning } from "./daily.js";
import { openDrawers } from "./drawers.js";
import { openHints, showHintsAgain } from "./hints.js";
import { sign } from "./icons.js";
import { log } from "./log.js";
import { heading, menu, shortHeading } from "./menu.js";
import { openMoving } from "./moving.js";
import { openNotes } from "./notes.js";
import { openPlayback } from "./playback.js";
import { callNote, lookList, refereeButtons, rulingNote } from "./refereeing.js";
import { replayControls } from "./replay.js";
import { openScenes } from "./scene.js";
import { seatList } from "./seats.js";
import { openStage } from "./stage.js";
import { openTable } from "./table.js";
import { takebackNotes } from "./takeback.js";
import { guardTaps } from "./taps.js";
import { timeOutNote } from "./time-out.js";
import { followTournament } from "./tournament-table.js";
import { openUpkeep } from "./upkeep.js";

/** @typedef {import("./drawers.js").Drawer} Drawer */

// match.css has the first of these too.
const NARROW = matchMedia("(max-width: 700px)");
const ROOM_BESIDE = matchMedia("(min-width: 1100px)");
const ROOM_BESIDE_WIDE = matchMedia("(min-width: 1640px)");

/** @param {import("../core/types.js").Page} page */
export async function matchPage(page) {
  const { root, signal } = page;
  let isDue = false;
  let isReady = false;

  function redraw() {
    if (isDue) return;
    isDue = true;
    // Not an animation frame: a tab in the background must still put "Your turn" in its title.
    setTimeout(() => {
      isDue = false;
      if (isReady && !signal.aborted) draw();
    }, 16);
  }

  /** @param {Error} error */
  function refused(error) {
    isReady = false;
    page.fail(error);
  }

  const table = await openTable({ id: page.id, inviteCode: page.query.get("invite"), signal, changed: redraw, refused });
  if (signal.aborted) return;
  // Whoever is sent this address can then join or watch.
  if (table.match.inviteCode && !table.match.challenge) history.replaceState(history.state, "", addressOfMatch(table.match));

  const { game } = table.match;
  /** @type {any} */
  const drawing = drawingOf(game);
  const lesson = lessonOf(game);
  const context = { table, drawing, root, signal, redraw };
  const isRoomy = () => (drawing.wide && table.match.view ? ROOM_BESIDE_WIDE : ROOM_BESIDE).matches;
  const drawers = openDrawers({ root, redraw, isRoomy });
  const notes = openNotes(context);
  const moving = openMoving({ table, redraw, answered: guardTaps(signal) });
  const playback = openPlayback(context);
  const setScene = openScenes({ table, playback, moving, drawers, redraw, isNarrow: () => NARROW.matches });
  const chat = openChat({ ...context, isInSight: () => drawers.isInSight({ key: "chat", stands: true }) });
  const tournament = table.match.tournamentId ? followTournament(context) : null;
  const stage = openStage({ ...context, tournament });
  const looks = lookList(context);
  const hint = openHints({ game, lesson, redraw });
  const upkeep = openUpkeep({ root, drawers });
  const news = [
    takebackNotes(table, redraw),
    () => callNote(table),
    rulingNote(table, redraw),
    timeOutNote(table, redraw),
    dailyWarning(table, redraw),
    () => tournament?.announcement(),
    () => tournament?.early(),
  ];

  function howToPlay() {
    const again = () => {
      showHintsAgain();
      drawers.close();
    };
    const hintButtons = h("div", { class: "row" },
      button(_("Show the hints again"), again),
      NARROW.matches && preferences().hints && button(_("No more hints"), () => prefer({ hints: false })));
    return [table.match.you && hintButtons, lesson?.howToPlay(game, table.match.options)];
  }

  /** @returns {Drawer[]} */
  function ownDrawers() {
    const rulings = refereeButtons(table);
    const all = [
      rulings && { key: "referee", label: _("Referee"), icon: sign("referee"), stands: true, content: rulings },
      { key: "log", label: _("Log"), icon: sign("log"), stands: true, content: log(table, drawing) },
      { key: "chat", label: _("Chat"), icon: sign("chat"), stands: true, ...chat() },
      lesson && { key: "help", label: _("How to play"), icon: sign("help"), content: howToPlay },
    ];
    return /** @type {Drawer[]} */ (all.filter(Boolean));
  }

  function title() {
    const { match } = table;
    const asked = isOwnTurn(match) ? _("Your turn") : match.rulings.includes("CLOSE_CALL") && _("A referee is called");
    return asked ? `${asked} · ${table.title}` : table.title;
  }

  function draw() {
    const { match } = table;
    const { scene, handed, decision, isLive } = setScene();
    const board = scene.view ? drawing.draw(scene) : stage.withoutBoard();
    const end = !playback.isPlaying() && stage.end();
    const name = tournament?.name() ?? table.gameName;
    const inspections = looks();
    const content = () => menu({ table, name, scene, looks: inspections, close: drawers.close });
    const menuDrawer = { key: "menu", label: _("Menu"), icon: sign("menu"), content };
    const own = ownDrawers();
    const chosen = drawers.chosen();
    if (chosen && ![menuDrawer, ...own, ...handed.drawers].some(({ key }) => key === chosen)) drawers.open(null);
    const isPlayed = isLive && match.you && match.status === "ACTIVE";
    const urgent = news.map((each) => each()).filter(Boolean);
    // A hint can wait until there is nothing else to read.
    const told = urgent.length || !isPlayed ? urgent : [hint(scene, decision)].filter(Boolean);
    const tray = notes.draw(/** @type {import("./notes.js").Note[]} */ (told), !isRoomy());
    const parts = {
      ...handed.parts,
      notes: handed.parts.notes || (scene.narrow && shortHeading(table, name)),
      buttons: [handed.parts.buttons, !playback.isPlaying() && stage.endButton()],
    };
    const attributes = {
      class: classes("match", isRoomy() && "roomy", chosen && "drawer-open", !match.view && "boardless"),
      "data-game": game,
      "data-version": scene.match.version,
      "aria-busy": String(table.busy || moving.isBusy()),
    };

    const finish = upkeep({ offered: scene.moves.length ? decision : null, isOwnDoing: table.busy || moving.isBusy() });
    page.draw(
      title(),
      h("div", attributes,
        h("div", { class: "top" }, heading(table, name), seatList(scene.match, table, drawing.scoreNote), drawers.tab(menuDrawer)),
        bar({ table, moving, playback }, parts),
        h("div", { class: "middle" },
          h("div", { class: "stage play", inert: Boolean(end) }, board),
          end && h("div", { class: "end" }, end),
          h("aside", { "aria-label": _("Beside the board") }, tray, h("div", { class: "drawers" }, [menuDrawer, ...own, ...handed.drawers].map(drawers.sketch)))),
        h("div", { class: "dock", "data-repeats": true },
          match.status !== "OPEN" ? replayControls(table) : h("div", { class: "replay" }),
          h("div", { class: "tabs" }, [...handed.drawers, ...own].map(drawers.tab)))),
    );
    notes.place(finish());
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    if (drawers.chosen()) drawers.close();
    else moving.cancel();
  }

  /** What changes with the time alone. */
  const urgency = () => String([dailyUrgency(table), ...table.match.seats.map((/** @type {any} */ seat) => isLow(seat, table))]);
  let lastUrgency = urgency();
  tickClocks(page, table, () => {
    if (urgency() !== lastUrgency) redraw();
    lastUrgency = urgency();
  });
  for (const query of [NARROW, ROOM_BESIDE, ROOM_BESIDE_WIDE]) query.addEventListener("change", redraw, { signal });
  for (const type of ["kifu:shuffle-problem", "kifu:preferences"]) addEventListener(type, redraw, { signal });
  addEventListener("keydown", onKey, { signal });
  isReady = true;
  draw();
}
