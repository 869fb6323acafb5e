import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import relay from "relay-runtime";
import { CASES, DOCUMENTS, requireUnharmed, testEachCase } from "./cases.js";
// test_clients.py copies it from docs/graphql.md.
import { getDataID } from "./relay-setting.js";
import { sdl } from "./schema.js";
import { bearer, newPlayer, rest, startMatch, TOKYO, URL } from "./server.js";

const require = createRequire(import.meta.url);

const REFETCHABLE = [
  `fragment cases_match on Match @refetchable(queryName: "casesMatchRefetchQuery") { version you { seat } }`,
  `fragment cases_tournament on Tournament @refetchable(queryName: "casesTournamentRefetchQuery") { version }`,
  `fragment cases_node on Node @refetchable(queryName: "casesNodeRefetchQuery") { ... on Player { name } }`,
  `query casesPageQuery($match: ID!, $tournament: ID!) {
    match(id: $match) { ...cases_match } tournament(id: $tournament) { ...cases_tournament } me { ...cases_node } }`,
];

/** Runs the real compiler, with none but the settings that every project needs. */
function compile(documents) {
  const config = { src: "src", schema: "schema.graphql", language: "javascript", eagerEsModules: false };
  mkdirSync("relay/src", { recursive: true });
  writeFileSync("relay/package.json", JSON.stringify({ type: "commonjs", relay: config }));
  writeFileSync("relay/schema.graphql", sdl);
  writeFileSync("relay/src/cases.js", documents.map((text) => `graphql\`${text}\`;\n`).join(""));
  execFileSync(require("relay-compiler"), ["--noWatchman"], { cwd: "relay", stdio: ["ignore", "ignore", "inherit"] });
}

compile([...Object.values(DOCUMENTS), ...REFETCHABLE]);
const compiled = (name) => require(`./relay/src/__generated__/${name}.graphql.js`);
const operationOf = (name) => compiled(DOCUMENTS[name].match(/\w+ (\w+)/)[1]);

// Relay reports one id with two types, or with two values of a field, only as a warning.
const warnings = [];
console.error = console.warn = (...words) => warnings.push(words.join(" "));
test.afterEach(() => assert.deepEqual(warnings.splice(0), []));

function environmentOf(token, settings) {
  const network = relay.Network.create(async ({ text }, variables) => {
    const body = JSON.stringify({ query: text, variables });
    return (await fetch(`${URL}/graphql`, { method: "POST", headers: bearer(token), body })).json();
  });
  return new relay.Environment({ network, ...settings });
}

const withRelay = (settings) => (token) => {
  const environment = environmentOf(token, settings);
  return {
    send(name, variables) {
      if (DOCUMENTS[name].startsWith("query")) {
        return relay.fetchQuery(environment, operationOf(name), variables).toPromise();
      }
      return new Promise((onCompleted, onError) =>
        relay.commitMutation(environment, { mutation: operationOf(name), variables, onCompleted, onError }),
      );
    },
    cached: (name, variables) =>
      environment.lookup(relay.createOperationDescriptor(operationOf(name), variables).fragment).data,
  };
};

testEachCase(withRelay({ getDataID }));

for (const name of ["two Yokohama matches", "the lobby, a match and a tournament"]) {
  test(`the setting is needed: ${name}`, async () => {
    await assert.rejects(requireUnharmed(withRelay({}), CASES[name]), { operator: "deepStrictEqual" });
    warnings.length = 0;
  });
}

test("a refetchable fragment gets what has changed, through node", async () => {
  const token = await newPlayer();
  const environment = environmentOf(token, { getDataID });
  const { id, move } = await startMatch(token, TOKYO);
  const plan = { name: "Club night", game: TOKYO, format: "SWISS", rounds: 1, tableSize: 2 };
  const tournament = (await rest(token, "/tournaments", plan)).id;
  const page = await relay.fetchQuery(environment, compiled("casesPageQuery"), { match: id, tournament }).toPromise();

  async function refetched(name, reference) {
    const fragment = compiled(name);
    const read = () => environment.lookup(relay.getSelector(fragment, reference)).data;
    const { refetchableRequest } = relay.getRefetchMetadata(fragment, name);
    assert.match(refetchableRequest.params.text, /node\(id: \$id\)/);
    await relay.fetchQuery(environment, refetchableRequest, { id: read().id }).toPromise();
    return read();
  }

  const played = await rest(token, `/matches/${id}/moves`, { move });
  const joined = await rest(token, `/tournaments/${tournament}/join`, {});
  await rest(token, "/me/name", { name: "Akira" });

  assert.deepEqual(await refetched("cases_match", page.match), { id, version: played.version, you: { seat: 0 } });
  assert.equal((await refetched("cases_tournament", page.tournament)).version, joined.version);
  assert.equal((await refetched("cases_node", page.me)).name, "Akira");
});
