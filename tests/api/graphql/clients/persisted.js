import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { firstValueFrom } from "rxjs";
import WebSocket from "ws";
import { bearer, newPlayer, OTHER_URL, startMatch, TOKYO, URL } from "./server.js";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const token = await newPlayer();

function persisting(link, options) {
  return new ApolloClient({
    link: new PersistedQueryLink({ sha256, ...options }).concat(link),
    cache: new InMemoryCache(),
    defaultOptions: { query: { fetchPolicy: "no-cache" } },
  });
}

/** It sends each request to the next of `nodes`, and notes in `sent` what it carried. */
function noting(sent, nodes) {
  return new HttpLink({
    headers: bearer(token),
    fetch(path, request) {
      const node = nodes[sent.length % nodes.length];
      const hasText = request.body ? "query" in JSON.parse(request.body) : /[?&]query=/.test(path);
      sent.push(`${request.method} ${hasText ? "text" : "hash"}`);
      return fetch(node + path, request);
    },
  });
}

for (const method of ["POST", "GET"]) {
  test(`by ${method}, the text goes once`, async () => {
    const sent = [];
    const client = persisting(noting(sent, [URL]), { useGETForHashedQueries: method === "GET" });

    for (const _ of [1, 2]) {
      const { data } = await client.query({ query: gql(`query By${method} { me { name } }`) });
      assert.equal(data.me.name, "Aki");
    }

    assert.deepEqual(sent, [`${method} hash`, "POST text", `${method} hash`]);
  });
}

test("a mutation takes effect once, though each request may reach another node", async () => {
  const sent = [];
  const client = persisting(noting(sent, [URL, OTHER_URL, URL, URL, OTHER_URL]));
  const mutation = gql`mutation ($id: ID!, $move: String!) { play(matchId: $id, move: $move) { refusal { code } } }`;

  for (const _ of [1, 2, 3, 4]) {
    const { id, move } = await startMatch(token, TOKYO);
    const { data } = await client.mutate({ mutation, variables: { id, move } });
    assert.equal(data.play.refusal, null);
  }

  assert.deepEqual(sent, ["POST hash", "POST text", "POST hash", "POST text", "POST hash", "POST hash"]);
});

test("a subscription works behind the link", async () => {
  const url = `${URL.replace("http", "ws")}/graphql`;
  const socket = createClient({ url, webSocketImpl: WebSocket, connectionParams: bearer(token) });
  const { id, version } = await startMatch(token, TOKYO);
  const query = gql`subscription ($id: ID!) { match(id: $id) { version } }`;

  const { data } = await firstValueFrom(persisting(new GraphQLWsLink(socket)).subscribe({ query, variables: { id } }));

  await socket.dispose();
  assert.equal(data.match.version, version);
});
