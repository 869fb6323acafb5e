// What a game's drawing is given to draw from.

import { isOwnTurn } from "./bar.js";

/** @typedef {import("./drawers.js").Drawer} Drawer */

/**
 * Returns a function that gives the scene as it is now. `handed` collects what the drawing then gives to the shell.
 * @param {object} context
 * @param {any} context.table
 * @param {any} context.playback
 * @param {import("./bar.js").Moving} context.moving
 * @param {{open: (key: string | null) => void}} context.drawers
 * @param {() => void} context.redraw
 * @param {() => boolean} context.isNarrow
 */
export function openScenes({ table, playback, moving, drawers, redraw, isNarrow }) {
  /**
   * What the player has picked toward a move. It lasts as long as the decision does.
   * @type {{decision: string | null}}
   */
  let picked = { decision: null };
  const kept = {};

  return () => {
    const { match, at } = table;
    const playing = playback.shown();
    const shown = table.past ?? playing ?? match;
    const isLive = at === null && !playing;
    const pending = isLive ? moving.shown() : null;
    const decision = isOwnTurn(match) ? match.you.decision : null;
    if (decision !== picked.decision || pending) picked = { decision };
    /** @type {{parts: import("./bar.js").Parts, drawers: Drawer[]}} */
    const handed = { parts: {}, drawers: [] };
    const scene = {
      match: shown,
      view: pending?.view ?? shown.view,
      seat: match.you?.seat ?? null,
      moves: isLive && decision && !pending ? match.you.legalMoves : [],
      proposed: pending?.move ?? null,
      recent: at === null ? playback.recent() : [],
      narrow: isNarrow(),
      picked,
      kept,
      redraw,
      play: (/** @type {any} */ move, /** @type {any} */ options) => moving.play(move, decision, options),
      bar(parts = {}) {
        handed.parts = parts;
      },
      /** @type {(key: string, label: string, content: unknown) => void} */
      drawer(key, label, content) {
        handed.drawers.push({ key: `game-${key}`, label, content });
      },
      openDrawer: (/** @type {string | null} */ key) => drawers.open(key ? `game-${key}` : null),
    };
    return { scene, handed, decision, isLive };
  };
}
