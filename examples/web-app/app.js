// Plays any kifu game against the server's bots: commands over REST, and updates over a GraphQL subscription.

import { createClient } from "graphql-ws";
import { currentSession, forgetSession, signIn, signOut } from "./sign-in.js";

const WATCH = `subscription ($id: ID!) {
  match(id: $id) { status version seats { score } you { decision legalMoves { notation label } } }
}`;

const element = (id) => document.getElementById(id);

let session = null;
let stopWatching = () => {};

function show(status, moves = []) {
  element("status").textContent = status;
  element("moves").replaceChildren(...moves);
}

function showSignedOut(status) {
  stopWatching();
  forgetSession();
  element("sign-in").hidden = false;
  element("new-match").hidden = true;
  show(status);
}

function report(problem) {
  if (problem.code === "UNAUTHENTICATED") showSignedOut("This app's access has ended. Sign in again.");
  else element("status").textContent = problem.detail ?? problem.error_description ?? problem.message ?? "No connection.";
}

/** A GET, or with a body a POST. Throws the server's refusal. */
async function call(path, body) {
  const headers = { Authorization: `Bearer ${session.token}` };
  const reply = await fetch(`${session.server}/v1/${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw await reply.json();
  return reply.json();
}

function showMatch(id, match) {
  if (match.status !== "ACTIVE") return show(`${match.status}. Scores: ${match.seats.map((seat) => seat.score).join(", ")}`);
  const buttons = match.you.legalMoves.map((move) => {
    const button = document.createElement("button");
    button.textContent = move.label;
    button.onclick = () => {
      for (const each of buttons) each.disabled = true;
      call(`matches/${id}/moves`, { move: move.notation, decision: match.you.decision }).catch((problem) => {
        for (const each of buttons) each.disabled = false;
        report(problem);
      });
    };
    return button;
  });
  show(buttons.length ? "Your move." : "The bot is thinking.", buttons);
}

function watch(id) {
  stopWatching();
  const client = createClient({
    url: `${session.server.replace(/^http/, "ws")}/graphql`,
    connectionParams: { authorization: `Bearer ${session.token}` },
  });
  stopWatching = client.subscribe(
    { query: WATCH, variables: { id } },
    {
      next: ({ data }) => showMatch(id, data.match),
      // The server ends a subscription with a list of GraphQL errors. Anything else is from the connection.
      error: (errors) => report(Array.isArray(errors) ? { ...errors[0], ...errors[0].extensions } : errors),
      complete() {},
    },
  );
}

async function startMatch(game) {
  const seats = Math.min(Math.max(2, game.minSeats), game.maxSeats);
  const match = await call("matches", { game: game.id, seats, bots: Array(seats - 1).fill("RANDOM") });
  watch(match.id);
}

function onSubmit(id, action) {
  element(id).onsubmit = (event) => {
    event.preventDefault();
    action(event.target.elements).catch(report);
  };
}

async function start() {
  onSubmit("sign-in", ({ server }) => signIn(server.value));
  element("sign-in").hidden = false;
  session = await currentSession();
  if (!session) return;
  const [me, games] = await Promise.all([call("me"), call("games")]);
  element("player").textContent = me.name;
  element("new-match").elements.game.replaceChildren(...games.map((game) => new Option(game.name, game.id)));
  element("sign-out").onclick = () => signOut(session).then(() => showSignedOut("Signed out."), report);
  onSubmit("new-match", ({ game }) => startMatch(games[game.selectedIndex]));
  element("sign-in").hidden = true;
  element("new-match").hidden = false;
}

start().catch(report);
