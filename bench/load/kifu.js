// A table that plays real games on kifu, from `legalMoves`.
import { readFileSync } from "node:fs";
import { Table } from "./table.js";
import { count, eventStream, graphqlSocket, post, subscribe } from "./wire.js";

const PLAY = `mutation ($id: ID!, $move: String!, $decision: String) {
  play(matchId: $id, move: $move, decision: $decision) { match { version receipt } refusal { code detail } } }`;

const watchQuery = (game) =>
  readFileSync(new URL(game === "yokohama" ? "yokohama.graphql" : "tokyo.graphql", import.meta.url), "utf8");

class KifuTable extends Table {
  views = [];
  over = true;

  constructor({ url, game }) {
    super();
    Object.assign(this, { url, game });
  }

  async seat() {
    const names = ["North", "East", "South", "West"];
    const players = await Promise.all(names.map((name) => post(`${this.url}/v1/players`, { name })));
    this.tokens = players.map((player) => player.token);
  }

  async newMatch() {
    const [first, ...others] = this.tokens;
    let match = await post(`${this.url}/v1/matches`, { game: this.game, seats: 4 }, first);
    for (const token of others) match = await post(`${this.url}/v1/matches/${match.id}/join`, {}, token);
    this.versions.fill(-1);
    this.watch(match.id);
    this.id = match.id;
    this.over = false;
    await this.allSee(match.version);
  }

  show(seat, match, version, frame) {
    count(frame);
    this.views[seat] = match;
    this.saw(seat, version);
  }

  view(seat) {
    return this.views[seat];
  }

  // It ends when the mover has its reply and every seat has the new view.
  async move() {
    const seat = this.view(0).seats.findIndex((each) => each.toAct);
    const { legalMoves, decision } = this.view(seat).you;
    const { notation } = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    await this.allSee(await this.play(seat, notation, decision));
    this.over = this.view(0).status !== "ACTIVE";
  }
}

export class GraphqlTable extends KifuTable {
  async seat() {
    await super.seat();
    this.query = watchQuery(this.game);
    this.sockets = [];
    for (const seat of this.tokens.keys()) await this.connect(seat);
  }

  // Set `seatUrls` to give each seat a node of its own.
  async connect(seat) {
    const socket = (this.sockets[seat] = await graphqlSocket(this.seatUrls?.[seat] ?? this.url, this.tokens[seat]));
    socket.on("message", (frame) => {
      const { id, type, payload } = JSON.parse(frame);
      if (type === "error" || payload?.data.play?.refusal) throw new Error(frame.toString());
      if (type !== "next") return;
      if (id === this.id) this.show(seat, payload.data.match, payload.data.match.version, frame);
      else if (payload.data.play) this.replied(payload.data.play.match.version);
    });
  }

  // The old socket just goes, with no closing handshake.
  async reconnect(seat) {
    const version = this.versions[seat];
    this.sockets[seat].terminate();
    this.versions[seat] = -1;
    await this.connect(seat);
    subscribe(this.sockets[seat], this.id, this.query, { id: this.id });
    await this.allSee(version);
  }

  watch(id) {
    for (const socket of this.sockets) {
      if (this.id) socket.send(JSON.stringify({ id: this.id, type: "complete" }));
      subscribe(socket, id, this.query, { id });
    }
  }

  play(seat, move, decision) {
    subscribe(this.sockets[seat], `${this.id}/${this.versions[seat]}`, PLAY, { id: this.id, move, decision });
    return new Promise((resolve) => (this.replied = resolve));
  }
}

const versionIn = (match) => Number(/"version":(\d+)/.exec(match)[1]);

export class RestTable extends KifuTable {
  streams = [];

  // REST sends the whole match. Parsing every copy would cost the generator more than the move costs the server.
  view(seat) {
    if (typeof this.views[seat] === "string") this.views[seat] = JSON.parse(this.views[seat]);
    return this.views[seat];
  }

  watch(id) {
    for (const stream of this.streams) stream.destroy();
    const url = `${this.url}/v1/matches/${id}/watch`;
    this.streams = this.tokens.map((token, seat) =>
      eventStream(url, token, (frame) => this.show(seat, frame, versionIn(frame), frame)),
    );
  }

  async play(seat, move, decision) {
    return post(`${this.url}/v1/matches/${this.id}/moves`, { move, decision }, this.tokens[seat], versionIn);
  }
}
