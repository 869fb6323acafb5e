// SHA-256 and the server's signatures, with WebCrypto. A signature is a compact JWS whose `kid` is its public key.

import { parsed, Refusal } from "./refusal.js";

/** @import { KeySet } from "./types.js" */
/** @typedef {{match: string, version: number, head: string, record?: string, table?: string}} Claims */

const JWS = /^[\w-]{1,400}\.[\w-]{1,800}\.[\w-]{86}$/;
// Any valid public key serves to ask whether Ed25519 is known. This is the curve's base point.
const SOME_KEY = "WGZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmY";

/** Throws a Refusal unless hashes and signatures can be checked here. */
export async function requireWebCrypto() {
  if (!globalThis.crypto?.subtle) {
    const detail = "Fair deals and checks need a page that came over HTTPS, or from localhost.";
    throw new Refusal({ code: "FORBIDDEN", key: "no-web-crypto", detail });
  }
  try {
    await publicKey(SOME_KEY);
  } catch (cause) {
    const detail = "Fair deals and checks need Ed25519 signatures, which this browser lacks. Update it.";
    throw new Refusal({ code: "FORBIDDEN", key: "no-ed25519", detail, cause });
  }
}

/**
 * In hex. A text goes in as UTF-8.
 * @param {string | Uint8Array<ArrayBuffer>} data
 */
export async function sha256(data) {
  const digest = await crypto.subtle.digest("SHA-256", typeof data === "string" ? utf8(data) : data);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The `table` that a table receipt signs.
 * @param {string} commitment
 * @param {(string | null)[]} hashes By seat, with null for a bot.
 */
export const tableDigest = (commitment, hashes) => sha256(JSON.stringify([commitment, ...hashes]));

/**
 * What a receipt or a record's signature says, unchecked. Null if the text has another form.
 * @param {unknown} text
 * @returns {Claims | null}
 */
export function claimsOf(text) {
  if (typeof text !== "string" || !JWS.test(text)) return null;
  const claims = jsonIn(text.split(".")[1]);
  const namesMatch = typeof claims?.match === "string" && /^\S+$/.test(claims.match);
  const namesHead = Number.isSafeInteger(claims?.version) && claims.version > 0 && typeof claims.head === "string";
  return namesMatch && namesHead ? claims : null;
}

/**
 * The claims and the key that signed them, whoever owns it. Null if the signature does not hold.
 * @param {unknown} text
 * @returns {Promise<(Claims & {key: string}) | null>}
 */
export async function readSigned(text) {
  const claims = claimsOf(text);
  if (!claims) return null;
  const [header, payload, signature] = String(text).split(".");
  const { alg, kid, crit } = jsonIn(header) ?? {};
  if (alg !== "EdDSA" || typeof kid !== "string" || crit !== undefined) return null;
  try {
    const key = await publicKey(kid);
    const holds = await crypto.subtle.verify("Ed25519", key, bytesOf(signature), utf8(`${header}.${payload}`));
    return holds ? { ...claims, key: kid } : null;
  } catch {
    return null;
  }
}

/**
 * The public keys in a key set. A `kid` there is only a label, so it counts for nothing.
 * @param {KeySet} keySet
 */
export function keysIn(keySet) {
  const keys = Array.isArray(keySet?.keys) ? keySet.keys : [];
  return new Set(keys.filter((key) => key?.crv === "Ed25519").map((key) => key.x));
}

/** @param {string} id */
const publicKey = (id) => crypto.subtle.importKey("raw", bytesOf(id), "Ed25519", false, ["verify"]);

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} base64url */
function bytesOf(base64url) {
  return Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
}

/** @param {string} base64url */
function jsonIn(base64url) {
  try {
    return parsed(new TextDecoder().decode(bytesOf(base64url)));
  } catch {
    return undefined;
  }
}
