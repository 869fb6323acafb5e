import assert from "node:assert/strict";
import { test } from "node:test";
import { Kifu } from "kifu-client";
import { answer, loseReply, openRelay, SERVER } from "./relay.js";
import { newPlayer } from "./table.js";

// Nothing is sent to this address: the tests read it from the consent page's own call.
const APP = { clientId: "Tile Viewer", redirectUri: `${SERVER}/done?from=app` };

/** The address to which the consent page would send the browser. */
async function consent(player, address, choice = "approve") {
  const { redirectTo } = await player.post(`/v1/oauth/request/${choice}`, {
    request: new URL(address).search.slice(1),
  });
  return new URL(redirectTo);
}

test("a player signs in, and out again", async () => {
  const [player, app] = [await newPlayer(), new Kifu(`${SERVER}/`)];
  assert.equal(await app.finishSignIn(APP.redirectUri), null);
  const back = await consent(player, await app.startSignIn(APP));
  const token = await app.finishSignIn(back);
  await assert.rejects(app.finishSignIn(back), { key: "unknown-state" });
  assert.deepEqual(await app.get("/v1/me"), await player.get("/v1/me"));
  await assert.rejects(app.post("/v1/me/tokens"), { code: "FORBIDDEN" });

  await app.signOut();
  assert.equal(app.token, null);
  await assert.rejects(app.get("/v1/me", {}, { token }), { code: "UNAUTHENTICATED" });
});

test("a denial, and an answer that was changed, give no token", async () => {
  const [player, app] = [await newPlayer(), new Kifu(SERVER)];
  await assert.rejects(app.finishSignIn(await consent(player, await app.startSignIn(APP), "deny")), {
    key: "access-denied",
  });
  for (const [name, key] of Object.entries({ state: "unknown-state", iss: "wrong-issuer", code: "invalid-grant" })) {
    const back = await consent(player, await app.startSignIn(APP));
    back.searchParams.set(name, "other");
    await assert.rejects(app.finishSignIn(back), { key });
  }
  assert.equal(app.token, null);
});

test("a page's own `code` or `error` is no answer", async () => {
  for (const name of ["code", "error"]) {
    assert.equal(await new Kifu(SERVER).finishSignIn(`${APP.redirectUri}&${name}=mine`), null);
  }
});

test("a sign-in keeps the client's language, and ends with the path that Node's listener gives", async () => {
  const [player, app] = [await newPlayer(), new Kifu(SERVER, { lang: "fr" })];
  const address = await app.startSignIn(APP);
  assert.equal(new URL(address).searchParams.get("lang"), "fr");
  const back = await consent(player, address);
  assert.ok(await app.finishSignIn(back.pathname + back.search));
});

test("signing out forgets only the token that it revokes", async () => {
  const [player, app] = [await newPlayer(), new Kifu(SERVER)];
  await app.finishSignIn(await consent(player, await app.startSignIn(APP)));
  const signingOut = app.signOut();
  app.token = player.token;
  await signingOut;
  assert.equal(app.token, player.token);
});

test("metadata that names another issuer is refused", async (t) => {
  const relay = await openRelay(t);
  await assert.rejects(new Kifu(relay.url).startSignIn(APP), { key: "wrong-issuer" });
});

test("a code is traded only once, even if the reply is lost", async (t) => {
  const relay = await openRelay(t);
  const app = new Kifu(relay.url);
  const metadata = { issuer: app.url, authorization_endpoint: SERVER, token_endpoint: `${app.url}/oauth/token` };
  relay.faults.push(answer(200, {}, JSON.stringify(metadata)), loseReply);
  const back = await consent(await newPlayer(), await app.startSignIn(APP));
  back.searchParams.set("iss", app.url);
  await assert.rejects(app.finishSignIn(back), { key: "unreachable" });
  assert.equal(relay.requests.length, 2);
});
