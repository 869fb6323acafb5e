// The end of a match.

import { rematchPanel } from "./rematch.js";
import { scoreSheet } from "./score-sheet.js";

/**
 * Returns a function that draws the end. It draws nothing while the match has no result.
 * @param {{table: any, drawing: any, signal: AbortSignal, redraw: () => void}} context
 */
export function openEnding({ table, signal, redraw }) {
  const rematch = rematchPanel({ table, signal, redraw });
  return () => {
    const { match } = table;
    return match.result && [scoreSheet(match), match.you && !match.tournamentId && rematch()];
  };
}
