// One WebSocket, speaking graphql-transport-ws, carries every subscription. It reconnects by itself.
// Event streams would each hold one of the six connections that a browser allows to a host.

import { backOff, Refusal } from "./api.js";
import { onSessionChange, session } from "./session.js";

const PING_MS = 10_000;
const FORBIDDEN = 4403;

const subscriptions = new Map();
let socket = null;
let ready = false;
let heard = false;
let failures = 0;
let lastId = 0;
let timer;

const send = (message) => socket.send(JSON.stringify(message));
const showLost = (lost) => (document.querySelector("#connection").hidden = !lost);

function start(id) {
  const { query, variables } = subscriptions.get(id);
  send({ id, type: "subscribe", payload: { query, variables: variables() } });
}

function connect() {
  close();
  const address = new URL("graphql", document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address, "graphql-transport-ws");
  socket.onopen = () => send({ type: "connection_init", payload: session() ? { authorization: `Bearer ${session().token}` } : {} });
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = ({ code, reason }) => {
    if (code === FORBIDDEN) for (const id of [...subscriptions.keys()]) end(id, new Refusal("FORBIDDEN", reason));
    retry();
  };
  // A connection can die with no word, as when a phone changes network. Silence after a ping gives it away.
  heard = false;
  timer = setInterval(() => {
    if (!heard || !ready) return retry();
    heard = false;
    send({ type: "ping" });
  }, PING_MS);
}

function close() {
  clearInterval(timer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  ready = false;
}

function retry() {
  close();
  showLost(subscriptions.size > 0);
  if (subscriptions.size) timer = setTimeout(connect, backOff(failures++));
}

function end(id, refusal) {
  subscriptions.get(id)?.refused(refusal);
  subscriptions.delete(id);
}

function receive({ type, id, payload }) {
  heard = true;
  if (type === "connection_ack") {
    ready = true;
    showLost(false);
    for (const each of subscriptions.keys()) start(each);
  } else if (type === "ping") {
    send({ type: "pong" });
  } else if (type === "error") {
    const code = payload[0].extensions?.code;
    // A room full of players shares one address, and so may meet the rate limit. That passes.
    if (code === "RATE_LIMITED") retry();
    else if (code === "RELOAD_REQUIRED") dispatchEvent(new Event("kifu:reload"));
    else end(id, new Refusal(code, payload[0].message));
  } else {
    failures = 0;
    if (type === "next") subscriptions.get(id)?.next(payload.data);
  }
}

/** `variables` is called at each reconnection, so that a subscription can resume where it stopped. */
export function subscribe({ query, variables, next, refused, signal }) {
  if (signal.aborted) return;
  const id = String(++lastId);
  subscriptions.set(id, { query, variables, next, refused });
  signal.addEventListener("abort", () => {
    if (subscriptions.delete(id) && ready) send({ id, type: "complete" });
    if (!subscriptions.size) showLost(false);
  });
  if (ready) start(id);
  else if (!socket) connect();
}

onSessionChange(close);
addEventListener("online", () => subscriptions.size && !ready && connect());
