// Shows what has just happened. The others' moves play one by one on the boards as they were. All else moves over the newest board.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { wantsMotion } from "../core/preferences.js";
import { openMotions, placesIn } from "./motions.js";
import { seatMark } from "./seats.js";
import { openSounds } from "./sounds.js";
import { isOfTheGame, movesIn, recentEvents } from "./turns.js";

/** @typedef {import("./events.js").MatchEvent} MatchEvent */
/** @typedef {import("./motions.js").Motion} Motion */
/** @typedef {{motions?: (event: MatchEvent, view: any) => Motion[]}} Drawing */

/** More events than this, or older ones, are an absence. The board then just catches up. */
const MOST_EVENTS = 80;
const OLDEST_MS = 90_000;
/** A longer jump of the replay slider is not animated. */
const MOST_REPLAYED = 4;
const EVENTS_PATIENCE_MS = 400;
const BOARD_PATIENCE_MS = 2000;
const READING_MS = 850;
/** With more moves than this to come, each takes less time. */
const UNHURRIED_MOVES = 8;
const HURRIED_PACE = 0.6;

/** @param {any} match */
const isOnTheClock = ({ you, seats }) => Boolean(you && seats[you.seat].deadline);

/** @param {{table: any, drawing: Drawing, root: HTMLElement, signal: AbortSignal, redraw: () => void}} context */
export function openPlayback({ table, drawing, root, signal, redraw }) {
  const motions = openMotions(root, signal);
  const sounds = openSounds(table, signal);
  /** The newest board that the visitor has seen, outside a replay. */
  let board = table.match;
  /** The version up to which events have been shown. */
  let told = board.version;
  /** @type {MatchEvent | null} The move on show, while moves play one by one. */
  let playing = null;
  /** @type {number | null} The version of the replay's board. */
  let replayed = null;
  /** @type {{version: number, match: any} | null} The next board to show. Its match is null while it is on its way. */
  let coming = null;
  /** @type {{since: number, until: number}} When the wait for events or a board began, and when the move on show is over. */
  const times = { since: 0, until: 0 };
  /** @type {(() => void) | null} */
  let afterDraw = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {number} ms */
  function lookAgainIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(redraw, ms);
  }

  /** @param {number} patience */
  function mayWait(patience) {
    times.since ||= performance.now();
    const left = times.since + patience - performance.now();
    if (left > 0) lookAgainIn(left);
    return left > 0;
  }

  /**
   * Moves the events' pieces as soon as this match is on the page.
   * @param {MatchEvent[]} events
   * @param {any} match
   * @param {{pace?: number, thenWait?: boolean}} [how]
   */
  function animate(events, match, { pace = 1, thenWait = false } = {}) {
    const before = placesIn(root);
    afterDraw = () => {
      const shown = events.filter((event) => event.payload && isOfTheGame(event) && match.view);
      const all = shown.flatMap((event) => (drawing.motions?.(event, match.view) ?? []).map((motion) => ({ ...motion, seat: event.seat })));
      const ms = motions.play(all, before, pace);
      if (!thenWait) return;
      const pause = Math.max(ms, READING_MS * pace);
      times.until = performance.now() + pause;
      lookAgainIn(pause);
    };
  }

  /**
   * @param {any} match
   * @param {number} version How far its events count as shown.
   */
  function show(match, version = match.version) {
    if (version > told && table.log.slice(told, version).some(isOfTheGame)) sounds.move();
    board = match;
    told = version;
    times.since = 0;
    coming = null;
    if (match === table.match) playing = null;
  }

  function skip() {
    if (board !== table.match && playing) motions.stop();
    afterDraw = null;
    times.until = 0;
    show(table.match);
  }

  /**
   * Null until it has come.
   * @param {number} version
   */
  function boardAt(version) {
    if (version === table.match.version) return table.match;
    if (version === board.version) return board;
    if (coming?.version !== version) {
      const asked = { version, match: null };
      coming = asked;
      // A board that fails, as under a rate limit, is like one that is late.
      get(`matches/${board.id}`, { inviteCode: table.inviteCode, at: version }).then((match) => {
        asked.match = match;
        redraw();
      }, () => {});
    }
    return coming?.match;
  }

  /** @param {MatchEvent[]} events */
  function allAtOnce(events) {
    times.until = 0;
    if (events.length > 0) animate(events, table.match, { pace: movesIn(events).length > 1 ? HURRIED_PACE : 1 });
    // Events that are yet to come will move over this board.
    show(table.match, told + events.length);
  }

  /** @param {MatchEvent[]} events */
  function nextMove(events) {
    const moves = movesIn(events);
    const [move] = moves;
    const version = move[move.length - 1].version;
    const match = version >= board.version ? boardAt(version) : board;
    if (performance.now() < times.until) return lookAgainIn(times.until - performance.now());
    if (!match) {
      playing ??= move[0];
      return mayWait(BOARD_PATIENCE_MS) || allAtOnce(events);
    }
    animate(move, match, { pace: moves.length > UNHURRIED_MOVES ? HURRIED_PACE : 1, thenWait: isByAnother(move[0]) || Boolean(table.match.result) });
    playing = move[0];
    show(match, version);
    if (match !== table.match) redraw();
  }

  /** @param {MatchEvent} event */
  const isByAnother = (event) => event.move !== null && event.seat !== table.match.you?.seat;

  /** @param {MatchEvent[]} events */
  const isAbsence = (events) =>
    table.match.version - told > MOST_EVENTS || (events.length > 0 && Date.now() + table.clockSkew - Date.parse(events[0].at) > OLDEST_MS);

  function followLive() {
    const { match } = table;
    if (match.version === told) return show(match);
    /** @type {MatchEvent[]} */
    const events = table.log.slice(told, match.version);
    const isUndone = table.log.slice(told).some((/** @type {MatchEvent} */ { type }) => type === "MovesUndone");
    if (isUndone) motions.stop();
    if (isUndone || !wantsMotion() || document.hidden || !board.view || isAbsence(events)) return skip();
    if (isOnTheClock(match) || board.version === match.version) return allAtOnce(events);
    // The result would cover the last move.
    const isLastMove = match.result && events.some(({ move }) => move !== null);
    if (events.some(isByAnother) || isLastMove) return nextMove(events);
    // The board has overtaken its events. To show it now might give away a turn that is about to be played back.
    const isAhead = match.version - board.version > 1 && told + events.length < match.version;
    if (playing && performance.now() < times.until) lookAgainIn(times.until - performance.now());
    else if (!isAhead || !mayWait(EVENTS_PATIENCE_MS)) allAtOnce(events);
  }

  function followReplay() {
    const match = table.past ?? table.match;
    const from = replayed;
    replayed = table.past ? match.version : null;
    skip();
    if (from === null || from === match.version) return;
    motions.stop();
    const isStepOn = match.version > from && match.version - from <= MOST_REPLAYED;
    if (isStepOn && wantsMotion()) animate(table.log.slice(from, match.version), match);
  }

  let isDrawing = false;

  /** The page asks what to draw just before it draws. So that is when to take in the news, and a microtask later it is drawn. */
  function update() {
    if (isDrawing) return;
    isDrawing = true;
    if (table.at !== null || replayed !== null) followReplay();
    else followLive();
    sounds.notice(board);
    queueMicrotask(() => {
      const start = afterDraw;
      isDrawing = false;
      afterDraw = null;
      start?.();
    });
  }

  const isPlaying = () => playing !== null && board !== table.match;

  document.addEventListener("visibilitychange", redraw, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    /** The match to draw in place of the newest one, or null. Call it in every draw, before the other functions. */
    shown() {
      update();
      return board === table.match ? null : board;
    },

    caption: () => (playing && isPlaying() ? h("span", { class: "caption" }, playing.seat !== null && seatMark(playing.seat), h("span", {}, playing.text)) : ""),

    isPlaying,

    skip() {
      skip();
      redraw();
    },

    recent: () => recentEvents(table, table.past ?? board),
  };
}
