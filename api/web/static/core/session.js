// Who is playing in this browser: an id, a name and a token.

const KEY = "kifu.player";
const listeners = [];

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

let player = stored();

export const session = () => player;
export const onSessionChange = (listener) => listeners.push(listener);

function become(next) {
  player = next;
  for (const listener of listeners) listener();
}

/** Null signs out. */
export function setSession(next) {
  const kept = next && { id: next.id, name: next.name, token: next.token };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Where storage is blocked, the session lasts as long as the page.
  }
  become(kept);
}

addEventListener("storage", (event) => event.key === KEY && become(stored()));
