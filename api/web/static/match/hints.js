// Shows each of a game's hints once.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { prefer, preferences } from "../core/preferences.js";
import { button } from "../ui/controls.js";
import { note } from "./notes.js";

const KEY = "kifu.hints";

/** @returns {string[]} */
function stored() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? "[]")];
  } catch {
    return [];
  }
}

const seen = new Set(stored());

function store() {
  try {
    localStorage.setItem(KEY, JSON.stringify([...seen]));
  } catch {
    // Where storage is blocked, the hints come again on the next visit.
  }
}

/** Every hint will show once more. */
export function showHintsAgain() {
  seen.clear();
  store();
  prefer({ hints: true });
}

/**
 * Returns a function that gives the note for a scene. A hint is spent once it is hidden, or the player has moved on from it.
 * @param {{game: string, lesson: any, redraw: () => void}} context
 */
export function openHints({ game, lesson, redraw }) {
  /** @type {{key: string, decision: string | null} | null} */
  let showing = null;

  function spend() {
    if (showing) seen.add(showing.key);
    showing = null;
    store();
  }

  function dismiss() {
    spend();
    redraw();
  }

  /**
   * @param {any} scene
   * @param {string | null} decision
   */
  return (scene, decision) => {
    if (showing && showing.decision !== decision) spend();
    if (!lesson || !preferences().hints || scene.proposed) return null;
    const spent = [...seen].filter((key) => key.startsWith(`${game} `)).map((key) => key.slice(game.length + 1));
    const hint = lesson.hint({ ...scene, seenHints: new Set(spent) });
    const key = `${game} ${hint?.key}`;
    if (!hint || seen.has(key)) return null;
    showing = { key, decision };
    return note(`hint ${key}`, { label: _("Hint"), kind: "hint" }, h("span", {}, hint.text), [
      button(_("Got it"), dismiss),
      button(_("No more hints"), () => prefer({ hints: false }), { class: "plain-button" }),
    ]);
  };
}
