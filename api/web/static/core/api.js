// The page's client of the server, which acts for whoever is signed in. The library is in clients/js/.

import { Kifu, Refusal } from "../kifu/index.js";
import { notify } from "../ui/notice.js";
import { _, language } from "./language.js";
import { problemText } from "./problems.js";
import { save } from "./save.js";
import { onSessionChange, session, setSession } from "./session.js";

export { randomText } from "../kifu/index.js";

/** @typedef {any} Json Pages build their paths, so the library cannot type their arguments and replies. */
/** @typedef {{token?: string | null}} As Names another token than the session's, or none. */

// A person is waiting, and would rather hear of a failure than wait for a minute.
export const kifu = new Kifu(".", { token: session()?.token, lang: language === "en" ? undefined : language, retrySeconds: 20 });

onSessionChange(() => {
  kifu.token = session()?.token ?? null;
});

/**
 * Signs the visitor out if the call finds that their token no longer works.
 * A refusal's `message` becomes a sentence for a player, and its `detail` stays the server's.
 * @template T
 * @param {string | null} token
 * @param {Promise<T>} call
 */
async function checkingSession(token, call) {
  try {
    return await call;
  } catch (error) {
    if (error instanceof Refusal && error.code === "UNAUTHENTICATED" && token && token === kifu.token) {
      setSession(null);
      notify(_("You are signed out, because this server no longer accepts this sign-in."));
    }
    if (error instanceof Refusal) error.message = problemText(error);
    throw error;
  }
}

/** @type {(path: string) => Json} */
const route = (path) => `/v1/${path}`;

/** @type {(path: string, parameters?: Json, as?: As) => Promise<Json>} */
export const get = (path, parameters, { token = kifu.token } = {}) =>
  checkingSession(token, kifu.get(route(path), parameters, { token }));

/** @type {(path: string, parameters?: Json) => Promise<Json>} */
export const list = async (path, parameters) =>
  (await get(path, parameters)).edges.map((/** @type {Json} */ edge) => edge.node);

/** @type {(path: string, body?: Json, options?: As & {fairDeal?: boolean}) => Promise<Json>} */
export const post = (path, body, { token = kifu.token, fairDeal } = {}) =>
  checkingSession(token, kifu.post(route(path), body, { token, fairDeal }));

/**
 * Saves a file. A plain link would carry no token.
 * @param {string} name
 * @param {string} path
 * @param {Json} [parameters]
 */
export async function download(name, path, parameters) {
  save(name, await checkingSession(kifu.token, kifu.download(route(path), parameters)));
}

/** @type {Map<string, Json> | undefined} */
let catalogue;

/** The server's games, by id. */
export async function games() {
  catalogue ??= new Map((await get("games")).map((/** @type {Json} */ game) => [game.id, game]));
  return catalogue;
}

/** @param {string} id */
export async function gameNamed(id) {
  const game = (await games()).get(id);
  if (!game) throw new Error(_("This server has no such game."));
  return game;
}
