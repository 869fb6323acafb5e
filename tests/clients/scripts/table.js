// What the scripts share.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Kifu } from "kifu-client";
import { SERVER } from "./relay.js";

export const TOKYO = "next-station-tokyo";
export const LONDON = "next-station-london";

/** A new player's client, which goes straight to the server. */
export async function newPlayer({ name = "Aki", ...options } = {}) {
  const kifu = new Kifu(SERVER, options);
  kifu.token = (await kifu.post("/v1/players", { name })).token;
  return kifu;
}

/** A started match for one: the player's direct client, a client through the relay, and the first view. */
export async function soloMatch(relay, options) {
  const direct = await newPlayer();
  const match = await direct.post("/v1/matches", { game: TOKYO, seats: 1 });
  return { direct, kifu: new Kifu(relay.url, { token: direct.token, ...options }), match, id: match.id };
}

export async function allEvents(kifu, matchId) {
  const events = [];
  while (true) {
    const page = await kifu.get("/v1/matches/{matchId}/events", { matchId, after: events.length });
    if (!page.events.length) return events;
    events.push(...page.events);
  }
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries > 3000) throw new Error(`It never came true: ${condition}`);
    await sleep(10);
  }
}

/** Has the Python test do one of its actions, such as killing the server. */
export async function ask(action) {
  console.log(`\n${action}`);
  await once(process.stdin.ref(), "data");
  process.stdin.unref();
}
