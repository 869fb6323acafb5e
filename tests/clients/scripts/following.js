import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { applyPatch, Kifu, keepCurrent } from "kifu-client";
import { answer, openRelay, SERVER } from "./relay.js";
import { allEvents, soloMatch, until } from "./table.js";

const next = async (loop) => (await loop.next()).value;
const read = (kifu, id) => kifu.get("/v1/matches/{id}", { id });
const stream = (...messages) =>
  answer(
    200,
    { "Content-Type": "text/event-stream" },
    messages.map((each) => `data: ${JSON.stringify(each)}\n\n`).join(""),
  );

describe("following", { concurrency: true }, () => {
  for (const fault of ["cut", "silence"]) {
    test(`views and events go on after a ${fault}`, async (t) => {
      const relay = await openRelay(t);
      const { direct, kifu, match, id } = await soloMatch(relay, { silenceSeconds: 1.5 });
      const connections = [];
      const views = kifu.watch(id, { onConnection: (connected) => connections.push(connected) });
      const events = kifu.events(id, { after: 1 });
      const seen = [await next(events)];
      assert.deepEqual(await next(views), await read(direct, id));

      relay[fault]();
      const { version } = await direct.play(match, "pass");
      assert.deepEqual(await next(views), await read(direct, id));
      while (seen.at(-1).version < version) seen.push(await next(events));
      assert.deepEqual(seen, (await allEvents(direct, id)).slice(1));
      assert.deepEqual(connections.slice(-3), [true, false, true]);
      await Promise.all([views.return(), events.return()]);
    });

    test(`a subscription on the socket resumes after a ${fault}`, async (t) => {
      const relay = await openRelay(t);
      const { direct, kifu, match, id } = await soloMatch(relay, { lang: "fr" });
      const [connections, seen] = [[], []];
      const socket = kifu.socket({ pingSeconds: 0.7, onConnection: (connected) => connections.push(connected) });
      t.after(() => socket.close());
      socket.subscribe({
        query: "subscription ($id: ID!, $after: Int) { matchEvents(id: $id, after: $after) { text } }",
        variables: () => ({ id, after: seen.length }),
        next: ({ matchEvents }) => seen.push(matchEvents.text),
        refused: assert.ifError,
      });
      await until(() => seen.length === match.version);
      relay[fault]();
      const { version } = await direct.play(match, "pass");
      await until(() => seen.length >= version);
      const texts = (await allEvents(kifu, id)).map(({ text }) => text);
      assert.deepEqual(seen, texts);
      assert.deepEqual(connections.slice(-2), [false, true]);
    });
  }

  test("a reader's changes to a view and later patches leave each other alone", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, match, id } = await soloMatch(relay);
    const views = kifu.watch(id);
    const first = await next(views);
    first.view.sheet = null;
    const kept = structuredClone(first);
    await direct.play(match, "pass");
    assert.deepEqual(await next(views), await read(direct, id));
    assert.deepEqual(first, kept);
    assert.equal(relay.requests.length, 1);
    assert.match(relay.requests[0].url, /patch=true/);
    await views.return();
  });

  test("no view is older than a command's reply", async (t) => {
    const { kifu, id } = await soloMatch(await openRelay(t));
    const views = kifu.watch(id);
    const reply = await kifu.play(await kifu.play(await next(views), "pass"), "pass");
    assert.equal((await next(views)).version, reply.version);
    await views.return();
  });

  test("a reply that comes before the first view counts too", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, match, id } = await soloMatch(relay);
    let connecting;
    relay.faults.push((response) => {
      connecting = response;
    });
    const views = kifu.watch(id, { signal: t.signal });
    const first = next(views);
    await until(() => connecting);
    await kifu.play(match, "pass");
    stream(match)(connecting);
    assert.deepEqual(await first, await read(direct, id));
    await views.return();
  });

  test("a patch that does not fit, or a view that is no news, is not handed out", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, match, id } = await soloMatch(relay);
    const first = await read(direct, id);
    await direct.play(match, "pass");
    relay.faults.push(stream(first, [{ op: "remove", path: "/nothing" }]), stream(first));
    const views = kifu.watch(id);
    assert.deepEqual([await next(views), await next(views)], [first, await read(direct, id)]);
    await views.return();
  });

  test("a server that has lost events ends both loops", async (t) => {
    const relay = await openRelay(t);
    const { kifu, match, id } = await soloMatch(relay);
    for (const loop of [kifu.watch(id), kifu.events(id)]) {
      relay.faults.push(stream({ ...match, version: 99 }));
      assert.equal((await next(loop)).version, 99);
      await assert.rejects(loop.next(), { code: "RELOAD_REQUIRED" });
    }
  });

  test("a final refusal ends a loop or a subscription, before its start or after", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, id } = await soloMatch(relay);
    await assert.rejects(kifu.watch("0".repeat(32)).next(), { code: "NOT_FOUND" });

    const made = await direct.post("/v1/me/tokens");
    const revoked = new Kifu(relay.url, { token: made.token });
    const views = revoked.watch(id);
    await next(views);
    const heard = [];
    const subscription = {
      query: `subscription { match(id: "${id}") { version } }`,
      next: () => heard.push("next"),
      refused: ({ code }) => heard.push(code),
    };
    revoked.socket().subscribe(subscription);
    await until(() => heard.length);
    await direct.post("/v1/me/tokens/{tokenId}/revoke", { tokenId: made.id });
    await assert.rejects(views.next(), { code: "UNAUTHENTICATED" });
    revoked.socket().subscribe(subscription);
    await until(() => heard.length === 3);
    assert.deepEqual(heard, ["next", "UNAUTHENTICATED", "UNAUTHENTICATED"]);
  });

  test("an abort ends a loop that is open, or waiting to reconnect", async (t) => {
    for (const faults of [[], [answer(503, { "Retry-After": "999999999" })]]) {
      const relay = await openRelay(t);
      const { kifu, match, id } = await soloMatch(relay);
      const leaving = new AbortController();
      relay.faults.push(...faults);
      const onConnection = () => setTimeout(() => leaving.abort(), 50);
      const events = kifu.events(id, { after: match.version, signal: leaving.signal, onConnection });
      assert.equal((await events.next()).done, true);
      assert.equal(relay.requests.length, 1);
    }
  });

  test("a kept copy catches up through a failed read, and takes no older reply", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, match, id } = await soloMatch(relay, { retrySeconds: 0 });
    const source = { first: match, read: () => read(kifu, id), changed() {}, refused: assert.ifError };
    const copy = keepCurrent({ ...source, signal: t.signal });
    const { version } = await direct.play(match, "pass");
    relay.faults.push(answer(503));
    copy.heardOf(version);
    await until(() => copy.now.version === version);
    copy.accept(match);
    assert.equal(copy.now.version, version);
  });

  test("a kept copy pauses when a read is behind what it has heard of", async (t) => {
    const { match } = await soloMatch(await openRelay(t));
    let reads = 0;
    const behind = async () => (++reads < 3 ? match : { ...match, version: 99 });
    const copy = keepCurrent({ first: match, read: behind, changed() {}, refused: assert.ifError, signal: t.signal });
    copy.heardOf(99);
    await new Promise(setImmediate);
    assert.equal(reads, 1);
    await until(() => copy.now.version === 99);
  });

  test("a patch reaches only the document's own members", () => {
    for (const path of ["/__proto__/x", "/constructor/prototype/x", "/list/length", "/list/2", "/list/0/x", "list"]) {
      assert.throws(() => applyPatch({ list: [1] }, [{ op: "add", path, value: 1 }]), RangeError, path);
    }
    assert.equal(JSON.stringify(applyPatch({}, [{ op: "add", path: "/__proto__", value: 1 }])), '{"__proto__":1}');
  });
});

test("a socket that breaks after each first result backs off", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const made = [];
  class Breaking {
    constructor() {
      made.push(this);
    }
    send() {}
    close() {}
  }
  const socket = new Kifu(SERVER).socket({ WebSocket: Breaking });
  socket.subscribe({ query: "subscription { myTurn { id } }", next() {}, refused: assert.ifError });
  for (let elapsed = 0; elapsed < 10_000; elapsed += 50) {
    t.mock.timers.tick(50);
    const newest = made.at(-1);
    newest.onmessage?.({ data: '{"type": "connection_ack"}' });
    newest.onmessage?.({ data: '{"type": "next", "id": "1", "payload": {"data": {}}}' });
    newest.onclose?.({ code: 1013, reason: "" });
  }
  socket.close();
  assert.ok(made.length > 2 && made.length < 10, `${made.length} connections`);
});
