// Reads and commands, over REST.

import { notify } from "../ui/notice.js";
import { session, setSession } from "./session.js";

const ATTEMPTS = 8;
const PATIENCE_MS = 20_000;
const PASSING = new Set([502, 503, 504]);

export class Refusal extends Error {
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

// crypto.randomUUID is missing on plain HTTP, which is how a club's own network reaches a laptop.
export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Milliseconds before the next try. The jitter keeps a room full of players from coming back at once. */
export const backOff = (failures) => Math.min(250 * 2 ** failures, 5000) * (0.5 + Math.random() / 2);

async function attempt(url, request) {
  try {
    const reply = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    return PASSING.has(reply.status) ? null : { reply, body: await reply.blob() };
  } catch {
    return null;
  }
}

async function send(path, request, { token = session()?.token, attempts = ATTEMPTS } = {}) {
  const headers = { ...request.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  for (let failures = 0; failures < attempts; failures++) {
    if (failures) await new Promise((resume) => setTimeout(resume, backOff(failures)));
    const answer = await attempt(`v1/${path}`, { ...request, headers });
    if (!answer) continue;
    if (answer.reply.ok) return answer.body;
    const { code, detail } = await json(answer.body).catch(() => ({}));
    if (code === "UNAUTHENTICATED" && token && token === session()?.token) {
      setSession(null);
      notify("You are signed out, because this server no longer accepts this sign-in.");
    }
    throw new Refusal(code, detail ?? `The server answered ${answer.reply.status}.`);
  }
  throw new Refusal("UNAVAILABLE", "The server cannot be reached. Try again in a moment.");
}

const json = async (body) => JSON.parse(await body.text());

function withQuery(path, parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null)));
  return query ? `${path}?${query}` : path;
}

export const get = async (path, parameters, options) => json(await send(withQuery(path, parameters), {}, options));

export const list = async (path, parameters) => (await get(path, parameters)).edges.map((edge) => edge.node);

/** Every retry carries the same key, so a command whose reply was lost has no second effect. */
export async function post(path, body = {}, { token = session()?.token } = {}) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": randomText() };
  // A key belongs to a player. Without one, a retry would not be safe.
  return json(await send(path, { method: "POST", headers, body: JSON.stringify(body) }, { token, attempts: token ? ATTEMPTS : 1 }));
}

/** A plain link would carry no token. */
export async function download(name, path, parameters) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await send(withQuery(path, parameters), {}));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

let catalogue;

/** The server's games, by id. */
export async function games() {
  catalogue ??= new Map((await get("games")).map((game) => [game.id, game]));
  return catalogue;
}
