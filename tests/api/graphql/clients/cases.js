// What a UI does between two looks at one match. Each case runs on Apollo's cache and on Relay's store.
import assert from "node:assert/strict";
import test from "node:test";
import { everyField } from "./schema.js";
import { LONDON, newPlayer, rest, startMatch, TOKYO, YOKOHAMA } from "./server.js";

const match = everyField("Match");
const snapshot = everyField("MatchSnapshot");

/** They use nothing that is deprecated. Relay wants each name to start with its file's, and to end with its kind. */
export const DOCUMENTS = {
  live: `query casesLiveQuery($id: ID!) { match(id: $id) ${match} }`,
  past: `query casesPastQuery($id: ID!, $version: Int, $seat: Int, $secrets: Boolean) {
    matchAt(id: $id, version: $version, seat: $seat, secrets: $secrets) ${snapshot} }`,
  preview: `query casesPreviewQuery($id: ID!, $move: String!) {
    preview(matchId: $id, move: $move) ${everyField("Preview")} }`,
  events: `query casesEventsQuery($id: ID!) { events(matchId: $id) ${everyField("EventPage")} }`,
  lobby: `query casesLobbyQuery { myMatches ${everyField("MatchSummaryConnection")}
    myTournaments ${everyField("TournamentSummaryConnection")} myAccount ${everyField("PlayerAccount")} }`,
  tournament: `query casesTournamentQuery($id: ID!) { tournament(id: $id) ${everyField("Tournament")} }`,
  presence: `query casesPresenceQuery($id: ID!) { presence(matchId: $id) ${everyField("MatchPresence")} }`,
  play: `mutation casesPlayMutation($id: ID!, $move: String!) { play(matchId: $id, move: $move) { match ${match} } }`,
  inspect: `mutation casesInspectMutation($id: ID!) {
    inspectMatch(matchId: $id, reason: "A dispute", at: 5) { inspection { snapshot ${snapshot} } } }`,
};

/** Each takes a token and gives requests. No request may change what the cache holds for an earlier one. */
export const CASES = {
  async "two Yokohama matches"(token) {
    const [one, other] = [await startMatch(token, YOKOHAMA, 8), await startMatch(token, YOKOHAMA)];
    return [one, other].flatMap(({ id }) => [
      ["live", { id }],
      ["events", { id }],
    ]);
  },
  async "Tokyo, then London"(token) {
    const [tokyo, london] = [await startMatch(token, TOKYO, 4), await startMatch(token, LONDON, 4)];
    return [tokyo, london].flatMap(({ id }) => [
      ["live", { id }],
      ["events", { id }],
    ]);
  },
  async "a past view"(token) {
    const { id } = await startMatch(token, YOKOHAMA, 8);
    return [
      ["live", { id }],
      ["past", { id, version: 5 }],
      ["past", { id, version: 7 }],
      ["presence", { id }],
    ];
  },
  async "another seat's view, and the secrets"(token) {
    const { id, rival } = await startMatch(token, YOKOHAMA, 4);
    await rest(rival, `/matches/${id}/resign`, {});
    return [
      ["live", { id }],
      ["past", { id, seat: 1 }],
      ["past", { id, secrets: true }],
    ];
  },
  async "a preview"(token) {
    const { id, rival } = await startMatch(token, YOKOHAMA);
    return [
      ["live", { id }],
      ["preview", { id, move: await playUpToAPlacement(token, rival, id) }],
    ];
  },
  async "a referee's look"(token) {
    const referees = [(await rest(token, "/me")).id];
    const { id } = await startMatch(await newPlayer(), YOKOHAMA, 8, { referees });
    return [
      ["live", { id }],
      ["inspect", { id }],
    ];
  },
  async "the lobby, a match and a tournament"(token) {
    const { id } = await startMatch(token, TOKYO, 2);
    const plan = { name: "Club night", game: TOKYO, format: "SWISS", rounds: 1, tableSize: 2 };
    const tournament = await rest(token, "/tournaments", plan);
    return [
      ["live", { id }],
      ["tournament", { id: tournament.id }],
      ["lobby", {}],
      ["live", { id }],
    ];
  },
};

/** Plays on until `token` can place an assistant, and gives that move. */
async function playUpToAPlacement(token, rival, id) {
  for (;;) {
    const own = (await rest(token, `/matches/${id}`)).you.legalMoves;
    const placement = own.find((move) => move.notation.startsWith("place "));
    if (placement) return placement.notation;
    const mover = own.length ? token : rival;
    const { you } = await rest(mover, `/matches/${id}`);
    await rest(mover, `/matches/${id}/moves`, { move: you.legalMoves[0].notation });
  }
}

/**
 * Fails unless a cache still gives each query's first answer after all of a case's requests.
 * A client has `send(name, variables)`, which asks the server, and `cached(name, variables)`.
 */
export async function requireUnharmed(makeClient, makeRequests) {
  const token = await newPlayer();
  const client = makeClient(token);
  const answers = [];
  for (const [name, variables] of await makeRequests(token)) {
    await client.send(name, variables);
    if (DOCUMENTS[name].startsWith("query")) {
      const answer = structuredClone(client.cached(name, variables));
      assert.ok(Object.values(answer).every(Boolean));
      answers.push([name, variables, answer]);
    }
  }
  for (const [name, variables, answer] of answers) assert.deepEqual(client.cached(name, variables), answer);
}

export function testEachCase(makeClient) {
  for (const [name, makeRequests] of Object.entries(CASES)) {
    test(`the cache stays right: ${name}`, () => requireUnharmed(makeClient, makeRequests));
  }

  test("the reply to a move updates the live match", async () => {
    const token = await newPlayer();
    const client = makeClient(token);
    const { id, move, version } = await startMatch(token, TOKYO);
    await client.send("live", { id });

    const { play } = await client.send("play", { id, move });

    assert.ok(play.match.version > version && play.match.receipt);
    assert.deepEqual(client.cached("live", { id }).match, play.match);
  });
}
