import { fillRoute, serverAddress, socketAddress, withQuery } from "./address.js";
import { checkRecord } from "./check.js";
import { DealServer } from "./deal-server.js";
import { Entropies } from "./entropies.js";
import { reconnecting } from "./event-stream.js";
import { Evidence } from "./evidence.js";
import { FairDeals, mayNeedEntropy } from "./fair-deals.js";
import { EventFollower, ViewFollower } from "./followers.js";
import { authorization, jsonOf, send } from "./http.js";
import { OAuth } from "./oauth.js";
import { PendingReveals } from "./pending-reveals.js";
import { randomText } from "./random.js";
import { Refusal } from "./refusal.js";
import { requireWebCrypto } from "./signatures.js";
import { Socket } from "./socket.js";
import { Items } from "./storage.js";

/** @import { Call, CallOptions, ClientOptions, CommandOptions, LegalMove, Match, MatchEvent } from "./types.js" */
/** @import { Findings, Gathered, Reply, Route, SignInRequest, SocketOptions, StreamOptions } from "./types.js" */

/** These commands need no token. They sign someone up or in, and a repeat may do so again or find its code spent. */
const NEVER_REPEATED = /^\/v1\/(players|sessions(\/.*)?|invites\/.*)$/;

/** @type {(id: string) => string} An id as the server spells it. */
const tidyId = (id) =>
  String(id ?? "")
    .trim()
    .toLowerCase();

/** A client of one kifu server. */
export class Kifu {
  /** @type {string | null} */
  #token;
  #oauth = new OAuth(this);
  /** @type {Set<ViewFollower>} */
  #followers = new Set();
  #evidence;
  #fairDeals;
  #reveals;
  #dealServer;

  /**
   * @param {string | URL} url The server's address. It may have a path.
   * @param {ClientOptions} [options]
   */
  constructor(url, options = {}) {
    const { token = null, lang, retrySeconds = 60, timeoutSeconds = 20, silenceSeconds = 35 } = options;
    /** @readonly */
    this.url = serverAddress(url);
    this.#token = token;
    this.lang = lang;
    this.retrySeconds = retrySeconds;
    this.timeoutSeconds = timeoutSeconds;
    this.silenceSeconds = silenceSeconds;
    this.onRevealProblem = options.onRevealProblem;
    const items = new Items(this.url, options.storage);
    const evidence = new Evidence(items);
    const entropies = new Entropies(items, evidence);
    this.#evidence = evidence;
    this.#dealServer = new DealServer(this, (match) => this.#noteReply(match));
    this.#reveals = new PendingReveals(this, { server: this.#dealServer, entropies, evidence });
    this.#fairDeals = new FairDeals(this, { entropies, evidence, reveals: this.#reveals });
  }

  /** Later calls and connections use it. It is no plain field, so that a logged client does not show it. */
  get token() {
    return this.#token;
  }

  set token(token) {
    this.#token = token;
  }

  /**
   * Read, as in `get("/v1/matches/{id}", { id, at: 5 })`.
   * @template {Route<"get">} Path
   * @param {Path} route
   * @param {Call<"get", Path, CallOptions>} call
   * @returns {Promise<Reply<"get", Path>>}
   */
  async get(route, ...call) {
    const { token = this.token, signal } = call[1] ?? {};
    const reply = await jsonOf(await this.#read(route, call[0] ?? {}, { token, signal }));
    this.#received(reply, token);
    return reply;
  }

  /**
   * Read a file, such as a record or a tournament's standings.
   * @param {string} route
   * @param {Record<string, unknown>} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<Blob>}
   */
  async download(route, args = {}, options = {}) {
    return (await this.#read(route, args, options)).body;
  }

  /**
   * Send a command, as in `post("/v1/matches/{matchId}/join", { matchId })`.
   * Every try carries the same idempotency key, so the command takes effect once.
   * Creating, joining or rematching a fair deal also makes the player's entropy, and reveals it when that is safe.
   * @template {Route<"post">} Path
   * @param {Path} route
   * @param {Call<"post", Path, CommandOptions>} call
   * @returns {Promise<Reply<"post", Path>>}
   */
  async post(route, ...call) {
    const { token = this.token, signal, idempotencyKey = randomText(), fairDeal: isFair = false } = call[1] ?? {};
    const { path, rest } = fillRoute(route, call[0] ?? {});
    // A key belongs to a player, so without a token the server could not tell a repeat.
    const repeatable = Boolean(token) && !NEVER_REPEATED.test(path);
    const headers = new Headers({
      ...authorization(token),
      "Content-Type": "application/json",
      "Idempotency-Key": idempotencyKey,
    });
    const patience = { retrySeconds: repeatable ? this.retrySeconds : 0, timeoutSeconds: this.timeoutSeconds, signal };
    const sendBody = async (/** @type {object} */ body) => {
      const request = { method: "POST", headers, body: JSON.stringify(body) };
      const reply = await jsonOf(await send(this.#address(path), request, patience));
      this.#noteReply(reply);
      return reply;
    };
    try {
      const mayBeRepeat = call[1]?.idempotencyKey !== undefined;
      const command = { path, body: rest, token, idempotencyKey, mayBeRepeat, isFair, send: sendBody };
      const reply = token && mayNeedEntropy(path, rest) ? await this.#fairDeals.takeSeat(command) : await sendBody(rest);
      this.#received(reply, token);
      return reply;
    } catch (error) {
      if (error instanceof Refusal && repeatable) error.idempotencyKey = idempotencyKey;
      throw error;
    }
  }

  /**
   * Answer the decision that this view shows. If that has passed, the move is refused with STALE_DECISION.
   * @param {Match} match
   * @param {LegalMove | string} move One of `you.legalMoves`, or its notation.
   * @param {CommandOptions} [options]
   * @returns {Promise<Match>}
   */
  async play(match, move, options) {
    const notation = typeof move === "string" ? move : move.notation;
    const args = { matchId: match.id, move: notation, decision: match.you?.decision };
    return this.post("/v1/matches/{matchId}/moves", args, options);
  }

  /**
   * The match now, and again after each change, through drops and restarts. It goes on after the match ends.
   * No view is older than the one before it, or than a reply that this client has had to a command meanwhile.
   * @param {string} id
   * @param {StreamOptions & {presence?: boolean}} [options] `presence` fills in each seat's `connected`.
   * @returns {AsyncGenerator<Match, void, void>}
   */
  async *watch(id, { inviteCode, presence, ...options } = {}) {
    const args = { id, inviteCode, presence, patch: true };
    const request = () => this.#requestFor("/v1/matches/{id}/watch", args, this.token);
    const follower = new ViewFollower(id, (match) => this.#received(match, this.token));
    this.#followers.add(follower);
    try {
      yield* reconnecting(request, follower.read.bind(follower), { ...options, silenceSeconds: this.silenceSeconds });
    } finally {
      this.#followers.delete(follower);
    }
  }

  /**
   * Each event of the match once and in order, through drops and restarts. It goes on after the match ends.
   * @param {string} id
   * @param {StreamOptions & {after?: number}} [options] `after` is the version to start behind.
   * @returns {AsyncGenerator<MatchEvent, void, void>}
   */
  events(id, { inviteCode, after = 0, ...options } = {}) {
    const follower = new EventFollower(after);
    const request = () =>
      this.#requestFor("/v1/matches/{id}/stream", { id, inviteCode, after: follower.after }, this.token);
    return reconnecting(request, follower.read.bind(follower), { ...options, silenceSeconds: this.silenceSeconds });
  }

  /**
   * A WebSocket for GraphQL subscriptions. Make one, and put them all on it.
   * @param {SocketOptions} [options]
   */
  socket(options = {}) {
    const greeting = () => ({ authorization: this.token ? `Bearer ${this.token}` : undefined, lang: this.lang });
    return new Socket(socketAddress(this.url), greeting, options, (data) => this.#received(data, this.token));
  }

  /**
   * The signed receipts that are kept for a match, by rising version.
   * @param {string} matchId
   */
  receipts(matchId) {
    return this.#evidence.receipts(tidyId(matchId));
  }

  /**
   * All that a check reads: the signed record, the server's keys and what this client kept. It needs no WebCrypto.
   * @param {string} matchId
   * @param {CallOptions & {inviteCode?: string | null}} [options]
   * @returns {Promise<Gathered>}
   */
  async gather(matchId, { inviteCode, ...options } = {}) {
    const id = tidyId(matchId);
    // These come first, so that none can be newer than an honest record.
    const kept = { receipts: this.receipts(id), seats: this.#evidence.seats({ match: id }) };
    const args = { matchId: id, inviteCode, signed: true };
    const record = await jsonOf(await this.#read("/v1/matches/{matchId}/record", args, options));
    const keys = await this.#dealServer.keys({ signal: options.signal }, this.retrySeconds);
    return { matchId: id, record, keys, ...kept };
  }

  /**
   * Check a match that is over against the server's keys and all that this client kept. It replays no rules.
   * @param {string | Gathered} match Its id, or what `gather` gave, so that the very same files can be saved.
   * @param {CallOptions & {inviteCode?: string | null}} [options]
   * @returns {Promise<Findings>}
   */
  async check(match, options) {
    await requireWebCrypto();
    const { record, ...evidence } = typeof match === "object" ? match : await this.gather(match, options);
    const findings = await checkRecord(record, evidence);
    // The signature is a receipt too, so a later check notices if the record changes.
    if (findings.checks[0].verdict === "passed") this.#evidence.keepReceipt(record.signature);
    return findings;
  }

  /** Take up the reveals that are pending in the storage. Call it when the page loads, and after a sign-in. */
  resumeFairDeals() {
    return this.#reveals.resume();
  }

  /** Stop waiting to reveal, so that a process can end. The entropies stay in the storage. */
  stopFairDeals() {
    this.#reveals.stop();
  }

  /**
   * Whether this client's storage has the entropy that the viewer's seat has yet to reveal.
   * @param {Match} match
   */
  holdsEntropy(match) {
    return this.#reveals.holdsEntropy(match);
  }

  /**
   * Start to sign a player in with OAuth and PKCE.
   * @param {SignInRequest} request
   * @returns {Promise<string>} The address to send the player's browser to.
   */
  startSignIn(request) {
    return this.#oauth.start(request);
  }

  /**
   * Trade the answer for a token, which this client then uses.
   * @param {string | URL} [address] Where the browser came back to, or its path and query. The default is the current page.
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<string | null>} The token, or null if the address holds no answer.
   */
  async finishSignIn(address = globalThis.location?.href, { signal } = {}) {
    const token = await this.#oauth.finish(address, signal);
    if (token) this.token = token;
    return token;
  }

  /**
   * Revoke the token that a sign-in gave, and forget it.
   * @param {{signal?: AbortSignal}} [options]
   */
  async signOut({ signal } = {}) {
    const { token } = this;
    if (token) await this.#oauth.revoke(token, signal);
    if (this.token === token) this.token = null;
  }

  /**
   * Keep the receipt in a command's reply, and let no stream show an older view.
   * @param {Match | null} reply
   */
  #noteReply(reply) {
    this.#evidence.keepReceipt(reply?.signedReceipt);
    for (const follower of this.#followers) follower.noteReply(reply ?? {});
  }

  /**
   * Act on a reply or a frame that is a Match, or has one as a field.
   * @param {unknown} data
   * @param {string | null} token
   */
  #received(data, token) {
    if (typeof data !== "object" || data === null) return;
    for (const match of [data, ...Object.values(data)]) {
      this.#evidence.keepReceipt(match?.signedReceipt);
      if (match?.fairDeal && match.id && match.version) this.#reveals.notice(match, token);
    }
  }

  /**
   * @param {string} route
   * @param {Record<string, unknown>} args
   * @param {CallOptions} [options]
   */
  #read(route, args, { token = this.token, signal } = {}) {
    const { url, headers } = this.#requestFor(route, args, token);
    return send(url, { headers }, { retrySeconds: this.retrySeconds, timeoutSeconds: this.timeoutSeconds, signal });
  }

  /**
   * The URL and the headers of a GET.
   * @param {string} route
   * @param {Record<string, unknown>} args
   * @param {string | null} token
   */
  #requestFor(route, args, token) {
    const { path, rest } = fillRoute(route, args);
    return { url: this.#address(path, rest), headers: authorization(token) };
  }

  /**
   * @param {string} path
   * @param {Record<string, unknown>} [parameters]
   */
  #address(path, parameters = {}) {
    return withQuery(this.url + path, { lang: this.lang, ...parameters });
  }
}
