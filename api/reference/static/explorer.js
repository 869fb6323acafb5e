// The GraphQL explorer. A subscription runs over a WebSocket, and everything else over HTTP.

import { authorization, readJson, say, setUpBench, showReply } from "./bench.js";
import { byId, element, showCatalogue } from "./catalogue.js";
import { offerCompletion } from "./completion.js";
import { operationsOf, titleOf } from "./documents.js";
import { firstSteps } from "./first-steps.js";
import { showHistory } from "./history.js";
import { INTROSPECTION, entriesOf, sample, typesOf } from "./schema.js";
import { openStream } from "./streams.js";

const editors = [byId("query"), byId("variables")];
// The page's own `lang` is passed on, so /explorer?lang=fr shows the French texts.
const endpoint = new URL("graphql", document.baseURI);
const lang = new URLSearchParams(location.search).get("lang");
if (lang) endpoint.searchParams.set("lang", lang);

function post(request, headers, signal) {
  const body = JSON.stringify(request);
  return fetch(endpoint, { method: "POST", headers: { "content-type": "application/json", ...headers }, body, signal });
}

function subscribe(payload, title) {
  const { hear, end, signal } = openStream(title, JSON.stringify([payload, authorization()]));
  const socket = new WebSocket(endpoint.href.replace("http", "ws"), "graphql-transport-ws");
  const send = (message) => socket.send(JSON.stringify(message));
  signal.onabort = () => {
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
  socket.onclose = ({ code, reason }) => end(`The socket closed with ${code}. ${reason}`);
  socket.onopen = () => send({ type: "connection_init", payload: authorization() });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "connection_ack") send({ type: "subscribe", id: "1", payload });
    if (message.type === "next") hear(JSON.stringify(message.payload));
    if (message.type === "error") hear(JSON.stringify({ errors: message.payload }));
    if (message.type === "error" || message.type === "complete") end("The subscription has ended.");
  };
  say("The subscription is open below.");
}

/** With several operations in the document, a menu picks one. It follows the caret. */
function listOperations() {
  const { value, selectionStart } = byId("query");
  const operations = operationsOf(value);
  byId("operation").replaceChildren(...operations.map((each) => element("option", {}, titleOf(value, each))));
  byId("operation").selectedIndex = Math.max(0, operations.findLastIndex(({ start }) => start <= selectionStart));
  byId("operation").hidden = operations.length < 2;
}

function keep() {
  for (const { id, value } of editors) sessionStorage.setItem(`kifu-explorer-${id}`, value);
}

function restore({ query, variables }) {
  byId("query").value = query;
  byId("variables").value = variables;
  byId("run").focus();
  listOperations();
  keep();
}

const use = ({ query, variables }) => restore({ query, variables: JSON.stringify(variables, null, 2) });

byId("query").value = "{\n  games { id name minSeats maxSeats }\n  me { id name }\n}";
for (const editor of editors) {
  editor.value = sessionStorage.getItem(`kifu-explorer-${editor.id}`) ?? editor.value;
  editor.oninput = keep;
}
for (const event of ["input", "click", "keyup"]) byId("query").addEventListener(event, listOperations);
listOperations();

const addToHistory = showHistory(byId("history"), restore);

setUpBench(async (signal) => {
  const [query, variables] = editors.map(({ value }) => value);
  const chosen = operationsOf(query)[byId("operation").selectedIndex];
  const request = { query, variables: readJson(variables, "the variables"), operationName: chosen?.name };
  addToHistory({ query, variables });
  if (chosen?.kind === "subscription") subscribe(request, titleOf(query, chosen));
  else await showReply(await post(request, authorization(), signal));
});

const { data, errors } = await (await post({ query: INTROSPECTION })).json();
if (data) {
  const types = typesOf(data.__schema);
  const useField = (root, name) => use(sample(types, root, types.get(root).fields.find((field) => field.name === name)));
  showCatalogue([firstSteps(useField), ...entriesOf(types, use)], "first-steps");
  offerCompletion(byId("query"), byId("suggestions"), types);
} else say(`Cannot load the schema: ${errors[0].message}`);
