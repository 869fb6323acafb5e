/** @import { Code } from "./types.js" */

/** Why the server, or the way to it, refused a call. Branch on `code` or `key`, and show `detail`. */
export class Refusal extends Error {
  name = "Refusal";

  /**
   * The key that a command was sent with. Pass it again to repeat a command whose outcome is unknown.
   * @type {string | null}
   */
  idempotencyKey = null;

  /**
   * @param {{code: Code, detail: string, key?: string | null, rule?: string | null, status?: number | null,
   *   retryAfter?: number | null, field?: string | null, least?: number | null, most?: number | null,
   *   cause?: unknown}} fields
   */
  constructor({ code, detail, key, rule, status, retryAfter, field, least, most, cause }) {
    super(detail, cause === undefined ? {} : { cause });
    this.code = code;
    /** Names the cause more closely than `code`. It is the same in every language. */
    this.key = key ?? code.toLowerCase().replaceAll("_", "-");
    /** A sentence for a person. */
    this.detail = detail;
    /** The rule that an illegal move breaks. */
    this.rule = rule ?? null;
    /** The HTTP status, if there was one. */
    this.status = status ?? null;
    /** The seconds that the server asks the caller to wait. */
    this.retryAfter = retryAfter ?? null;
    /** The argument that cannot be used, such as `clock.seconds`, if REST names one. */
    this.field = field ?? null;
    /** The least that `field` may be, if it is a number out of range. */
    this.least = least ?? null;
    /** The most that `field` may be, if it is a number out of range. */
    this.most = most ?? null;
  }
}

/**
 * Whether the same call may succeed later.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export const isTemporary = (error) =>
  error instanceof Refusal && (error.code === "UNAVAILABLE" || error.code === "RATE_LIMITED");

/** @param {unknown} [cause] */
export function unreachable(cause) {
  const detail = "The server cannot be reached. Try again in a moment.";
  return new Refusal({ code: "UNAVAILABLE", key: "unreachable", detail, cause });
}

/** @type {Record<number, Code>} */
const PROXY_CODES = { 429: "RATE_LIMITED", 502: "UNAVAILABLE", 503: "UNAVAILABLE", 504: "UNAVAILABLE" };

/**
 * For a reply that kifu did not write, such as a proxy's error page.
 * @param {Response} reply
 */
export function unexpected(reply) {
  const { status } = reply;
  return new Refusal({
    code: PROXY_CODES[status] ?? "INTERNAL",
    key: "unexpected-reply",
    detail: `The reply, with status ${status}, did not come from kifu. The server is away, or its address is wrong.`,
    status,
    retryAfter: retryAfterOf(reply),
  });
}

/**
 * The refusal in a reply that is not a success: a problem, an OAuth error, or neither.
 * @param {Response} reply
 * @param {string} text Its body.
 */
export function refusalOf(reply, text) {
  const body = parsed(text);
  const fromHeaders = { status: reply.status, retryAfter: retryAfterOf(reply) };
  if (typeof body?.code === "string" && typeof body.detail === "string")
    return new Refusal({ ...body, ...fromHeaders });
  if (typeof body?.error === "string" && typeof body.error_description === "string") {
    const code = PROXY_CODES[reply.status] ?? (reply.status < 500 ? "INVALID_INPUT" : "INTERNAL");
    return new Refusal({ code, key: body.error.replaceAll("_", "-"), detail: body.error_description, ...fromHeaders });
  }
  return unexpected(reply);
}

/**
 * The JSON value, or undefined if the text is none.
 * @param {string} text
 */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * kifu sends seconds. A proxy may send a date.
 * @param {Response} reply
 */
function retryAfterOf(reply) {
  const header = reply.headers.get("Retry-After") ?? "";
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? null : Math.max(0, seconds);
}
