// Signs a player in with OAuth's authorization code and PKCE.

import { withQuery } from "./address.js";
import { jsonOf, send } from "./http.js";
import { base64url, randomText } from "./random.js";
import { Refusal } from "./refusal.js";

/** @import { Kifu } from "./client.js" */
/** @import { Code, SignInRequest } from "./types.js" */

const ANSWER_PARAMETERS = ["code", "state", "iss", "error", "error_description"];

/** The sign-ins of one client. Each waits under its `state`: in a browser, in the tab's sessionStorage. */
export class OAuth {
  #client;
  /** @type {Map<string, string>} */
  #waiting = new Map();

  /** @param {Kifu} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * The address of the consent page.
   * @param {SignInRequest} request
   */
  async start({ clientId, redirectUri = currentPage(), scope = "play", signal }) {
    if (!clientId || !redirectUri)
      throw new TypeError("A sign-in needs `clientId`, and outside a browser `redirectUri`.");
    if (!crypto.subtle) throw new TypeError("A sign-in needs a page that came over HTTPS, or from localhost.");
    const metadata = await this.#discover(signal);
    const state = randomText();
    const verifier = randomText();
    const challenge = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
    const form = { client_id: clientId, redirect_uri: redirectUri };
    this.#keep(
      state,
      JSON.stringify({ endpoint: metadata.token_endpoint, form: { ...form, code_verifier: verifier } }),
    );
    return withQuery(metadata.authorization_endpoint, {
      ...form,
      response_type: "code",
      scope,
      state,
      lang: this.#client.lang,
      code_challenge: base64url(new Uint8Array(challenge)),
      code_challenge_method: "S256",
    }).href;
  }

  /**
   * The token, or null if the address holds no answer.
   * @param {string | URL} address
   * @param {AbortSignal} [signal]
   * @returns {Promise<string | null>}
   */
  async finish(address, signal) {
    const answer = new URL(address, this.#client.url).searchParams;
    const state = answer.get("state");
    // Without a state, a `code` or an `error` is a parameter of the page's own.
    if (state === null || !(answer.has("code") || answer.has("error"))) return null;
    if (String(address) === globalThis.location?.href) removeAnswerFromPage();

    const waiting = this.#take(state);
    if (!waiting) throw refusal("FORBIDDEN", "unknown-state", "This answer is to no sign-in that is waiting here.");
    if (answer.get("iss") !== this.#client.url) {
      throw refusal("FORBIDDEN", "wrong-issuer", `This answer does not come from ${this.#client.url}.`);
    }
    if (answer.has("error")) throw refusal("FORBIDDEN", "access-denied", "The player did not allow the sign-in.");

    const { endpoint, form } = JSON.parse(waiting);
    const grant = { ...form, grant_type: "authorization_code", code: answer.get("code") };
    // A second use of a code revokes the token that the first one gave, so this is never sent again.
    return (await this.#post(endpoint, grant, { retrySeconds: 0, signal })).access_token;
  }

  /**
   * @param {string} token
   * @param {AbortSignal} [signal]
   */
  async revoke(token, signal) {
    const metadata = await this.#discover(signal);
    await this.#post(metadata.revocation_endpoint, { token }, { retrySeconds: this.#client.retrySeconds, signal });
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<Record<string, string>>}
   */
  async #discover(signal) {
    const { url, retrySeconds, timeoutSeconds } = this.#client;
    const address = new URL(`${url}/.well-known/oauth-authorization-server`);
    const metadata = await jsonOf(await send(address, {}, { retrySeconds, timeoutSeconds, signal }));
    if (metadata?.issuer !== url) {
      const detail = `The server at ${url} calls itself ${metadata?.issuer}. Use that address, or correct its public URL.`;
      throw refusal("FORBIDDEN", "wrong-issuer", detail);
    }
    return metadata;
  }

  /**
   * @param {string} endpoint
   * @param {Record<string, string>} form
   * @param {{retrySeconds: number, signal?: AbortSignal}} patience
   */
  async #post(endpoint, form, patience) {
    const { lang, timeoutSeconds } = this.#client;
    const request = { method: "POST", body: new URLSearchParams(form) };
    return jsonOf(await send(withQuery(endpoint, { lang }), request, { ...patience, timeoutSeconds }));
  }

  /**
   * @param {string} state
   * @param {string} signIn
   */
  #keep(state, signIn) {
    if (globalThis.document) sessionStorage.setItem(this.#storageKey(state), signIn);
    else this.#waiting.set(state, signIn);
  }

  /**
   * A state works once.
   * @param {string} state
   */
  #take(state) {
    const signIn = globalThis.document ? sessionStorage.getItem(this.#storageKey(state)) : this.#waiting.get(state);
    if (globalThis.document) sessionStorage.removeItem(this.#storageKey(state));
    this.#waiting.delete(state);
    return signIn;
  }

  /**
   * It names the server, so that no client of another server can finish the sign-in.
   * @param {string} state
   */
  #storageKey(state) {
    return `kifu.sign-in ${this.#client.url} ${state}`;
  }
}

const currentPage = () => globalThis.location && location.origin + location.pathname;

/** Otherwise the code would stay in the history, and a reload would bring it again. */
function removeAnswerFromPage() {
  const url = new URL(location.href);
  for (const name of ANSWER_PARAMETERS) url.searchParams.delete(name);
  history.replaceState(history.state, "", url);
}

/**
 * @param {Code} code
 * @param {string} key
 * @param {string} detail
 */
const refusal = (code, key, detail) => new Refusal({ code, key, detail });
