// Types for the type checker. No page loads this file.

/** @typedef {import("../kifu/types.js").Schemas} Schemas */
/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {Schemas["TournamentRole"]} Role */
/** @typedef {Schemas["TournamentRound"]} Round */
/** @typedef {Schemas["TournamentTable"]} Table */
/** @typedef {Schemas["TournamentSeat"]} Seat */
/** @typedef {Schemas["TournamentStanding"]} Standing */
/** @typedef {Schemas["RoundRecord"]} RoundRecord */
/** @typedef {Map<string, Standing>} Entrants By the player's id. */

export {};
