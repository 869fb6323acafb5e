// Sends one request, and sends it again while that is safe and may help.

import { isTemporary, parsed, Refusal, refusalOf, unexpected, unreachable } from "./refusal.js";
import { delayAfter, sleep, Watchdog } from "./waiting.js";

/** @typedef {{reply: Response, body: Blob}} Answer */
/** @typedef {{retrySeconds: number, timeoutSeconds: number, signal?: AbortSignal}} Patience */

/**
 * @param {string | null} token
 * @returns {Record<string, string>}
 */
export function authorization(token) {
  if (!token) return {};
  // fetch would fail as if the network had, and with the token in its message.
  if (/[^ -~]/.test(token.trim())) {
    const detail = "That is not a token: it has a character that no token has.";
    throw new Refusal({ code: "UNAUTHENTICATED", key: "malformed-token", detail });
  }
  return { Authorization: `Bearer ${token.trim()}` };
}

/**
 * A successful reply with its whole body. Pass 0 as `retrySeconds` for a request that is unsafe to repeat.
 * @param {URL} url
 * @param {RequestInit} request
 * @param {Patience} patience
 * @returns {Promise<Answer>}
 */
export async function send(url, request, patience) {
  const deadline = performance.now() + patience.retrySeconds * 1000;
  for (let failures = 0; ; failures++) {
    patience.signal?.throwIfAborted();
    try {
      return await sendOnce(url, request, patience);
    } catch (error) {
      patience.signal?.throwIfAborted();
      if (!isTemporary(error) || isQuota(error)) throw error;
      const delay = delayAfter(error, failures);
      if (performance.now() + delay > deadline) throw error;
      await sleep(delay, patience.signal);
    }
  }
}

/**
 * A limit on a count, such as of unfinished matches or wrong passwords. The same request again would not get past it.
 * @param {Refusal} refusal
 */
const isQuota = ({ code, key }) => code === "RATE_LIMITED" && key.startsWith("too-many-");

/**
 * @param {URL} url
 * @param {RequestInit} request
 * @param {Patience} patience
 */
async function sendOnce(url, request, { timeoutSeconds, signal }) {
  const watchdog = new Watchdog(timeoutSeconds, signal);
  // A redirect would turn a POST into a GET, whose reply would pass for the command's.
  const redirect = request.method === "POST" ? "manual" : "follow";
  let answer;
  try {
    const replied = fetch(url, { ...request, redirect, signal: watchdog.signal });
    answer = await watchdog.within(replied.then(async (reply) => ({ reply, body: await reply.blob() })));
  } catch (cause) {
    throw unreachable(cause);
  } finally {
    watchdog.close();
  }
  if (!answer.reply.ok) throw refusalOf(answer.reply, await answer.body.text());
  return answer;
}

/** @param {Answer} answer */
export async function jsonOf({ reply, body }) {
  const value = parsed(await body.text());
  if (value === undefined) throw unexpected(reply);
  return value;
}
