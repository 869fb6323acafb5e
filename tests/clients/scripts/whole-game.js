// Two players finish a game from their streams alone, while one thing after another goes wrong.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Kifu } from "kifu-client";
import { loseReply, openRelay } from "./relay.js";
import { allEvents, ask, newPlayer, TOKYO } from "./table.js";

test("a whole game", async (t) => {
  const relay = await openRelay(t);
  const direct = [await newPlayer(), await newPlayer()];
  const { id } = await direct[0].post("/v1/matches", { game: TOKYO, seats: 2 });
  await direct[1].post("/v1/matches/{matchId}/join", { matchId: id });
  const clients = direct.map(({ token }) => new Kifu(relay.url, { token, silenceSeconds: 2, timeoutSeconds: 5 }));

  let restarted;
  const mishaps = new Map([
    [3, () => relay.faults.push(loseReply)],
    [8, () => relay.cut()],
    [13, () => relay.silence()],
    [
      18,
      async () => {
        await ask("kill");
        // The move that comes next meets a dead server.
        restarted = ask("start");
      },
    ],
  ]);
  let moves = 0;

  async function play(kifu) {
    const views = [];
    for await (const match of kifu.watch(id)) {
      views.push(match);
      if (match.result) return views;
      if (!match.you.legalMoves.length) continue;
      await mishaps.get(++moves)?.();
      await kifu.play(match, match.you.legalMoves[0]);
    }
  }

  const [events, listening] = [[], new AbortController()];
  let lastVersion = Number.POSITIVE_INFINITY;
  async function listen() {
    for await (const event of clients[0].events(id, { signal: listening.signal })) {
      if (events.push(event) >= lastVersion) return;
    }
  }

  const listened = listen();
  const seen = await Promise.all(clients.map(play));
  lastVersion = seen[0].at(-1).version;
  if (events.length >= lastVersion) listening.abort();
  await Promise.all([listened, restarted]);

  const stored = await allEvents(direct[0], id);
  const outline = ({ version, type }) => [version, type];
  assert.ok(restarted);
  assert.deepEqual(events.map(outline), stored.map(outline));
  assert.equal(stored.filter(({ move }) => move).length, moves);
  for (const [seat, views] of seen.entries()) {
    assert.ok(views.every((view, index) => index === 0 || view.version > views[index - 1].version));
    assert.deepEqual(views.at(-1), await direct[seat].get("/v1/matches/{id}", { id }));
    for (const { version, view } of views) {
      assert.deepEqual(view, (await direct[seat].get("/v1/matches/{id}", { id, at: version })).view);
    }
  }
});
