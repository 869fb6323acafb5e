// Plays a recorded match's moves on boardgame.io. It reports the patches that each seat got, and the bytes of all.
import { readFileSync } from "node:fs";
import { PeerTable } from "./peer.js";
import { report } from "./wire.js";

class ReplayTable extends PeerTable {
  patches = [[], [], [], []];

  take(seat, frame) {
    if (!frame.includes(',["patch",')) return super.take(seat, frame);
    const [, , , version, patch] = JSON.parse(frame.slice(frame.indexOf("[")));
    this.patches[seat].push(patch);
    this.saw(seat, version);
  }

  // As the TCP sockets count them, so with the WebSocket's framing.
  bytesRead() {
    return this.sockets.reduce((sum, socket) => sum + socket._socket.bytesRead, 0);
  }

  async play({ seat, move }, version) {
    const payload = { type: "draw", args: [move], playerID: `${seat}`, credentials: this.credentials[seat] };
    this.emit(seat, "update", { type: "MAKE_MOVE", payload }, version, this.id, `${seat}`);
    await this.allSee(version + 1);
  }
}

const { url, replay } = JSON.parse(process.argv[2]);
const { moves } = JSON.parse(readFileSync(replay, "utf8"));
const table = new ReplayTable({ url });
await table.seat();
await table.newMatch();
const before = table.bytesRead();
for (const [version, move] of moves.entries()) await table.play(move, version);
report({ bytes: table.bytesRead() - before, patches: table.patches });
