// The organiser's desk.

import { organiserDesk } from "../organiser.js";

/**
 * @param {any} event What the tournament's page shares with its parts.
 * @returns {() => unknown} Gives the desk's sketch, or null for someone who does not run the event.
 */
export const openDesk = (event) => () => (event.role?.organises ? organiserDesk(event.tournament, event.command) : null);
