// The requests that were run in this browser, newest first.

import { element } from "./catalogue.js";
import { operationsOf, titleOf } from "./documents.js";

const KEY = "kifu-explorer-history";
const MOST_REQUESTS = 30;
// History outlasts the tab, so it keeps no password, token or code.
const SECRET = /((?:password|token|code|secret)"?(?:\s*:\s*[\w!]+\s*=|\s*:)\s*)"(?:\\.|[^"\\])*"/gi;

/** @typedef {{ query: string, variables: string }} Request */

/** @returns {Request[]} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Request[]} requests */
function store(requests) {
  try {
    localStorage.setItem(KEY, JSON.stringify(requests));
  } catch {
    // Where storage is full or blocked, the request still runs.
  }
}

/** @param {string} query */
function title(query) {
  const titles = operationsOf(query).map((operation) => titleOf(query, operation));
  return titles.join(", ") || query.slice(0, 40);
}

/**
 * Fills the list, and returns the function that adds a request to it.
 * @param {HTMLElement} list
 * @param {(request: Request) => void} restore
 */
export function showHistory(list, restore) {
  function draw() {
    const requests = stored();
    const rows = requests.map((request) => {
      const values = element("small", {}, request.variables.replace(/\s+/g, " ").slice(0, 120));
      return element("button", { type: "button", onclick: () => restore(request) }, title(request.query), values);
    });
    const clear = element("button", { type: "button", onclick: () => keep([]) }, "Clear the history");
    list.replaceChildren(...rows, requests.length ? clear : "What you run is listed here.");
  }

  /** @param {Request[]} requests */
  function keep(requests) {
    store(requests.slice(0, MOST_REQUESTS));
    draw();
  }

  draw();
  return (/** @type {Request} */ request) => {
    const query = request.query.replace(SECRET, '$1""');
    const variables = request.variables.replace(SECRET, '$1""');
    keep([{ query, variables }, ...stored().filter((each) => each.query !== query || each.variables !== variables)]);
  };
}
