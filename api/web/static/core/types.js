// Types for the type checker. No page loads this file.

/**
 * What `main.js` hands to each page.
 * @typedef {object} Page
 * @property {string} id The second part of the address, ready for a URL.
 * @property {HTMLElement} root
 * @property {AbortSignal} signal Aborted when the visitor leaves the page.
 * @property {URLSearchParams} query
 * @property {(title: string, ...content: unknown[]) => void} draw
 * @property {(error: Error) => void} fail
 * @property {boolean} [isForm] Set it to keep the page as it is when the visitor signs in.
 */

/** @typedef {{id: string, name: string}} Player */

export {};
