// Tells a player of their notices, on every page, in a strip along the bottom.

import { games, kifu, list } from "../core/api.js";
import { create, h, patch } from "../core/dom.js";
import { onSessionChange, session } from "../core/session.js";
import { subscribe } from "../core/socket.js";
import { button } from "./controls.js";
import { sentenceOf } from "./notice-words.js";

/** @typedef {import("./notice-words.js").Notice} Notice */
/** @typedef {{cursor?: string, dismissed: string[]}} Memory What this browser keeps for a player between visits. */

const NOTICES = `subscription ($after: String) {
  notices(after: $after) { cursor kind matchId game sender { name } seat round rematchOf status standings { seat rank } }
}`;
/** The other kinds wait for an answer, and the server says which of those still do. */
const NEWS = new Set(["TABLE_OPENED", "MATCH_FINISHED", "INVITATION_DECLINED"]);
const MOST = 20;
const RECHECK_MS = 10_000;
const SETTLE_MS = 500;

const openMatch = () => /^#\/?match\/([^/?]+)/.exec(location.hash)?.[1];

/**
 * @param {string} key
 * @returns {Memory}
 */
function recall(key) {
  try {
    return { dismissed: [], ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return { dismissed: [] };
  }
}

/**
 * @param {string} key
 * @param {Memory} memory
 */
function remember(key, memory) {
  try {
    localStorage.setItem(key, JSON.stringify(memory));
  } catch {
    // Where storage is blocked, the next visit starts from now.
  }
}

/**
 * Returns a function that shows some notices, the first of them alone until the player asks for more.
 * @param {HTMLElement} strip
 * @param {(notice: Notice) => void} dismiss
 */
function stripDrawer(strip, dismiss) {
  let expanded = false;
  /** @type {string | undefined} */
  let firstMatch;
  /** @type {number | undefined} */
  let settling;

  /**
   * @param {Notice[]} notices
   * @param {Map<string, {name: string}>} catalogue
   */
  return function draw(notices, catalogue) {
    if (notices.length < 2) expanded = false;
    if (notices[0]?.matchId !== firstMatch) {
      firstMatch = notices[0]?.matchId;
      // A tap that was meant for what was here before must not lead away from the page.
      strip.classList.add("settling");
      clearTimeout(settling);
      settling = setTimeout(() => strip.classList.remove("settling"), SETTLE_MS);
    }
    const toggle = () => {
      expanded = !expanded;
      draw(notices, catalogue);
    };
    const more = notices.length > 1 && button(expanded ? "Less" : `${notices.length - 1} more`, toggle, { "data-key": "more", "aria-expanded": String(expanded) });
    const rows = notices.slice(0, expanded ? MOST : 1).map((notice, place) =>
      h(
        "li",
        { "data-key": notice.matchId },
        h("a", { href: `#/match/${notice.matchId}` }, sentenceOf(notice, catalogue.get(notice.game)?.name ?? notice.game)),
        place === 0 && more,
        button("×", () => dismiss(notice), { "aria-label": "Dismiss" }),
      ),
    );
    patch(strip, rows.length ? [h("ul", {}, rows)] : []);
  };
}

/**
 * Shows one player's notices until the signal is aborted.
 * @param {HTMLElement} strip
 * @param {string} key Where their `Memory` is.
 * @param {AbortSignal} signal
 */
async function showNotices(strip, key, signal) {
  const memory = recall(key);
  const draw = stripDrawer(strip, dismiss);
  const catalogue = await games();
  memory.cursor ??= (await list("me/notices", { first: 1, newestFirst: true }))[0]?.cursor ?? "0";
  if (signal.aborted) return;
  remember(key, memory);
  /** @type {Notice[]} */
  let pending = [];
  /** @type {Notice[]} */
  let news = [];
  let reading = false;
  let stale = false;

  function show() {
    if (signal.aborted) return;
    news = news.filter((each) => each.matchId !== openMatch());
    const others = pending.filter((each) => each.matchId !== openMatch() && !memory.dismissed.includes(each.cursor));
    // One line for each match. That a table has opened says more than that it is one's turn there.
    const byMatch = new Map([...others.toReversed(), ...news].map((each) => [each.matchId, each]));
    draw([...byMatch.values()].sort((one, other) => Number(other.cursor) - Number(one.cursor)), catalogue);
  }

  /** @param {Notice} notice */
  function dismiss({ matchId }) {
    const cursors = pending.filter((each) => each.matchId === matchId).map((each) => each.cursor);
    memory.dismissed = [...memory.dismissed, ...cursors].slice(-5 * MOST);
    remember(key, memory);
    news = news.filter((each) => each.matchId !== matchId);
    show();
  }

  /** One read at a time. A failed one leaves the strip as it is, and is made again later. */
  async function refresh() {
    stale = true;
    if (reading) return;
    reading = true;
    try {
      while (stale && !signal.aborted) {
        stale = false;
        pending = await list("me/notices", { first: MOST, newestFirst: true, pending: true });
        show();
      }
    } catch {
      stale = true;
    }
    reading = false;
  }

  /** @param {{notices: Notice}} update */
  function next({ notices: notice }) {
    memory.cursor = notice.cursor;
    remember(key, memory);
    // The seat may have been taken in a tab that has since been closed.
    if (notice.kind === "REVEAL_DUE") kifu.resumeFairDeals();
    if (notice.matchId === openMatch()) return;
    const earlier = news.find((each) => each.matchId === notice.matchId);
    // The refusal is the reason for the abort that follows it.
    if (earlier?.kind === "INVITATION_DECLINED" && notice.status === "ABORTED") return;
    if (earlier?.kind !== "TABLE_OPENED" || notice.kind !== "YOUR_TURN") news = news.filter((each) => each !== earlier);
    if (NEWS.has(notice.kind)) news = [...news, notice].slice(-MOST);
    show();
    refresh();
  }

  let left = openMatch();
  const onNavigation = () => {
    // What the player answered there is not known until the next read.
    pending = pending.filter((each) => each.matchId !== left);
    show();
    if (left) refresh();
    left = openMatch();
  };
  addEventListener("hashchange", onNavigation, { signal });
  // No notice says that an invitation was withdrawn, or that a turn was played on another device.
  const recheck = setInterval(() => (stale || strip.hasChildNodes()) && !document.hidden && refresh(), RECHECK_MS);
  signal.addEventListener("abort", () => clearInterval(recheck));
  subscribe({ query: NOTICES, variables: () => ({ after: memory.cursor }), next, refused: () => draw([], catalogue), signal });
  await refresh();
}

export function startNotices() {
  const strip = create(h("section", { id: "notices", "aria-label": "Notices", "aria-live": "polite" }));
  document.body.append(strip);
  let showing = new AbortController();
  const key = () => `kifu.notices.${session()?.id}`;

  function restart() {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    patch(strip, []);
    if (!session()) return;
    showNotices(strip, key(), signal).catch(() => setTimeout(() => signal.aborted || restart(), RECHECK_MS));
  }

  onSessionChange(restart);
  addEventListener("kifu:reload", () => {
    remember(key(), { dismissed: [] });
    restart();
  });
  restart();
}
