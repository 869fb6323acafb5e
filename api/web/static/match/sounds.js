// A few soft notes, made on the spot, for a visitor who has asked for sounds.

import { preferences } from "../core/preferences.js";

/** Each note is its pitch in Hz, and its start and length in seconds. */
const TUNES = {
  move: [[330, 0, 0.07]],
  yourTurn: [[587, 0, 0.2], [880, 0.13, 0.4]],
  lowTime: [[988, 0, 0.09], [988, 0.18, 0.09], [988, 0.36, 0.09]],
  end: [[523, 0, 0.3], [659, 0.15, 0.3], [784, 0.3, 0.3], [1047, 0.45, 0.8]],
};
const VOLUME = 0.15;
const LOW_SECONDS = 15;

/** @type {AudioContext | undefined} */
let audio;

/** @param {number[][]} tune */
function play(tune) {
  // A browser lets a page make no sound until its visitor has touched it.
  if (!preferences().sounds || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [frequency, delay, length] of tune) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

/** Safari starts a page's audio only during a tap. */
function wake() {
  if (!preferences().sounds) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {any} match */
const isYourTurn = (match) => match.you?.legalMoves.length > 0;

/**
 * @param {any} table
 * @param {AbortSignal} signal
 */
export function openSounds(table, signal) {
  let heard = table.match;
  let hasMoved = false;
  let hasWarned = false;

  function watchClock() {
    const { you, seats, clock } = table.match;
    const deadline = you && seats[you.seat].deadline;
    const isLow = Boolean(deadline) && (Date.parse(deadline) - Date.now() - table.clockSkew) / 1000 < Math.min(LOW_SECONDS, clock.seconds / 3);
    if (isLow && !hasWarned) play(TUNES.lowTime);
    hasWarned = isLow;
  }

  const timer = setInterval(watchClock, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  addEventListener("click", wake, { signal });

  return {
    move() {
      hasMoved = true;
    },

    /**
     * Plays one tune at most for what has changed since the last call.
     * @param {any} match As the visitor sees it.
     */
    notice(match) {
      if (match.result && !heard.result) play(TUNES.end);
      else if (isYourTurn(match) && !isYourTurn(heard)) play(TUNES.yourTurn);
      else if (hasMoved && !document.hidden) play(TUNES.move);
      heard = match;
      hasMoved = false;
    },
  };
}
