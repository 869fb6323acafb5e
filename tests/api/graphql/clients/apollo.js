import assert from "node:assert/strict";
import test from "node:test";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { CASES, DOCUMENTS, requireUnharmed, testEachCase } from "./cases.js";
import { everyField } from "./schema.js";
import { bearer, URL } from "./server.js";

const apollo = (documents) => (token) => {
  const link = new HttpLink({ uri: `${URL}/graphql`, headers: bearer(token) });
  const client = new ApolloClient({ link, cache: new InMemoryCache() });
  return {
    async send(name, variables) {
      const document = gql(documents[name]);
      const sent = documents[name].startsWith("query")
        ? client.query({ query: document, variables, fetchPolicy: "network-only" })
        : client.mutate({ mutation: document, variables });
      return (await sent).data;
    },
    cached: (name, variables) => client.readQuery({ query: gql(documents[name]), variables }),
  };
};

testEachCase(apollo(DOCUMENTS));

const all = (type) => everyField(type, { deprecated: true });
const PIECES_WITH_IDS = {
  live: `query ($id: ID!) { match(id: $id) ${all("Match")} }`,
  preview: `query ($id: ID!, $move: String!) { preview(matchId: $id, move: $move) ${all("Preview")} }`,
};
const AS_THE_LIVE_MATCH = {
  past: `query ($id: ID!, $version: Int, $seat: Int, $secrets: Boolean) {
    match(id: $id, at: $version, seat: $seat, secrets: $secrets) ${everyField("Match")} }`,
  inspect: `mutation ($id: ID!) {
    inspectMatch(matchId: $id, reason: "A dispute", at: 5) { inspection { match ${everyField("Match")} } } }`,
};
const HARMED_BY = {
  "two Yokohama matches": PIECES_WITH_IDS,
  "Tokyo, then London": PIECES_WITH_IDS,
  "a preview": PIECES_WITH_IDS,
  "a past view": AS_THE_LIVE_MATCH,
  "another seat's view, and the secrets": AS_THE_LIVE_MATCH,
  "a referee's look": AS_THE_LIVE_MATCH,
};

for (const [name, deprecated] of Object.entries(HARMED_BY)) {
  test(`what is deprecated does harm the cache: ${name}`, () =>
    assert.rejects(requireUnharmed(apollo({ ...DOCUMENTS, ...deprecated }), CASES[name]), {
      operator: "deepStrictEqual",
    }));
}
