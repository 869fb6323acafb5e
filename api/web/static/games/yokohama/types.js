// Types for the type checker. No page loads this file.

/** @typedef {import("../../kifu/types.js").Schemas} Schemas */
/** @typedef {Schemas["YokohamaView"]} View */
/** @typedef {Schemas["YokohamaTile"]} Tile */
/** @typedef {Schemas["YokohamaPlayer"]} Player */
/** @typedef {Schemas["YokohamaMove"]} Details */
/** @typedef {{item: string, count: number}} Amount */
/** @typedef {{notation: string, label: string, details: Details}} Move */
/** @typedef {{text: string, payload: any}} Event */

/**
 * What every part of the drawing is given.
 * @typedef {object} Table
 * @property {View} view
 * @property {number | null} seat The viewer's.
 * @property {(seat: number) => string} nameOf
 * @property {import("./offers.js").Offers} offers
 * @property {(anchor: string) => unknown} trace The mark of a rival who has just changed that place.
 */

export {};
