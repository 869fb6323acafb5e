// Chat at a table.

/**
 * Returns a function that draws the chat panel for the match as it is now.
 * @param {{table: any, signal: AbortSignal, redraw: () => void}} _context
 * @returns {() => unknown}
 */
export function openChat(_context) {
  return () => null;
}
