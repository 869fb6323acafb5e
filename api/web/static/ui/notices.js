// Keeps the strip on every page up to date with a player's notices and their open tournament tables.

import { games, kifu, list } from "../core/api.js";
import { create, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { onSessionChange, session } from "../core/session.js";
import { subscribe } from "../core/socket.js";
import { placeOf } from "../tournament/table-name.js";
import { clearStrip, isCall, MOST, stripDrawer } from "./notice-strip.js";
import { readOpenTables } from "./table-alerts.js";

/** @typedef {import("./notice-words.js").Notice} Notice */

/**
 * What this browser keeps for a player between visits.
 * @typedef {object} Memory
 * @property {string} [cursor]
 * @property {string[]} dismissed The cursors of notices, and the ids of tables.
 * @property {string[]} visited The tournament tables that they have been at. Only these can be dismissed.
 */

const NOTICES = `subscription ($after: String) {
  notices(after: $after) {
    cursor kind matchId tournamentId game sender { name } seat rematchOf status standings { seat rank }
  }
}`;
/** The other kinds tell of something that waits for the player, and the server says whether it still does. */
const NEWS = new Set(["MATCH_FINISHED", "INVITATION_DECLINED"]);
const RECHECK_MS = 10_000;

const openMatch = () => /^#\/?match\/([^/?]+)/.exec(location.hash)?.[1];

/**
 * @param {string} key
 * @returns {Memory}
 */
function recall(key) {
  try {
    return { dismissed: [], visited: [], ...JSON.parse(localStorage.getItem(key) ?? "{}") };
  } catch {
    return { dismissed: [], visited: [] };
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
 * Runs `read` one at a time. A call during a read leads to one more, and a failed read leaves it `stale`.
 * @param {() => Promise<void>} read
 * @param {AbortSignal} signal
 */
function rereading(read, signal) {
  let reading = false;
  const reader = {
    stale: false,
    async refresh() {
      reader.stale = true;
      if (reading) return;
      reading = true;
      try {
        while (reader.stale && !signal.aborted) {
          reader.stale = false;
          await read();
        }
      } catch {
        reader.stale = true;
      }
      reading = false;
    },
  };
  return reader;
}

/**
 * Calls for a referee come first, and then the newest.
 * @param {Notice} one
 * @param {Notice} other
 */
const byUrgency = (one, other) =>
  Number(isCall(other)) - Number(isCall(one)) || Number(other.cursor) - Number(one.cursor);

/**
 * Shows one player's notices and tables until the signal is aborted.
 * @param {HTMLElement} strip
 * @param {string} key Where their `Memory` is.
 * @param {AbortSignal} signal
 * @param {() => void} lost Called if the server ends the stream of notices, though the player is still signed in.
 */
async function showNotices(strip, key, signal, lost) {
  const memory = recall(key);
  const draw = stripDrawer(strip, await games(), dismiss);
  memory.cursor ??= (await list("me/notices", { first: 1, newestFirst: true }))[0]?.cursor ?? "0";
  if (signal.aborted) return;
  remember(key, memory);
  /** @type {Notice[]} */
  let pending = [];
  /** @type {Notice[]} */
  let news = [];
  /** @type {import("./table-alerts.js").OpenTable[]} */
  let tables = [];
  /** @param {string} matchId */
  const needsAlert = (matchId) => matchId !== openMatch() && !memory.dismissed.includes(matchId);

  const pendingReader = rereading(async () => {
    pending = await list("me/notices", { first: MOST, newestFirst: true, pending: true });
    show();
  }, signal);
  const tableReader = rereading(async () => {
    tables = await readOpenTables(needsAlert);
    show();
  }, signal);
  const refreshAll = () => Promise.all([pendingReader.refresh(), tableReader.refresh()]);

  function show() {
    if (signal.aborted) return;
    news = news.filter((each) => each.matchId !== openMatch());
    tables = tables.filter((each) => needsAlert(each.matchId));
    const others = pending.filter((each) => each.matchId !== openMatch() && !memory.dismissed.includes(each.cursor));
    // One line for each match. That a table is open says more than that it is one's turn there.
    const byMatch = new Map([...others.toReversed(), ...news].map((each) => [each.matchId, each]));
    for (const { matchId } of tables) byMatch.delete(matchId);
    const alerts = tables.map((each) => ({ ...each, mayDismiss: memory.visited.includes(each.matchId) }));
    draw(alerts, [...byMatch.values()].sort(byUrgency));
  }

  /** @param {string} matchId */
  function dismiss(matchId) {
    const cursors = pending.filter((each) => each.matchId === matchId).map((each) => each.cursor);
    const table = tables.some((each) => each.matchId === matchId) ? [matchId] : [];
    memory.dismissed = [...memory.dismissed, ...cursors, ...table].slice(-5 * MOST);
    remember(key, memory);
    news = news.filter((each) => each.matchId !== matchId);
    show();
  }

  /** @param {{notices: Notice}} update */
  function next({ notices: notice }) {
    memory.cursor = notice.cursor;
    remember(key, memory);
    // The seat may have been taken in a tab that has since been closed.
    if (notice.kind === "REVEAL_DUE") kifu.resumeFairDeals();
    if (notice.matchId === openMatch()) return;
    if (notice.tournamentId && !isCall(notice)) tableReader.refresh();
    const earlier = news.find((each) => each.matchId === notice.matchId);
    // The refusal is the reason for the abort that follows it.
    if (earlier?.kind === "INVITATION_DECLINED" && notice.status === "ABORTED") return;
    news = news.filter((each) => each !== earlier);
    if (NEWS.has(notice.kind)) news = [...news, notice].slice(-MOST);
    show();
    pendingReader.refresh();
  }

  let left = openMatch();
  function onNavigation() {
    // What the player answered there is not known until the next read.
    pending = pending.filter((each) => each.matchId !== left);
    if (left && placeOf(left)) {
      memory.visited = [...new Set([...memory.visited, left])].slice(-MOST);
      remember(key, memory);
      tableReader.refresh();
    }
    show();
    if (left) pendingReader.refresh();
    left = openMatch();
  }

  /** No notice says that an invitation was withdrawn, a call closed, or a turn played on another device. */
  function recheck() {
    if (pendingReader.stale || (strip.querySelector("li") && !document.hidden)) pendingReader.refresh();
    if (tableReader.stale || (tables.length > 0 && !document.hidden)) tableReader.refresh();
  }

  /** @param {{code: string}} refusal */
  function refused({ code }) {
    if (code === "UNAUTHENTICATED" || code === "FORBIDDEN") clearStrip(strip);
    else lost();
  }

  addEventListener("hashchange", onNavigation, { signal });
  // A phone that wakes takes many seconds to find that its socket is dead, and a clock may be running.
  document.addEventListener("visibilitychange", () => document.hidden || refreshAll(), { signal });
  const timer = setInterval(recheck, RECHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  subscribe({ query: NOTICES, variables: () => ({ after: memory.cursor }), next, refused, signal });
  await refreshAll();
}

export function startNotices() {
  const strip = create(h("section", { id: "notices", "aria-label": _("Notices"), "aria-live": "polite" }));
  document.body.append(strip);
  // What floats at the bottom of a page stays clear of the strip.
  new ResizeObserver(() => document.documentElement.style.setProperty("--strip", `${strip.offsetHeight}px`)).observe(
    strip,
  );
  let showing = new AbortController();
  const key = () => `kifu.notices.${session()?.id}`;

  function restart() {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    clearStrip(strip);
    if (!session()) return;
    const tryLater = () => setTimeout(() => signal.aborted || restart(), RECHECK_MS);
    showNotices(strip, key(), signal, tryLater).catch(tryLater);
  }

  onSessionChange(restart);
  addEventListener("kifu:reload", () => {
    remember(key(), { dismissed: [], visited: [] });
    restart();
  });
  restart();
}
