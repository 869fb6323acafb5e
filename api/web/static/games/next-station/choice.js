// Narrows the legal moves, click by click, to the one that the player means.

import { _ } from "../../core/language.js";

/** @import {Details, Move, Tunnel} from "./types.js" */

/**
 * What tells moves apart, in the order asked. A station that is `implied` needs no click when there is only one.
 * @type {{prompt: string, of: (details: Details) => string | undefined, index: number, implied?: boolean}[]}
 */
const QUESTIONS = [
  { prompt: _("Pick a ringed station."), of: ({ tunnels }) => tunnels[0]?.end, index: 0 },
  { prompt: _("Pick the station to draw from."), of: ({ tunnels }) => tunnels[0]?.start, index: 0, implied: true },
  { prompt: _("Pick the second station."), of: ({ tunnels }) => tunnels[1]?.end, index: 1 },
  { prompt: _("Pick the station to draw from."), of: ({ tunnels }) => tunnels[1]?.start, index: 1, implied: true },
  { prompt: _("Pick the station that counts twice."), of: ({ doubled }) => doubled ?? undefined, index: 2, implied: true },
];

/**
 * The `stations` to offer, the tunnels `settled` so far, and the `possible` next ones.
 * @typedef {{prompt: string, stations: Set<string>, mayPass: boolean, settled: Tunnel[], possible: Tunnel[]}} Question
 */

/**
 * The move once that is settled, and until then the next question.
 * @param {Move[]} moves
 * @param {string | null} power
 * @param {(string | undefined)[]} clicks Stations, and undefined for "no tunnel".
 * @returns {{move?: Move, question?: Question}}
 */
export function narrow(moves, power, clicks) {
  let left = moves.filter(({ details }) => details.power === power);
  const unused = [...clicks];
  for (const { prompt, of, index, implied } of QUESTIONS) {
    const answers = new Set(left.map(({ details }) => of(details)));
    const first = index === 0 && !implied;
    if (!first && answers.size === 1 && (implied || answers.has(undefined))) continue;
    if (!unused.length) {
      const stations = new Set([...answers].flatMap((answer) => answer ?? []));
      const each = new Map(left.flatMap(({ details }) => details.tunnels[index] ?? []).map((tunnel) => [tunnel.start + tunnel.end, tunnel]));
      const settled = left[0]?.details.tunnels.slice(0, index) ?? [];
      return { question: { prompt, stations, mayPass: answers.has(undefined), settled, possible: [...each.values()] } };
    }
    const click = unused.shift();
    left = left.filter(({ details }) => of(details) === click);
  }
  return { move: left[0] };
}
