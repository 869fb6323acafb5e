// Fetches all of a player's records. It may take minutes, so it has no time limit, and resumes after a break.

import { backOff } from "../kifu/index.js";
import { refusalOf } from "../kifu/refusal.js";
import { _, language } from "./language.js";
import { problemText } from "./problems.js";
import { session } from "./session.js";

const ATTEMPTS = 6;
const PASSING = new Set([502, 503, 504]);

/**
 * Each whole line of the reply. It throws a TypeError if the connection breaks.
 * @param {Response} reply
 */
async function* linesOf(reply) {
  const reader = /** @type {ReadableStream} */ (reply.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * @param {string} playerId
 * @param {(count: number) => void} progress
 * @param {AbortSignal} signal
 * @returns {Promise<Blob[]>} One line for each record.
 */
export async function fetchRecords(playerId, progress, signal) {
  const token = session()?.token;
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const records = [];
  let after = "";
  for (let failures = 0; failures < ATTEMPTS; failures++) {
    if (failures) await new Promise((resume) => setTimeout(resume, backOff(failures)));
    try {
      const reply = await fetch(`v1/players/${playerId}/records?${new URLSearchParams({ after, lang: language })}`, { headers, signal });
      if (PASSING.has(reply.status)) continue;
      if (!reply.ok) throw new Error(problemText(refusalOf(reply, await reply.text())));
      for await (const line of linesOf(reply)) {
        after = JSON.parse(line).id;
        progress(records.push(new Blob([line.trimStart(), "\n"])));
        failures = 0;
      }
      return records;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
  }
  throw new Error(_("The download keeps breaking off. Try again in a moment."));
}
