// The calls that a fair deal makes by itself. Each is tried once, since its caller decides what to do next.

import { fillRoute, socketAddress, withQuery } from "./address.js";
import { reconnecting } from "./event-stream.js";
import { authorization, jsonOf, send } from "./http.js";
import { Socket } from "./socket.js";

/** @import { Kifu } from "./client.js" */
/** @import { KeySet, Match, MatchEvent } from "./types.js" */
/** @typedef {{token: string | null, signal: AbortSignal}} As */

const CHANGES = "subscription ($id: ID!, $after: Int) { matchEvents(id: $id, after: $after) { version } }";

export class DealServer {
  #client;
  #replied;
  /** @type {{token: string | null, socket: Socket} | undefined} */
  #shared;

  /**
   * @param {Kifu} client
   * @param {(match: Match) => void} replied Called with each Match that a call gives.
   */
  constructor(client, replied) {
    this.#client = client;
    this.#replied = replied;
  }

  /**
   * @param {string} id
   * @param {As} as
   * @returns {Promise<Match>}
   */
  async match(id, as) {
    const match = await this.#call(this.#address("/v1/matches/{id}", { id }), as);
    this.#replied(match);
    return match;
  }

  /**
   * A second reveal changes nothing, so it needs no idempotency key.
   * @param {string} id
   * @param {string} entropy
   * @param {As} as
   * @returns {Promise<Match>}
   */
  async reveal(id, entropy, as) {
    const match = await this.#call(this.#address("/v1/matches/{id}/reveal", { id }), as, { entropy });
    this.#replied(match);
    return match;
  }

  /**
   * The ids of the caller's fair deals that have not started.
   * @param {As} as
   * @returns {AsyncGenerator<string>}
   */
  async *openMatches(as) {
    for (let after = null, more = true; more; ) {
      const { edges, pageInfo } = await this.#call(this.#address("/v1/me/matches", { status: "OPEN", after }), as);
      for (const { node } of edges) if (node.fairDeal !== false) yield node.id;
      after = pageInfo.endCursor;
      more = pageInfo.hasNextPage;
    }
  }

  /**
   * The server's keys of now. A cached set could lack the newest.
   * @param {{signal?: AbortSignal}} as
   * @param {number} [retrySeconds]
   * @returns {Promise<KeySet>}
   */
  async keys({ signal }, retrySeconds = 0) {
    const { url, timeoutSeconds } = this.#client;
    const address = new URL(`${url}/.well-known/jwks.json`);
    const keySet = await jsonOf(await send(address, { cache: "no-cache" }, { retrySeconds, timeoutSeconds, signal }));
    return { keys: keySet?.keys ?? [] };
  }

  /**
   * Report each change after this view, until the signal is aborted or the server refuses.
   * A browser has few connections for streams, so all matches share a socket where there is one.
   * @param {Match} match
   * @param {(version: number) => void} changed
   * @param {As} as
   */
  async listen({ id, version: after }, changed, { token, signal }) {
    if (globalThis.WebSocket) {
      const next = (/** @type {{matchEvents: MatchEvent}} */ data) => changed(data.matchEvents?.version);
      this.#socket(token).subscribe({ query: CHANGES, variables: { id, after }, next, refused() {}, signal });
      return;
    }
    const url = this.#address("/v1/matches/{id}/stream", { id, after });
    const listening = { signal, silenceSeconds: this.#client.silenceSeconds };
    const request = () => ({ url, headers: authorization(token) });
    try {
      const read = (/** @type {AsyncIterable<MatchEvent>} */ events) => events;
      for await (const event of reconnecting(request, read, listening)) changed(event.version);
    } catch {
      // The caller also reads the match from time to time, and meets a lasting refusal there.
    }
  }

  /** @param {string | null} token */
  #socket(token) {
    if (this.#shared?.token !== token) {
      const greeting = () => ({ authorization: `Bearer ${token}` });
      this.#shared = { token, socket: new Socket(socketAddress(this.#client.url), greeting, {}) };
    }
    return this.#shared.socket;
  }

  /**
   * @param {URL} url
   * @param {As} as
   * @param {object} [body] It makes the call a POST.
   */
  async #call(url, { token, signal }, body) {
    const headers = authorization(token);
    const request = body
      ? { method: "POST", headers: { ...headers, "Content-Type": "application/json" }, body: JSON.stringify(body) }
      : { headers };
    return jsonOf(await send(url, request, { retrySeconds: 0, timeoutSeconds: this.#client.timeoutSeconds, signal }));
  }

  /**
   * @param {string} route
   * @param {Record<string, unknown>} args
   */
  #address(route, args) {
    const { path, rest } = fillRoute(route, args);
    return withQuery(this.#client.url + path, { lang: this.#client.lang, ...rest });
  }
}
