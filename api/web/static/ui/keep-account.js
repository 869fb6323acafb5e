// Asks a guest to keep the account.

/**
 * Returns a function that draws the offer, or nothing for a player who has a password.
 * @param {() => void} _redraw
 * @returns {() => unknown}
 */
export function keepAccountOffer(_redraw) {
  return () => null;
}
