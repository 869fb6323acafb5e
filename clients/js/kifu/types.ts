// What a TypeScript user imports. Nothing loads this file at run time. write-schema.js generates schema.ts.

import type { Refusal } from "./refusal.js";
import type { components, paths } from "./schema.js";

export * from "./index.js";
export type { Socket, Subscription } from "./socket.js";

/** Every schema of the API by its name, such as `Schemas["YokohamaView"]`. */
export type Schemas = components["schemas"];
export type Match = Schemas["Match"];
export type View = Schemas["View"];
export type LegalMove = Schemas["LegalMove"];
export type MatchEvent = Schemas["MatchEvent"];
export type EventPayload = Schemas["EventPayload"];
export type Code = Schemas["Code"];
export type MatchRecord = Schemas["Record"];

/** The part of localStorage that the library uses. */
export interface ClientStorage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

export interface ClientOptions {
  /** Without one, the caller is a spectator. */
  token?: string | null;
  /** The language of texts for people, such as "fr". The default is English. */
  lang?: string;
  /** For how long a read or a command is tried again. The default is 60. */
  retrySeconds?: number;
  /** How long one try waits for its reply. The default is 20. */
  timeoutSeconds?: number;
  /** After this long without a byte, a stream counts as dead. Keep it above the server's heartbeat. The default is 35. */
  silenceSeconds?: number;
  /** Where entropies and receipts are kept. The default is localStorage where there is one, and otherwise memory. */
  storage?: ClientStorage;
  /** Called when the library holds a reveal back, or cannot make it. */
  onRevealProblem?: (refusal: Refusal, matchId: string) => void;
}

/** What `/.well-known/jwks.json` gives. */
export interface KeySet {
  keys: { crv?: string; x?: string }[];
}

/** A full table as the server showed it before a reveal. */
export interface ShownTable {
  receipt: string;
  version: number;
  commitment: string;
  /** By seat. A bot has null. */
  hashes: (string | null)[];
}

/** A seat that a client took in a fair deal. */
export interface FairSeat {
  match: string;
  seat: number;
  /** The SHA-256 of its entropy. */
  hash: string;
  /** The first version at which the client saw itself seated. */
  version: number;
  /** Tells a repeat of the command that took the seat. */
  request?: string;
  /** What it revealed on. It is empty before the reveal, and two tabs may each add one. */
  tables: ShownTable[];
}

export interface RecordEvidence {
  keys: KeySet;
  receipts?: string[];
  seats?: FairSeat[];
  /** The match that the record should be of. The default is the one that it names. */
  matchId?: string;
}

export interface Gathered extends Required<RecordEvidence> {
  record: MatchRecord;
}

export interface Finding {
  key: "signature" | "chain" | "seed" | "receipts" | "reveals" | "own-entropy" | "reveal-receipt" | "rules";
  verdict: "passed" | "failed" | "not-applicable" | "not-checked";
  /** A stable key for why it did not pass. docs/javascript.md lists them. */
  reason: string | null;
  facts: {
    key?: string;
    events?: number;
    head?: string;
    seed?: string;
    commitment?: string;
    count?: number;
    version?: number;
    receipt?: string;
    contradicts?: string;
    seat?: number;
    seats?: number[];
    missed?: number[];
    command?: string;
  };
}

export interface Findings {
  matchId: string;
  /** "failed" if any check failed. */
  verdict: "passed" | "failed";
  checks: Finding[];
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Replaces the client's token for this call. Null sends none. */
  token?: string | null;
}

export interface CommandOptions extends CallOptions {
  /** The default is a new random key. */
  idempotencyKey?: string;
  /** For a join or a rematch: the player was shown a fair deal, so the hash goes at once and nothing less will do. */
  fairDeal?: boolean;
}

export interface StreamOptions {
  /** Aborting it ends the loop, with no error. */
  signal?: AbortSignal;
  /** For an outsider to a private match. */
  inviteCode?: string | null;
  /** Called with true when the stream opens, and with false when it is lost or cannot be opened. */
  onConnection?: (connected: boolean) => void;
}

export interface SocketOptions {
  /** Node 20 has no WebSocket of its own: pass that of the `ws` package. */
  WebSocket?: new (
    url: string,
    protocol: string,
  ) => unknown;
  /** Called with false when subscriptions are waiting for a lost socket, and with true once none is. */
  onConnection?: (connected: boolean) => void;
  /** The time between pings. A socket that has not answered by the next one counts as dead. The default is 10. */
  pingSeconds?: number;
}

export interface SignInRequest {
  /** Your app's name, which the consent page shows. */
  clientId: string;
  /** Where the browser returns. In a browser, the default is the current page. */
  redirectUri?: string;
  /** Scopes with spaces between. The default is "play". */
  scope?: string;
  signal?: AbortSignal;
}

type Method = "get" | "post";
type Json<Body> = { content: { "application/json": Body } };
type Success<Body> = { responses: { 200: Json<Body> } | { 201: Json<Body> } };
type OrNothing<Fields> = [NonNullable<Fields>] extends [never] ? unknown : NonNullable<Fields>;
type InUrl<Operation> = Operation extends { parameters: { path?: infer Path; query?: infer Query } }
  ? OrNothing<Path> & OrNothing<Query>
  : unknown;
type InBody<Operation> = Operation extends { requestBody?: Json<infer Body> } ? OrNothing<Body> : unknown;

/** The routes that answer this method with JSON, as openapi.json spells them. */
export type Route<M extends Method> = {
  [P in keyof paths]: paths[P][M] extends Success<unknown> ? P : never;
}[keyof paths];

/** A route's arguments in one object, whether they go in the path, the query or the body. */
export type Arguments<M extends Method, P extends keyof paths> = InUrl<paths[P][M]> & InBody<paths[P][M]>;

export type Reply<M extends Method, P extends keyof paths> = paths[P][M] extends Success<infer Body> ? Body : never;

/** What follows the route in a call. The arguments may be left out where none is required. */
export type Call<M extends Method, P extends keyof paths, Options> =
  Record<never, never> extends Arguments<M, P>
    ? [args?: Arguments<M, P>, options?: Options]
    : [args: Arguments<M, P>, options?: Options];
