// A host that lies. It is a relay with a key of its own, which it publishes beside the server's.

import { generateKeyPairSync, sign as signBytes } from "node:crypto";
import { sha256 } from "./fair.js";
import { openRelay, rewrite } from "./relay.js";

const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

export function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const jwk = publicKey.export({ format: "jwk" });
  function sign(claims) {
    const signed = `${encoded({ alg: "EdDSA", kid: jwk.x })}.${encoded(claims)}`;
    return `${signed}.${signBytes(null, Buffer.from(signed), privateKey).toString("base64url")}`;
  }
  return { jwk, sign };
}

const sorted = (value) => Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
const canonical = (whole) => JSON.stringify(whole, (_, value) => (value?.constructor === Object ? sorted(value) : value));

/** Make the versions and the chain fit the events again. */
export function rechain(record) {
  record.head = "0".repeat(64);
  for (const [index, event] of record.events.entries()) {
    event.version = index + 1;
    const { salt, hash: _, ...body } = event;
    event.hash = sha256(record.head + salt + canonical(body));
    record.head = event.hash;
  }
  return record;
}

export function signRecord({ signature: _, ...record }, key) {
  const { id: match, head, events } = record;
  return { ...record, signature: key.sign({ match, version: events.length, head, record: sha256(canonical(record)) }) };
}

/** Set `view` or `record` to a function that changes those replies. */
export async function openLiar(test) {
  const relay = await openRelay(test);
  const liar = { url: relay.url, key: newKey(), view() {}, record() {} };
  liar.reveals = () => relay.requests.filter(({ url }) => url.endsWith("/reveal")).length;
  liar.dropReveals = false;
  relay.faultFor = ({ url }) => {
    if (url.endsWith("/jwks.json")) return rewrite(({ keys }) => ({ keys: [...keys, liar.key.jwk] }));
    if (url.includes("/record")) return rewrite((record) => liar.record(record));
    if (url.endsWith("/reveal") && liar.dropReveals) return (response) => response.destroy();
    if (/\/v1\/matches(\/\w+(\/join|\/rematch)?)?$/.test(url)) return rewrite((match) => liar.view(match));
  };
  return liar;
}
