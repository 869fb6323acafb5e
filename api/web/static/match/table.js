// One match as this browser knows it: the newest view, the log, and the version being replayed.

import { games, get, post } from "../core/api.js";
import { keepCurrent } from "../kifu/index.js";
import { subscribe } from "../core/socket.js";
import { tableName } from "../tournament/table-name.js";
import { notify } from "../ui/notice.js";

const EVENTS = `subscription ($id: ID!, $after: Int, $inviteCode: String) {
  matchEvents(id: $id, after: $after, inviteCode: $inviteCode) { version type text data seat move }
}`;

const PRESENCE = `subscription ($id: ID!, $inviteCode: String) {
  presence(matchId: $id, inviteCode: $inviteCode) { connectedSeats }
}`;

/** The rulings that change a game and then let it go on. */
const isRuling = (type, data) => type === "MatchTimeAdded" || (type === "MovesUndone" && data?.kind === "ROLLBACK");

export async function openTable({ id, inviteCode, signal, changed, refused }) {
  const read = (at) => get(`matches/${id}`, { inviteCode, at });
  const [first, time] = await Promise.all([read(), get("time").then(({ now }) => Date.parse(now) - Date.now())]);
  const live = keepCurrent({ first, read, changed, refused, signal });
  const gameName = (await games()).get(first.game)?.name ?? first.game;
  let seeking = false;

  const table = {
    inviteCode,
    gameName,
    /** What a referee's dialogs call it. */
    title: tableName(first.id) ?? gameName,
    /** Add it to this device's clock to get the server's. */
    clockSkew: time,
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
    ruled(match) {
      live.accept(match);
      return table.seek(null);
    },

    /** Null goes back to the live match. A drag skips the versions that it passes during a read. */
    async seek(version) {
      table.at = version !== null && version < table.match.version ? Math.max(1, version) : null;
      if (table.at === null) table.past = null;
      changed();
      if (seeking) return;
      seeking = true;
      try {
        for (let asked; table.at !== null && !(table.past && table.at === asked); changed()) {
          asked = table.at;
          const past = await read(asked);
          if (table.at !== null) table.past = past;
        }
      } finally {
        seeking = false;
      }
    },
  };

  subscribe({
    query: EVENTS,
    variables: () => ({ id, inviteCode, after: table.log.length }),
    next({ matchEvents: { version, type, text, data, seat, move } }) {
      const isOwnMove = move !== null && seat === table.match.you?.seat;
      table.log.push({ version, type, text, isOwnMove, isRuling: isRuling(type, data) });
      if (type === "MovesUndone") for (const cancelled of data?.versions ?? []) table.undone.add(cancelled);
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
    next({ presence }) {
      table.connectedSeats = presence.connectedSeats;
      changed();
    },
    refused: () => (table.connectedSeats = null),
    signal,
  });
  return table;
}
