// Who sits where, with scores and clocks.

import { classes, h } from "../core/dom.js";
import { duration, namesake, seatLetter } from "../ui/words.js";

const LEFT = {
  RESIGNED: "resigned", TIMED_OUT: "timed out", TAKEN_OVER: "timed out", NO_SHOW: "did not come", WITHDRAWN: "withdrawn", DISQUALIFIED: "disqualified",
};

/** A seat has a letter as well as a colour. */
export const seatMark = (seat) => h("span", { class: `seat-mark seat-${seat}` }, seatLetter(seat));

const timeLeft = (deadline, table) => duration((Date.parse(deadline) - Date.now() - table.clockSkew) / 1000);

export const countdown = (deadline, table) =>
  h("span", { class: "clock", role: "timer", "data-deadline": deadline }, timeLeft(deadline, table));

function clock({ deadline, secondsLeft }, table) {
  if (secondsLeft === null) return null;
  const runs = deadline !== null && table.at === null;
  return runs ? countdown(deadline, table) : h("span", { class: "clock", role: "timer" }, duration(secondsLeft));
}

function occupant({ player, keptFor, bot }) {
  const shown = player ?? keptFor;
  if (!shown) return h("bdi", {}, "Free seat");
  const isPerson = !bot || !shown.id.startsWith("bot-");
  return h("bdi", {}, isPerson ? h("a", { href: `#/player/${encodeURIComponent(shown.id)}` }, shown.name) : shown.name);
}

function presence({ index, player, bot }, { connectedSeats }) {
  if (!connectedSeats || !player || bot) return false;
  const connected = connectedSeats.includes(index);
  return h("span", { class: classes("presence", connected && "connected") }, connected ? "online" : "away");
}

export function seatList(match, table) {
  const notes = (seat) =>
    [seat.index === match.you?.seat && "you", seat.bot && "bot", LEFT[seat.leftReason], seat.keptFor && "invited", seat.toAct && (match.revealBy ? "to shuffle" : "to play"),
      seat.index !== match.you?.seat && presence(seat, table)].filter(Boolean).map((note, place) => [place > 0 && " · ", note]);
  return h("ul", { class: "panel seats", "aria-label": "Seats" }, match.seats.map((seat) =>
    h("li", { class: classes(seat.toAct && "to-act") }, seatMark(seat.index),
      h("span", { class: "who" }, occupant(seat), namesake(match, seat.index), h("small", {}, notes(seat))),
      clock(seat, table),
      h("b", { class: "score", title: "Score" }, seat.score))));
}

export function tickClocks({ root, signal }, table) {
  const timer = setInterval(() => {
    if (signal.aborted) clearInterval(timer);
    for (const each of root.querySelectorAll("[data-deadline]")) each.textContent = timeLeft(each.dataset.deadline, table);
  }, 250);
}
