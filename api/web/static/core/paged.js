// A list that the API gives page by page, and that the visitor can read to its end.

import { get } from "./api.js";

const LARGEST_PAGE = 200;
// A filter may leave pages empty. After this many, the visitor decides whether to go on.
const MOST_PAGES = 10;

/**
 * @template Item
 * @typedef {object} PagedList
 * @property {Item[]} items
 * @property {boolean} hasMore
 * @property {() => Promise<void>} refresh Reads again from the start, as many as the visitor has asked for.
 * @property {() => Promise<void>} more
 */

/**
 * It is empty until its first `refresh`.
 * @param {string} path
 * @param {object} parameters
 * @param {{step?: number, keep?: (item: any) => boolean}} [options] `step` is how many to read at a time.
 * @returns {PagedList<any>}
 */
export function pagedList(path, parameters, { step = 20, keep = () => true } = {}) {
  let wanted = step;
  /** @type {string | null} */
  let cursor = null;
  let reading = Promise.resolve();

  /**
   * @param {unknown[]} known
   * @param {string | null} start
   */
  async function read(known, start) {
    const items = [...known];
    let info = { hasNextPage: true, endCursor: start };
    for (let pages = 0; info.hasNextPage && items.length < wanted && pages < MOST_PAGES; pages++) {
      const first = Math.min(Math.max(step, wanted - items.length), LARGEST_PAGE);
      const page = await get(path, { ...parameters, first, after: info.endCursor });
      items.push(...page.edges.map((/** @type {{node: unknown}} */ edge) => edge.node).filter(keep));
      info = page.pageInfo;
    }
    list.items = items;
    list.hasMore = info.hasNextPage;
    cursor = info.endCursor;
  }

  /**
   * One read at a time, so that a refresh cannot undo a "more".
   * @param {() => Promise<void>} work
   */
  function inTurn(work) {
    reading = reading.then(work, work);
    return reading;
  }

  /** @type {PagedList<any>} */
  const list = {
    items: [],
    hasMore: false,
    refresh: () => inTurn(() => read([], null)),
    more: () =>
      inTurn(async () => {
        wanted = list.items.length + step;
        if (list.hasMore) await read(list.items, cursor);
      }),
  };
  return list;
}
