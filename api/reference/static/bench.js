// What both pages need to run a request: the token, the Run and Stop buttons, and the result.

import { byId, element } from "./catalogue.js";
import { learnFrom, readable } from "./known.js";

const LEAST_VISIBLE_PX = 40;

let running;

const token = element("input", { type: "password", placeholder: "Token", ariaLabel: "Token", autocomplete: "off" });
const remember = () => sessionStorage.setItem("kifu-reference-token", token.value);
token.value = sessionStorage.getItem("kifu-reference-token") ?? "";
token.oninput = remember;

addEventListener("kifu:player", ({ detail }) => {
  token.value ||= detail;
  remember();
});

async function copyToken() {
  if (!token.value) return say("There is no token yet. Press New player.");
  try {
    await navigator.clipboard.writeText(token.value);
    say("The token is copied.");
  } catch {
    // A page on plain HTTP has no clipboard, and a password field cannot be copied from.
    token.type = "text";
    token.select();
    token.onblur = () => (token.type = "password");
    say("The token is selected. Copy it now.");
  }
}

export function authorization() {
  const typed = token.value.trim().replace(/^bearer\s+/i, "");
  return typed ? { authorization: `Bearer ${typed}` } : {};
}

export const say = (text) => (byId("status").textContent = text);

export const show = (text) => byId("result").replaceChildren(element("div", {}, readable(text)));

export async function showReply(reply) {
  show(await reply.text());
  say(`${reply.status} ${reply.statusText}`);
  // The panels of open streams can push it out of the window.
  if (byId("result").getBoundingClientRect().top > innerHeight - LEAST_VISIBLE_PX) byId("result").scrollIntoView({ block: "nearest" });
}

export function readJson(text, what) {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new Error(`Cannot read ${what} as JSON: ${error.message}`);
  }
}

async function newPlayer() {
  const reply = await fetch("v1/players", { method: "POST", body: JSON.stringify({ name: "Explorer" }) });
  const made = await reply.json();
  if (!reply.ok) return say(made.detail);
  token.value = made.token;
  remember();
  learnFrom(made);
  say(`You are now the player ${made.id}.`);
}

export function clearBench(status = "Ctrl+Enter runs it.") {
  running?.abort();
  byId("result").replaceChildren();
  say(status);
}

/** `run` takes a signal that aborts when the reader stops it or runs something else. */
export function setUpBench(run) {
  const onclick = () => newPlayer().catch((error) => say(error.message));
  byId("account").append(token, element("button", { onclick: copyToken }, "Copy"), element("button", { onclick }, "New player"));
  byId("stop").onclick = () => {
    running.abort();
    say("Stopped.");
  };
  byId("bench").onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    byId("bench").requestSubmit();
  };
  byId("bench").onsubmit = async (event) => {
    event.preventDefault();
    clearBench("Running.");
    const { signal } = (running = new AbortController());
    byId("stop").disabled = false;
    await run(signal).catch((error) => signal.aborted || say(error.message));
    if (running.signal === signal) byId("stop").disabled = true;
  };
}
