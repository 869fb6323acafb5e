// Reads server-sent events with fetch. EventSource cannot send a token or see a heartbeat, and Node 20 has none.

import { isTemporary, parsed, Refusal, refusalOf, unexpected, unreachable } from "./refusal.js";
import { delayAfter, sleep, Watchdog } from "./waiting.js";

/** @typedef {{silenceSeconds: number, signal?: AbortSignal, onConnection?: (connected: boolean) => void}} Listening */

// A stream that lasted this long was healthy, so its loss does not lengthen the back-off.
const HEALTHY_MS = 5000;

/**
 * What `read` yields, over one connection after another. It ends when the signal is aborted, and throws a final refusal.
 * @template Message, Item
 * @param {() => {url: URL, headers: Record<string, string>}} request Called for each connection.
 * @param {(messages: AsyncIterable<Message>) => AsyncIterable<Item>} read Called for each connection.
 * @param {Listening} listening
 * @returns {AsyncGenerator<Item, void, void>}
 */
export async function* reconnecting(request, read, { silenceSeconds, signal, onConnection }) {
  let failures = 0;
  /** @type {boolean | undefined} */
  let connected;
  const report = (/** @type {boolean} */ now) => {
    if (now !== connected) onConnection?.(now);
    connected = now;
  };

  while (!signal?.aborted) {
    const watchdog = new Watchdog(silenceSeconds, signal);
    const started = performance.now();
    let refusal = unreachable();
    try {
      for await (const item of read(messagesOf(request(), watchdog, () => report(true)))) {
        if (signal?.aborted) return;
        yield item;
      }
    } catch (error) {
      if (!isTemporary(error)) throw error;
      refusal = error;
    } finally {
      watchdog.close();
    }
    if (signal?.aborted) return;
    if (connected && performance.now() - started > HEALTHY_MS) failures = 0;
    report(false);
    await sleep(delayAfter(refusal, failures++), signal);
  }
}

/**
 * The data of each message on one connection. Whatever breaks the connection is thrown as a Refusal.
 * @template Message
 * @param {{url: URL, headers: Record<string, string>}} request
 * @param {Watchdog} watchdog
 * @param {() => void} opened
 * @returns {AsyncGenerator<Message>}
 */
async function* messagesOf({ url, headers }, watchdog, opened) {
  const request = { headers: { ...headers, Accept: "text/event-stream" }, signal: watchdog.signal };
  // Without no-store, a browser's cache may make a second request for the same URL wait for the first.
  const reply = await fromNetwork(fetch(url, { ...request, cache: "no-store" }), watchdog);
  if (!reply.ok) throw refusalOf(reply, await fromNetwork(reply.text(), watchdog));
  if (!reply.body || !reply.headers.get("Content-Type")?.startsWith("text/event-stream")) throw unexpected(reply);
  opened();

  let event = "";
  let data = "";
  for await (const line of linesOf(reply.body, watchdog)) {
    if (line.startsWith("event:")) event = line.slice("event:".length).trim();
    if (line.startsWith("data:")) data += `${line.slice("data:".length)}\n`;
    if (line) continue;
    if (data) {
      const value = parsed(data);
      if (value === undefined) throw unreachable(new SyntaxError("A message of the stream is not JSON."));
      if (event === "refusal") throw new Refusal(value);
      if (event === "" || event === "message") yield value;
    }
    event = data = "";
  }
}

/**
 * @param {ReadableStream<Uint8Array>} body
 * @param {Watchdog} watchdog
 */
async function* linesOf(body, watchdog) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (true) {
    const { done, value } = await fromNetwork(reader.read(), watchdog);
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split(/\r?\n/);
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * @template T
 * @param {Promise<T>} step
 * @param {Watchdog} watchdog
 */
function fromNetwork(step, watchdog) {
  return watchdog.within(step).catch((cause) => {
    throw unreachable(cause);
  });
}
