// Many GraphQL subscriptions on one WebSocket, which speaks graphql-transport-ws.
// Each event stream would hold one of the six connections that a browser allows to a host.

import { parsed, Refusal } from "./refusal.js";
import { backOff } from "./waiting.js";

/** @import { Code, SocketOptions } from "./types.js" */

/**
 * @template Data
 * @typedef {object} Subscription
 * @property {string} query
 * @property {object | (() => object)} [variables] A function is called at each reconnection, to resume with `after`.
 * @property {(data: Data) => void} next
 * @property {(refusal: Refusal) => void} refused Called once, if the server ends the subscription for good.
 * @property {AbortSignal} [signal] Aborting it ends the subscription.
 */

/** @typedef {{message: string, extensions?: {code?: Code, key?: string, rule?: string}}} GraphqlError */
/** @typedef {Subscription<never> & {failures: number, retry?: number, stop: () => void}} Running */

/**
 * The close codes after which the same connection would be refused again.
 * @type {Record<number, Code>}
 */
const FINAL_CLOSES = { 4400: "INVALID_INPUT", 4403: "FORBIDDEN", 4406: "INVALID_INPUT" };

/** It is open while it has a subscription, and reconnects by itself. */
export class Socket {
  #url;
  #greeting;
  #WebSocket;
  #onConnection;
  #pingMs;
  #received;
  /** @type {Map<string, Running>} */
  #subscriptions = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #acknowledged = false;
  #heard = false;
  #connected = true;
  #failures = 0;
  #lastId = 0;
  /**
   * The pings of an open socket, or else the wait for the next one.
   * @type {number | undefined}
   */
  #timer;

  /**
   * @param {string} url
   * @param {() => object} greeting Gives the payload of each `connection_init`.
   * @param {SocketOptions} options
   * @param {(data: unknown) => void} [received] Called with the data of every subscription.
   */
  constructor(url, greeting, { WebSocket = globalThis.WebSocket, onConnection, pingSeconds = 10 }, received) {
    if (!WebSocket) throw new TypeError("There is no WebSocket here. Pass one, such as that of the `ws` package.");
    this.#url = url;
    this.#greeting = greeting;
    this.#WebSocket = WebSocket;
    this.#onConnection = onConnection;
    this.#pingMs = pingSeconds * 1000;
    this.#received = received;
  }

  /**
   * @template Data
   * @param {Subscription<Data>} subscription
   */
  subscribe(subscription) {
    if (subscription.signal?.aborted) return;
    const id = String(++this.#lastId);
    const stop = () => {
      if (this.#acknowledged) this.#send({ id, type: "complete" });
      this.#forget(id);
    };
    this.#subscriptions.set(id, { ...subscription, failures: 0, stop });
    subscription.signal?.addEventListener("abort", stop);
    if (this.#acknowledged) this.#start(id);
    else if (this.#subscriptions.size === 1) this.reconnect();
  }

  /** Start again now on a new connection. Call it after a change of token or language, or when the network returns. */
  reconnect() {
    this.#connectAfter(0);
  }

  /** End every subscription. */
  close() {
    for (const id of [...this.#subscriptions.keys()]) this.#forget(id);
  }

  /** @param {number} ms */
  #connectAfter(ms) {
    this.#hangUp();
    if (this.#subscriptions.size) this.#timer = setTimeout(() => this.#connect(), ms);
  }

  #connect() {
    const socket = /** @type {WebSocket} */ (new this.#WebSocket(this.#url, "graphql-transport-ws"));
    this.#socket = socket;
    socket.onopen = () => this.#send({ type: "connection_init", payload: this.#greeting() });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = ({ code, reason }) => this.#closed(code, reason);
    // Node's own WebSocket may send no close after an error.
    socket.onerror = () => this.#lost();
    // A connection can die with no word, as when a phone changes network. Silence after a ping gives it away.
    this.#timer = setInterval(() => {
      if (!this.#heard || !this.#acknowledged) return this.#lost();
      this.#heard = false;
      this.#send({ type: "ping" });
    }, this.#pingMs);
  }

  #hangUp() {
    clearInterval(this.#timer);
    for (const { retry } of this.#subscriptions.values()) clearTimeout(retry);
    const socket = this.#socket;
    this.#socket = null;
    this.#acknowledged = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // The `ws` package throws an error that has no listener.
    socket.onerror = () => {};
    socket.close();
  }

  #lost() {
    this.#connectAfter(backOff(this.#failures++));
    this.#report(false);
  }

  /**
   * @param {number} closeCode
   * @param {string} reason kifu writes "CODE: detail".
   */
  #closed(closeCode, reason) {
    if (!FINAL_CLOSES[closeCode]) return this.#lost();
    const [, code = FINAL_CLOSES[closeCode], detail = reason] = /^([A-Z_]+): (.*)$/s.exec(reason) ?? [];
    const ended = [...this.#subscriptions.values()];
    this.close();
    for (const { refused } of ended) refused(new Refusal({ code: /** @type {Code} */ (code), detail }));
  }

  /** @param {string} text */
  #receive(text) {
    const { type, id, payload } = parsed(text) ?? {};
    this.#heard = true;
    if (type === "connection_ack") {
      this.#acknowledged = true;
      for (const each of this.#subscriptions.keys()) this.#start(each);
      this.#report(true);
    } else if (type === "ping") {
      this.#send({ type: "pong" });
    } else if (type === "pong") {
      // Only a connection that has lasted resets the back-off. One that breaks after each first result must not.
      this.#failures = 0;
    } else if (type === "error" || (type === "next" && !payload.data)) {
      this.#refuse(id, (payload.errors ?? payload)[0]);
    } else if (type === "next") {
      this.#received?.(payload.data);
      this.#subscriptions.get(id)?.next(/** @type {never} */ (payload.data));
    } else if (type === "complete") {
      this.#forget(id);
    }
  }

  /**
   * @param {string} id
   * @param {GraphqlError} error
   */
  #refuse(id, { message, extensions }) {
    const subscription = this.#subscriptions.get(id);
    if (!subscription) return;
    // A room full of players shares one address, and so may meet the rate limit. That passes.
    if (extensions?.code === "RATE_LIMITED") {
      subscription.retry = setTimeout(() => this.#start(id), backOff(subscription.failures++));
      return;
    }
    this.#forget(id);
    subscription.refused(new Refusal({ ...extensions, code: extensions?.code ?? "INTERNAL", detail: message }));
  }

  /** @param {string} id */
  #start(id) {
    const { query, variables } = /** @type {Running} */ (this.#subscriptions.get(id));
    const payload = { query, variables: typeof variables === "function" ? variables() : variables };
    this.#send({ id, type: "subscribe", payload });
  }

  /** @param {string} id */
  #forget(id) {
    const subscription = this.#subscriptions.get(id);
    if (!subscription) return;
    this.#subscriptions.delete(id);
    clearTimeout(subscription.retry);
    subscription.signal?.removeEventListener("abort", subscription.stop);
    if (this.#subscriptions.size) return;
    this.#hangUp();
    this.#report(true);
  }

  /** @param {boolean} connected */
  #report(connected) {
    if (connected === this.#connected) return;
    this.#connected = connected;
    this.#onConnection?.(connected);
  }

  /** @param {object} message */
  #send(message) {
    this.#socket?.send(JSON.stringify(message));
  }
}
