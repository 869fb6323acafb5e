import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { inspect } from "node:util";
import { Kifu, Refusal } from "kifu-client";
import { answer, loseReply, openRelay, SERVER, withholdReply } from "./relay.js";
import { allEvents, newPlayer, soloMatch, TOKYO, until } from "./table.js";

const movesOf = async (kifu, id) => (await allEvents(kifu, id)).map(({ move }) => move).filter(Boolean);
const keysOf = (relay) => new Set(relay.requests.map(({ key }) => key));

describe("reads and commands", { concurrency: true }, () => {
  const faults = {
    "a lost reply": loseReply,
    "a reply that never comes": withholdReply,
    "a reply that breaks off": (response, pass) =>
      pass(() => response.writeHead(200, { "Content-Length": 99 }).write("{", () => response.destroy())),
    502: answer(502),
    503: answer(503),
    504: answer(504),
    "a proxy's 429": answer(429),
  };
  for (const [name, fault] of Object.entries(faults)) {
    test(`a move is played once through ${name}`, async (t) => {
      const relay = await openRelay(t);
      const { direct, kifu, match } = await soloMatch(relay, { timeoutSeconds: 1.5 });
      relay.faults.push(fault);
      assert.ok((await kifu.play(match, "pass")).version > match.version);
      assert.ok(relay.requests.length > 1);
      assert.equal(keysOf(relay).size, 1);
      assert.deepEqual(await movesOf(direct, match.id), ["pass"]);
    });
  }

  test("a command waits for Retry-After, unless that is too long", async (t) => {
    const relay = await openRelay(t);
    const { kifu, match } = await soloMatch(relay);
    relay.faults.push(answer(429, { "Retry-After": "3600" }), answer(429, { "Retry-After": "1" }));
    await assert.rejects(kifu.play(match, "pass"), { code: "RATE_LIMITED", retryAfter: 3600, status: 429 });
    await kifu.play(match, "pass");
    assert.ok(relay.requests[2].at - relay.requests[1].at >= 1000);
  });

  test("a command that was given up can be repeated under its key", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, match } = await soloMatch(relay, { retrySeconds: 0 });
    relay.faults.push(loseReply);
    const { key, idempotencyKey } = await kifu.play(match, "pass").catch((refusal) => refusal);
    assert.equal(key, "unreachable");
    await kifu.play(match, "pass", { idempotencyKey });
    assert.deepEqual(await movesOf(direct, match.id), ["pass"]);
  });

  test("no command that works without a token is repeated, with a token or without", async (t) => {
    const relay = await openRelay(t);
    const direct = await newPlayer();
    const { paths } = await direct.get("/openapi.json");
    const needsNoToken = ({ security }) => security.some((each) => !each.token) || !security.length;
    const open = Object.keys(paths).filter((path) => paths[path].post && needsNoToken(paths[path].post));
    assert.ok(open.includes("/v1/players"));
    for (const [path, token] of [...open.map((path) => [path, direct.token]), ["/v1/matches", null]]) {
      relay.faults.push(answer(502));
      await assert.rejects(new Kifu(relay.url, { token }).post(path), { status: 502, idempotencyKey: null }, path);
    }
    assert.equal(relay.requests.length, open.length + 1);
  });

  test("a refusal has the server's fields, and is not sent again", async (t) => {
    const relay = await openRelay(t);
    const { direct, kifu, match } = await soloMatch(relay);
    const refusal = await kifu.play(match, "nonsense").catch((error) => error);
    const request = {
      method: "POST",
      headers: { Authorization: `Bearer ${direct.token}` },
      body: '{"move":"nonsense"}',
    };
    const problem = await (await fetch(`${SERVER}/v1/matches/${match.id}/moves`, request)).json();
    assert.ok(refusal instanceof Refusal && refusal instanceof Error);
    for (const field of ["code", "key", "rule", "detail", "status"]) assert.equal(refusal[field], problem[field]);
    assert.equal(relay.requests.length, 1);
  });

  test("a move answers the decision of its view", async (t) => {
    const { kifu, match } = await soloMatch(await openRelay(t));
    await kifu.play(match, "pass");
    await assert.rejects(kifu.play(match, "pass"), { code: "STALE_DECISION" });
  });

  test("a page or a redirect is no reply", async (t) => {
    const relay = await openRelay(t);
    const { kifu } = await soloMatch(relay);
    for (const fault of [answer(200), answer(404), answer(301, { Location: "/games/v1/matches" })]) {
      relay.faults.push(fault);
      await assert.rejects(kifu.post("/v1/matches", { game: TOKYO, seats: 1 }), { key: "unexpected-reply" });
    }
  });

  test("an abort ends a try, and the wait for the next one", async (t) => {
    for (const fault of [withholdReply, answer(503, { "Retry-After": "50" })]) {
      const relay = await openRelay(t);
      const leaving = new AbortController();
      relay.faults.push(fault);
      const read = new Kifu(relay.url).get("/v1/games", {}, { signal: leaving.signal });
      await until(() => relay.requests.length);
      leaving.abort();
      await assert.rejects(read, { name: "AbortError" });
      assert.equal(relay.requests.length, 1);
    }
  });

  test("arguments go into the path and the query, with the language", async (t) => {
    const relay = await openRelay(t);
    const { kifu, id } = await soloMatch(relay, { lang: "fr" });
    assert.equal((await kifu.get("/v1/matches/{id}", { id, at: 1, inviteCode: null })).version, 1);
    await assert.rejects(kifu.get("/v1/matches/{id}", { id: "../me?x" }), { code: "NOT_FOUND" });
    assert.deepEqual(
      relay.requests.map(({ url }) => url),
      [`/games/v1/matches/${id}?lang=fr&at=1`, "/games/v1/matches/..%2Fme%3Fx?lang=fr"],
    );
    for (const id of [undefined, "", ".."])
      await assert.rejects(kifu.get("/v1/matches/{id}", { id }), { key: "missing-id" });
    assert.match(await (await kifu.download("/schema.graphql")).text(), /type Match\b/);
  });

  test("a bad address or token is named, and a token is never shown", async () => {
    for (const url of [undefined, "localhost:8000", "/games", `http://aki:secret@${new URL(SERVER).host}`]) {
      assert.throws(() => new Kifu(url), /starts with http/);
    }
    const kifu = new Kifu(SERVER, { token: "hidden\nword" });
    const refusal = await kifu.get("/v1/me").catch((error) => error);
    assert.equal(refusal.key, "malformed-token");
    assert.doesNotMatch(inspect([kifu, refusal]), /hidden/);
  });
});
