// What the visitor has chosen for this browser.

const KEY = "kifu.preferences";

const DEFAULTS = {
  /** A language tag. Empty follows the browser. */
  language: "",
  /** "light" or "dark". Empty follows the system. */
  theme: "",
  confirmMoves: true,
  hints: true,
  motion: true,
  sounds: false,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @returns {Preferences} */
function stored() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return DEFAULTS;
  }
}

let chosen = stored();

export const preferences = () => chosen;

/** The system's wish for less motion always holds. */
export const wantsMotion = () => chosen.motion && !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Preferences} next */
function apply(next) {
  chosen = next;
  document.documentElement.dataset.theme = chosen.theme;
  dispatchEvent(new Event("kifu:preferences"));
}

/**
 * The window then gets the event `kifu:preferences`.
 * @param {Partial<Preferences>} change
 */
export function prefer(change) {
  const next = { ...chosen, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(next));
  } catch {
    // Where storage is blocked, the choice lasts as long as the page.
  }
  apply(next);
}

addEventListener("storage", (event) => event.key === KEY && apply(stored()));
apply(chosen);
