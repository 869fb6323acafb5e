// A message that shows for a while over any page.

import { problemText } from "../core/problems.js";

let timer;

export function notify(text) {
  const box = document.querySelector("#notice");
  box.textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(notify, 8000, "");
}

/** Runs what a person asked for, and tells them if it is refused. */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify(problemText(error));
  }
}
