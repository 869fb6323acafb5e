// The GraphQL explorer. A subscription runs over a WebSocket, and everything else over HTTP.

import { authorization, listen, readJson, say, setUpBench, show, showReply } from "./bench.js";
import { byId, showCatalogue } from "./catalogue.js";
import { INTROSPECTION, entriesOf } from "./schema.js";

const editors = [byId("query"), byId("variables")];

function post(request, headers, signal) {
  const body = JSON.stringify(request);
  return fetch("graphql", { method: "POST", headers: { "content-type": "application/json", ...headers }, body, signal });
}

/** Looks at the top level alone, since a field, a string or a comment may have the same word. */
function isSubscription(query) {
  let outer = query.replace(/"""[^]*?"""|"(?:\\.|[^"\\\n])*"|#.*/g, "");
  for (let before; before !== outer; ) [before, outer] = [outer, outer.replace(/\{[^{}]*\}/g, ";")];
  return /(^|;)[\s,]*subscription\b/.test(outer);
}

function subscribe(payload, signal) {
  const socket = new WebSocket(new URL("graphql", document.baseURI).href.replace("http", "ws"), "graphql-transport-ws");
  const send = (message) => socket.send(JSON.stringify(message));
  const hear = listen();
  return new Promise((resolve) => {
    const end = (status) => {
      socket.onclose = socket.onmessage = signal.onabort = null;
      socket.close();
      if (status) say(status);
      resolve();
    };
    signal.onabort = () => end();
    socket.onclose = ({ code, reason }) => end(`The socket closed with ${code}. ${reason}`);
    socket.onopen = () => send({ type: "connection_init", payload: authorization() });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "connection_ack") send({ type: "subscribe", id: "1", payload });
      if (message.type === "next") hear(JSON.stringify(message.payload));
      if (message.type === "error") show(JSON.stringify({ errors: message.payload }));
      if (message.type === "error" || message.type === "complete") end("The subscription has ended.");
    };
  });
}

function keep() {
  for (const { id, value } of editors) sessionStorage.setItem(`kifu-explorer-${id}`, value);
}

function use({ query, variables }) {
  byId("query").value = query;
  byId("variables").value = JSON.stringify(variables, null, 2);
  byId("variables").focus();
  keep();
}

byId("query").value = "{\n  games { id name minSeats maxSeats }\n  me { id name }\n}";
for (const editor of editors) {
  editor.value = sessionStorage.getItem(`kifu-explorer-${editor.id}`) ?? editor.value;
  editor.oninput = keep;
}

setUpBench(async (signal) => {
  const request = { query: byId("query").value, variables: readJson(byId("variables").value, "the variables") };
  if (isSubscription(request.query)) await subscribe(request, signal);
  else await showReply(await post(request, authorization(), signal));
});

const { data, errors } = await (await post({ query: INTROSPECTION })).json();
if (data) showCatalogue(entriesOf(data.__schema, use), "Mutation.createMatch");
else say(`Cannot load the schema: ${errors[0].message}`);
