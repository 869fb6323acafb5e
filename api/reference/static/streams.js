// Open subscriptions and event streams. Each has a panel of its own, so it goes on while other requests run.

import { element } from "./catalogue.js";
import { readable } from "./known.js";

const MOST_MESSAGES = 50;
// A browser has six connections to a host, and each event stream holds one.
const MOST_STREAMS = 4;

/** @type {Map<string, () => void>} From a stream's request to the function that closes it, oldest first. */
const open = new Map();

/**
 * Opens a panel. It takes the place of one for the same request, or of the oldest if there are too many.
 * @param {string} title
 * @param {string} request
 * @returns {{ signal: AbortSignal, hear: (text: string) => void, end: (why: string) => void }}
 */
export function openStream(title, request) {
  open.get(request)?.();
  if (open.size >= MOST_STREAMS) open.values().next().value?.();

  const stopping = new AbortController();
  const state = element("span", { ariaLive: "polite" }, "Listening.");
  const button = element("button", { type: "button", onclick: () => end("Stopped.") }, "Stop listening");
  const messages = element("pre", { tabIndex: 0, className: "output" });
  const panel = element(
    "section",
    { ariaLabel: title },
    element("p", {}, element("b", {}, title), button, state),
    messages,
  );
  let count = 0;

  function close() {
    stopping.abort();
    panel.remove();
    open.delete(request);
  }

  /** @param {string} why */
  function end(why) {
    if (stopping.signal.aborted) return;
    stopping.abort();
    state.textContent = why;
    button.textContent = "Close";
    button.onclick = close;
  }

  /** @param {string} text */
  function hear(text) {
    messages.prepend(element("div", {}, `${readable(text)}\n\n`));
    messages.children[MOST_MESSAGES]?.remove();
    state.textContent = `${++count} received, newest first.`;
  }

  open.set(request, close);
  document.getElementById("streams")?.prepend(panel);
  return { signal: stopping.signal, hear, end };
}
