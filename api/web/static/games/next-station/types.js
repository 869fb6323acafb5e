// Types for the type checker. No page loads this file.

/** @typedef {import("../../kifu/types.js").Schemas} Schemas */
/** @typedef {Schemas["NextStationView"]} View */
/** @typedef {Schemas["NextStationSeat"]} Seat */
/** @typedef {Schemas["NextStationLine"]} Line */
/** @typedef {Schemas["NextStationStation"]} Station */
/** @typedef {Schemas["NextStationTunnel"]} Tunnel */
/** @typedef {Schemas["NextStationMove"]} Details */
/** @typedef {Schemas["MatchEvent"]} MatchEvent */
/** @typedef {{notation: string, label: string, details: Details}} Move */
/** @typedef {number[]} Point An x and a y. */

/**
 * What is printed on a sheet.
 * @typedef {Pick<Schemas["NextStationSheet"], "stations" | "guides" | "districts" | "districtGrid" | "riverPath">} Sheet
 */

/**
 * What a seat has drawn and earned on a sheet.
 * @typedef {Pick<Seat, "interchanges" | "stamps" | "penalties"> & {lines: DrawnLine[]}} Drawn
 * @typedef {Pick<Line, "pencil" | "tunnels" | "ends" | "doubled">} DrawnLine
 */

/**
 * The stations that can be clicked now, and the tunnels that the click may lead to.
 * @typedef {{stations: Set<string>, possible: Tunnel[], pick: (station: string) => void}} Offer
 */

/**
 * @typedef {object} Scene
 * @property {Schemas["Match"]} match
 * @property {View} view
 * @property {number | null} seat
 * @property {Move[]} moves
 * @property {Move | null} [proposed]
 * @property {MatchEvent[]} [recent]
 * @property {boolean} [narrow]
 * @property {Set<string>} [seenHints]
 * @property {{power?: string | null, clicks?: (string | undefined)[]}} picked
 * @property {{seat?: number | null}} kept
 * @property {(move: Move, options?: {warning?: string}) => unknown} play
 * @property {() => void} redraw
 * @property {(parts?: object) => unknown} bar
 * @property {(key: string, label: string, content: unknown) => void} drawer
 * @property {(key: string) => void} openDrawer
 */

export {};
