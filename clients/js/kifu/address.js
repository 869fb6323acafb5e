// Turns a route and its arguments into a URL.

import { Refusal } from "./refusal.js";

/**
 * The server's address with no slash at its end. In a browser it may be relative to the page.
 * @param {string | URL} given
 */
export function serverAddress(given) {
  let url;
  try {
    url = new URL(given, globalThis.document?.baseURI);
  } catch {
    // The check below names the fault.
  }
  if (given === undefined || !url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new TypeError("A server's address starts with http:// or https://, and has no user name or password.");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** @type {(server: string) => string} */
export const socketAddress = (server) => `${server.replace(/^http/, "ws")}/graphql`;

/**
 * Puts arguments in place of the route's `{names}`.
 * @param {string} route
 * @param {Record<string, unknown>} args
 * @returns {{path: string, rest: Record<string, unknown>}} The path, and the arguments that it does not hold.
 */
export function fillRoute(route, args) {
  if (!route.startsWith("/")) throw new TypeError(`A route starts with a slash, as in /v1/games. This is ${route}`);
  const rest = { ...args };
  const path = route.replace(/\{(\w+)\}/g, (_, name) => {
    const value = String(args[name] ?? "");
    // A URL drops "." and "..", so the request would reach another route.
    if (/^\.{0,2}$/.test(value)) {
      throw new Refusal({ code: "INVALID_INPUT", key: "missing-id", detail: `${route} needs an id as \`${name}\`.` });
    }
    delete rest[name];
    return encodeURIComponent(value);
  });
  return { path, rest };
}

/**
 * Parameters that are null or undefined are left out.
 * @param {string} address
 * @param {Record<string, unknown>} parameters
 */
export function withQuery(address, parameters) {
  const url = new URL(address);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null && value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}
