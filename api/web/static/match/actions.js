// What a player may do beside moving.

import { download } from "../core/api.js";
import { h } from "../core/dom.js";
import { addressOf, button, copyable, field, input, PRIMARY } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { isolated, listed, seatName } from "../ui/words.js";

export const linkTo = ({ id, inviteCode }) => addressOf(`#/match/${id}${inviteCode ? `?invite=${inviteCode}` : ""}`);

function askForTakeback(table) {
  const { at } = table;
  const about = h("p", {}, at === null
    ? "Your last move goes back if everyone agrees. To go further, first set the replay slider there."
    : `Every move after step ${at} goes back if everyone agrees.`);
  return ask("Ask for a takeback", [about, field("Reason (optional)", input("reason"))], "Ask", async ({ reason }) => {
    await table.command("takeback", { toVersion: at, reason: reason.trim() || null });
    await table.seek(null);
  });
}

export function actions(table) {
  const { match, inviteCode } = table;
  const playing = match.status === "ACTIVE" && match.you !== null && !match.seats[match.you.seat].resigned;
  const resign = () => ask("Resign?", h("p", {}, "You leave the game and rank last."), "Resign", () => table.command("resign"));
  const share = () => dialog("Link to this match", (close) => [copyable("Link", linkTo(match)), button("Close", close)]);
  return h("div", { class: "row actions" },
    playing && match.takebacks && button("Ask for a takeback", () => askForTakeback(table), { disabled: match.takeback !== null }),
    match.you?.canCallReferee && button("Call a referee", () => table.command("call")),
    playing && button("Resign", resign),
    match.status === "FINISHED" && button("Download the record", () => download(`kifu-${match.id}.json`, `matches/${match.id}/record`, { inviteCode })),
    match.status !== "OPEN" && button("Share", share));
}

export function takebackRequest(table) {
  const { match } = table;
  if (!match.takeback) return null;
  const { seat, toVersion, reason, waitingFor } = match.takeback;
  const answer = (accept) => () => table.command("takeback/answer", { accept });
  return h("div", { class: "panel request row", role: "alert" },
    h("span", {}, `${seatName(match, seat)} asks to go back to step ${toVersion}`, reason ? `: “${isolated(reason)}” ` : ". ",
      `Waiting for ${listed(waitingFor.map((each) => seatName(match, each)))}.`),
    button("See that step", () => table.seek(toVersion)),
    waitingFor.includes(match.you?.seat) && [button("Accept", answer(true), PRIMARY), button("Decline", answer(false))],
    seat === match.you?.seat && button("Withdraw", answer(false)));
}
