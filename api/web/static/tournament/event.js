// A tournament and the visitor's part in it, kept current for the parts of its page.

import { get, post } from "../core/api.js";
import { subscribe } from "../core/socket.js";
import { keepCurrent } from "../kifu/index.js";

const CHANGES = "subscription ($id: ID!) { tournament(id: $id) { version } }";

/**
 * @typedef {object} LiveEvent
 * @property {string} id
 * @property {import("./types.js").Tournament} tournament
 * @property {import("./types.js").Role} role For a moment it may be a version ahead of the tournament, or behind it.
 * @property {AbortSignal} signal Aborted when the visitor leaves the page.
 * @property {() => void} redraw
 * @property {(path: string, body?: object) => Promise<void>} command Posts to the tournament, and takes the reply in.
 * @property {(draw: () => void) => void} drawWith For the page: draws now, and after each change.
 */

/**
 * Reads the tournament that the page names, and follows it until the visitor leaves.
 * @param {import("../core/types.js").Page} page
 * @returns {Promise<LiveEvent>}
 */
export async function followEvent({ id, signal, fail: refused }) {
  let draw = () => {};
  const redraw = () => draw();

  /** @param {string} path */
  async function follow(path) {
    const read = () => get(path);
    return keepCurrent({ first: await read(), read, changed: redraw, refused, signal });
  }
  const [tournament, role] = await Promise.all([follow(`tournaments/${id}`), follow(`tournaments/${id}/you`)]);

  /** @param {{tournament: {version: number}}} change */
  function next({ tournament: { version } }) {
    tournament.heardOf(version);
    role.heardOf(version);
  }
  subscribe({ query: CHANGES, variables: () => ({ id }), next, refused, signal });

  return {
    id,
    signal,
    redraw,
    get tournament() {
      return tournament.now;
    },
    get role() {
      return role.now;
    },
    async command(path, body) {
      const changed = await post(`tournaments/${id}/${path}`, body);
      tournament.accept(changed);
      role.heardOf(changed.version);
    },
    drawWith(drawPage) {
      draw = drawPage;
      draw();
    },
  };
}
