// Plays back what the other seats did.

/** @param {{table: any, drawing: any, root: HTMLElement, signal: AbortSignal, redraw: () => void}} context */
export function openPlayback({ table }) {
  function recent() {
    const seat = table.match.you?.seat;
    /** @type {import("./events.js").MatchEvent[]} */
    const standing = table.log.filter((/** @type {any} */ { version }) => !table.undone.has(version));
    const lastOwn = standing.findLastIndex((event) => event.seat === seat && event.move !== null);
    return standing.slice(lastOwn + 1).filter((event) => event.payload);
  }

  return { shown: () => null, caption: () => "", isPlaying: () => false, skip() {}, recent };
}
