// A table on boardgame.io, over its own protocol: socket.io events on a WebSocket.
import { once } from "node:events";
import { Table } from "./table.js";
import { count, post, webSocket } from "./wire.js";

const GAME = "stand-in";
const EVENT = `42/${GAME},`;

export class PeerTable extends Table {
  over = true;

  constructor({ url }) {
    super();
    this.url = url;
  }

  async seat() {
    this.sockets = [];
    for (const seat of this.versions.keys()) {
      const socket = (this.sockets[seat] = webSocket(`${this.url}/socket.io/?EIO=4&transport=websocket`));
      await once(socket, "message");
      socket.send(`40/${GAME},`);
      await once(socket, "message");
      socket.on("message", (frame) => this.take(seat, frame.toString()));
    }
  }

  take(seat, frame) {
    if (frame === "2") return this.sockets[seat].send("3");
    const [event, id, body] = JSON.parse(frame.slice(EVENT.length));
    if (id !== this.id || !["update", "sync"].includes(event)) return;
    if (event === "update") count(frame);
    this.state = event === "sync" ? body.state : body;
    this.saw(seat, this.state._stateID);
  }

  emit(seat, ...event) {
    this.sockets[seat].send(EVENT + JSON.stringify(event));
  }

  async newMatch() {
    const lobby = `${this.url}/games/${GAME}`;
    this.id = (await post(`${lobby}/create`, { numPlayers: 4 })).matchID;
    this.credentials = [];
    for (const seat of this.versions.keys()) {
      const joined = await post(`${lobby}/${this.id}/join`, { playerID: `${seat}`, playerName: `Seat ${seat}` });
      this.credentials.push(joined.playerCredentials);
    }
    this.versions.fill(-1);
    this.credentials.forEach((credentials, seat) => this.emit(seat, "sync", this.id, `${seat}`, credentials, 4));
    this.over = false;
    await this.allSee(0);
  }

  async move() {
    const { _stateID: version, ctx } = this.state;
    const seat = Number(ctx.currentPlayer);
    const payload = { type: "draw", args: ["B3-B1"], playerID: `${seat}`, credentials: this.credentials[seat] };
    this.emit(seat, "update", { type: "MAKE_MOVE", payload }, version, this.id, `${seat}`);
    await this.allSee(version + 1);
    this.over = Boolean(this.state.ctx.gameover);
  }
}
