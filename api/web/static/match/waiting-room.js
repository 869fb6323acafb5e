// A match before its seats are full.

import { post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, copyable, panel, PRIMARY } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { counted, words } from "../ui/words.js";
import { linkTo } from "./actions.js";

export function waitingRoom(table) {
  const { match, inviteCode } = table;
  const free = match.seats.filter((seat) => !seat.player).length;
  const options = Object.entries(match.options).filter(([, value]) => value !== null)
    .map(([name, value]) => `${words(name)}: ${typeof value === "boolean" ? (value ? "yes" : "no") : words(String(value))}`);
  const join = asPlayer(() => table.command("join", { inviteCode, entropy: randomText() }));
  async function leave() {
    await post(`matches/${match.id}/leave`);
    location.hash = "#/";
  }
  return panel(counted(free, "free seat"),
    h("p", { class: "quiet" }, options.join(" · ")),
    match.you
      ? [
        h("p", {}, "Send this link to a friend. The game starts when every seat is taken."),
        copyable("Invite link", linkTo(match)),
        h("div", { class: "row" },
          button("Add a strong bot", () => table.command("bots", { bot: "STRONG" })),
          button("Add a random bot", () => table.command("bots", { bot: "RANDOM" })),
          button("Leave", leave)),
      ]
      : button("Take a seat", join, PRIMARY));
}
