// One match as this browser knows it: the newest view, the log, and the version being replayed.

import { games, get, post } from "../core/api.js";
import { keepCurrent } from "../kifu/index.js";
import { subscribe } from "../core/socket.js";
import { tableName } from "../tournament/table-name.js";
import { notify } from "../ui/notice.js";
import { followEvents } from "./events.js";

const PRESENCE = `subscription ($id: ID!, $inviteCode: String) {
  presence(matchId: $id, inviteCode: $inviteCode) { connectedSeats }
}`;

/**
 * @param {object} source
 * @param {string} source.id
 * @param {string | null} source.inviteCode
 * @param {AbortSignal} source.signal
 * @param {() => void} source.changed
 * @param {(error: Error) => void} source.refused
 * @returns {Promise<any>}
 */
export async function openTable({ id, inviteCode, signal, changed, refused }) {
  const read = (/** @type {number | undefined} */ at = undefined) => get(`matches/${id}`, { inviteCode, at });
  const [first, time] = await Promise.all([read(), get("time").then(({ now }) => Date.parse(now) - Date.now())]);
  const live = keepCurrent({ first, read, changed, refused, signal });
  const game = (await games()).get(first.game);
  const gameName = game?.name ?? first.game;
  let seeking = false;

  /** @type {any} */
  const table = {
    inviteCode,
    gameName,
    /** The options that the game offers, with their defaults. */
    gameOptions: game?.options ?? [],
    /** What a referee's dialogs call it. */
    title: tableName(first.id) ?? gameName,
    /** Add it to this device's clock to get the server's. */
    clockSkew: time,
    /** Every event, so that version N is at N - 1. */
    log: [],
    undone: new Set(),
    /** The seats that did not reveal, in a fair deal that was aborted for it. */
    missedReveals: [],
    /** The version that the slider is on, and the match as it was then. Both are null while live. */
    at: null,
    past: null,
    busy: false,
    /** The seats whose player is connected. It is null while that is unknown. */
    connectedSeats: null,

    get match() {
      return live.now;
    },

    /** @type {(path: string, body?: object, options?: object) => Promise<void>} */
    async command(path, body, options) {
      if (table.busy) return;
      table.busy = true;
      notify("");
      changed();
      try {
        live.accept(await post(`matches/${id}/${path}`, body, options));
      } finally {
        table.busy = false;
        changed();
      }
    },

    /** Takes the reply to a ruling, and shows the match as that has left it. */
    ruled(/** @type {any} */ match) {
      live.accept(match);
      return table.seek(null);
    },

    /** Null goes back to the live match. A drag skips the versions that it passes during a read. */
    async seek(/** @type {number | null} */ version) {
      table.at = version !== null && version < table.match.version ? Math.max(1, version) : null;
      if (table.at === null) table.past = null;
      changed();
      if (seeking) return;
      seeking = true;
      try {
        for (let asked = 0; table.at !== null && !(table.past && table.at === asked); changed()) {
          asked = table.at;
          const past = await read(asked);
          if (table.at !== null) table.past = past;
        }
      } finally {
        seeking = false;
      }
    },
  };

  followEvents({
    id,
    inviteCode,
    next(event) {
      const { version, type, data } = event;
      table.log.push(event);
      if (type === "MovesUndone") {
        for (const cancelled of data?.versions ?? []) table.undone.add(cancelled);
        // Play has gone back, perhaps to the very step on show. A player must not take that replay for the game.
        if (data?.kind !== "FREE" && version > first.version && table.match.you) table.seek(null);
      }
      if (type === "RevealMissed" && table.match.fairDeal) table.missedReveals.push(data.seat);
      live.heardOf(version);
      changed();
    },
    refused,
    signal,
  });
  subscribe({
    query: PRESENCE,
    variables: () => ({ id, inviteCode }),
    next(/** @type {{presence: {connectedSeats: number[]}}} */ { presence }) {
      table.connectedSeats = presence.connectedSeats;
      changed();
    },
    refused: () => (table.connectedSeats = null),
    signal,
  });
  return table;
}
