// The strip that stays in sight above every game: whose turn it is, what is asked, and the buttons for it.

import { classes, h } from "../core/dom.js";
import { button, PRIMARY } from "../ui/controls.js";
import { listed, seatName } from "../ui/words.js";
import { rollBack } from "./rollback.js";

function headline({ match, at }) {
  if (at !== null) return `Replay: step ${at} of ${match.version}`;
  if (match.status === "OPEN") return match.revealBy ? "Shuffling" : "Waiting for players";
  if (match.status === "ABORTED") return "The match was called off";
  if (match.status === "FINISHED") return "Game over";
  if (match.paused) return "Paused by a referee";
  if (match.you?.legalMoves.length) return "Your turn";
  return `Waiting for ${listed(match.seats.filter((seat) => seat.toAct).map((seat) => seatName(match, seat.index)))}`;
}

function replayButtons(table) {
  const { match, title, at } = table;
  async function rollBackHere() {
    const reply = await rollBack({ match, title, at });
    if (reply) await table.ruled(reply);
  }
  return [
    match.rulings.includes("ROLL_BACK") && button("Roll back to here", rollBackHere),
    button(match.endReason ? "Back to the end" : "Back to now", () => table.seek(null), PRIMARY),
  ];
}

export function bar(table, { lead, prompt, notes, buttons } = {}) {
  const you = table.at === null ? table.match.you : null;
  const status = h("strong", { class: classes("status", you?.legalMoves.length && "urgent"), role: "status", tabindex: -1 }, headline(table));
  const undo = you && table.match.status === "ACTIVE" && button("Undo", () => table.command("undo"), { disabled: !you.canUndo });
  return h("div", { class: classes("bar", table.at !== null && "replaying") },
    lead,
    h("div", { class: "says" }, h("div", {}, status, " ", prompt), h("small", {}, notes)),
    h("div", { class: "row" }, h("div", { class: "buttons" }, buttons), table.at === null ? undo : replayButtons(table)));
}
