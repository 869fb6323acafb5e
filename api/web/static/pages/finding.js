// The lobby's ways to find a game: quick match and invitations.

/**
 * The button for a game's card.
 * @param {any} _game
 * @returns {unknown}
 */
export const quickMatchButton = (_game) => null;

/**
 * Reads the player's open invitations, and draws them. The lobby calls it each time it polls.
 * @returns {Promise<unknown>}
 */
export const invitations = async () => null;
