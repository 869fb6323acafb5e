// Plays any kifu game at random, over one WebSocket: npm start GAME_ID, MATCH_ID or LINK

import { setTimeout as sleep } from "node:timers/promises";
import { graphql, type TadaDocumentNode } from "gql.tada";
import { print } from "graphql";
import { createClient, type Client } from "graphql-ws";
import WebSocket from "ws";

const CreatePlayer = graphql(`
  mutation { createPlayer(name: "TypeScript bot") { player { token } refusal { detail } } }
`);
const Look = graphql(`
  query ($id: ID!, $invite: String) { games { id minSeats maxSeats } match(id: $id, inviteCode: $invite) { you { seat } } }
`);
const Create = graphql(`
  mutation ($game: String!, $seats: Int!, $bots: [Bot!]) {
    createMatch(game: $game, seats: $seats, bots: $bots) { match { id } refusal { detail } }
  }
`);
const Join = graphql(`
  mutation ($id: ID!, $invite: String) { joinMatch(matchId: $id, inviteCode: $invite) { match { id } refusal { detail } } }
`);
const Watch = graphql(`
  subscription ($id: ID!) { match(id: $id) { status seats { score } you { decision legalMoves { notation } } } }
`);
const Play = graphql(`
  mutation ($id: ID!, $move: String!, $decision: String) {
    play(matchId: $id, move: $move, decision: $decision) { refusal { code detail } }
  }
`);

function fail(reason: unknown): never {
  console.error(reason);
  process.exit(1);
}

/** After a drop, the client connects again and repeats each operation that had not ended. */
function connect(token?: string): Client {
  return createClient({
    url: `${(process.env.KIFU_SERVER ?? "http://127.0.0.1:8000").replace(/^http/, "ws")}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: token ? { authorization: `Bearer ${token}` } : {},
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: async (retries) => {
      console.error("Reconnecting");
      await sleep(Math.min(250 * 2 ** retries, 5000));
    },
  });
}

async function* results<Data, Variables extends Record<string, unknown>>(
  client: Client,
  document: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): AsyncGenerator<Data> {
  for await (const { data, errors } of client.iterate<Data>({ query: print(document), variables })) {
    yield data ?? fail(errors);
  }
}

async function ask<Data, Variables extends Record<string, unknown>>(
  client: Client,
  document: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  for await (const data of results(client, document, variables)) return data;
  fail("The server sent no reply.");
}

async function register(): Promise<string> {
  const { player, refusal } = (await ask(connect(), CreatePlayer, {})).createPlayer;
  return player?.token ?? fail(refusal?.detail);
}

/** Start a match of this game against the server's bots, or take a seat in this match. */
async function sitDown(client: Client, target: string, invite?: string): Promise<string> {
  const { games, match } = await ask(client, Look, { id: target, invite });
  if (match?.you) return target;
  const game = games.find(({ id }) => id === target);
  const seats = game ? Math.min(Math.max(2, game.minSeats), game.maxSeats) : 0;
  const seated = game
    ? (await ask(client, Create, { game: target, seats, bots: Array(seats - 1).fill("RANDOM") })).createMatch
    : (await ask(client, Join, { id: target, invite })).joinMatch;
  return seated.match?.id ?? fail(seated.refusal?.detail);
}

/** With its decision, a move that comes late or twice is refused, and so does no harm. */
async function play(client: Client, id: string, move: string, decision: string | null): Promise<void> {
  for (;;) {
    const { refusal } = (await ask(client, Play, { id, move, decision })).play;
    if (!refusal || refusal.code === "STALE_DECISION" || refusal.code === "NOT_YOUR_TURN") return;
    if (refusal.code !== "UNAVAILABLE" && refusal.code !== "RATE_LIMITED") fail(refusal.detail);
    await sleep(1000);
  }
}

const target = process.argv[2] ?? fail("Name a game or a match: npm start next-station-tokyo");
const [gameOrMatch, invite] = target.trim().replace(/.*\//, "").split("?invite=");
const client = connect(process.env.KIFU_TOKEN || (await register()));
const id = await sitDown(client, gameOrMatch, invite);
console.log("Playing", id);

// The subscription begins with the match as it is now, so a new connection misses nothing.
for await (const { match } of results(client, Watch, { id })) {
  if (match.status === "FINISHED" || match.status === "ABORTED") {
    console.log(match.status, ...match.seats.map(({ score }) => score));
    break;
  }
  const moves = match.you?.legalMoves ?? [];
  if (match.you && moves.length) {
    await play(client, id, moves[Math.floor(Math.random() * moves.length)].notation, match.you.decision);
  }
}
