// The organiser's controls.

import { download, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { addressOf, button, copyable, field, form, input, panel, quiet, row, select, submitButton, table } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { setResult } from "./ruling.js";

/** The server decodes the file, since it knows more encodings than a guess here would. */
const base64Of = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.slice(reader.result.indexOf("base64,") + 7));
  reader.onerror = () => reject(new Error("That file cannot be read."));
  reader.readAsDataURL(file);
});

async function showInvites(path) {
  const { invites } = await get(path);
  const inviteRow = ({ player, code }) => row([player.name, code ? copyable(`Link for ${player.name}`, addressOf(`#/invite/${code}`)) : "Used"]);
  await dialog("Invite links", (close) => [
    quiet(invites.length ? "Send each player their own link. It works once." : "Nobody is invited yet."),
    table(["Player", "Link"], invites.map(inviteRow)), button("Close", close),
  ]);
}

async function invite(path) {
  const entered = await ask("Invite players", [
    field("Names, one to a line", h("textarea", { name: "names", rows: 6 })),
    field("Or a CSV file", input("file", { type: "file", accept: ".csv,.tsv,.txt" }), "With a column headed “name”."),
  ], "Invite", async ({ names, file }) => {
    const typed = names.split("\n").filter((name) => name.trim());
    if (Boolean(typed.length) === Boolean(file.size)) throw new Error("Type some names or choose a file, but not both.");
    return post(path, file.size ? { csvBase64: await base64Of(file) } : { names: typed });
  });
  if (entered) await showInvites(path);
}

/** `start` gets the entropy, or undefined if the box is empty. Each start has a form of its own, so no text is left over. */
function startForm(label, takesEntropy, start) {
  const hint = "Let the room photograph the commitment in the projector view. Then throw ten dice, and type what they show. It goes into the shuffles, and cannot be changed.";
  const box = takesEntropy && field("Entropy (optional)", input("entropy"), hint);
  return h("div", { "data-key": label }, form(({ entropy }) => start(entropy?.trim() || undefined), box, submitButton(label)));
}

export function organiserDesk({ id, status, rounds, nextRound, standings, tableSize, commitment }, command) {
  const path = `tournaments/${id}`;
  const running = status === "OPEN" || status === "ACTIVE";
  const players = standings.map(({ player, seed }) => [player.id, `${player.name} (entry ${seed})`]);
  const who = (name = "playerId", label = "Player") => field(label, select(name, [["", "Choose…"], ...players], "", { required: true }));
  const alsoMissing = (_, n) => field("Also missing at that table", select(`also${n}`, [["", "Nobody"], ...players], ""));
  const why = () => field("Reason", input("reason", { required: true }), "Everyone sees it.");
  // The dialog's title is also the button's label.
  const asking = (title, fields, submit) => button(title, () => ask(title, fields(), "Confirm", submit));
  const sheet = (name) => button(`${name}.csv`, () => download(`${name}.csv`, `${path}/${name}.csv`));

  const start = status === "OPEN"
    ? startForm("Start the tournament", commitment, (entropy) => command("start", { entropy }))
    : running && nextRound && startForm(`Start round ${nextRound.number}`, commitment, (entropy) => command("rounds", { number: nextRound.number, entropy }));

  return panel("Organiser", start, h("div", { class: "row" },
    running && nextRound &&
      asking("Swap seats", () => [who("one"), who("other", "Changes places with")], ({ one, other }) => command("swap", { playerIds: [one, other] })),
    running && [
      button("Invite players", () => invite(`${path}/invites`)),
      button("Invite links", () => showInvites(`${path}/invites`)),
      asking("Replace a link", who, async (values) => {
        await post(`${path}/invites/reissue`, values);
        showInvites(`${path}/invites`);
      }),
      asking("Add bots", () => [
        field("How many", input("count", { type: "number", value: 1, min: 1 })),
        field("Kind", select("bot", [["STRONG", "Strong"], ["RANDOM", "Random"]])),
      ], ({ count, bot }) => command("bots", { count: Number(count), bot })),
      status === "ACTIVE" && asking("Mark a no-show", () => [who(), Array.from({ length: tableSize - 1 }, alsoMissing)],
        ({ playerId, ...others }) => command("no-show", { playerId, otherPlayerIds: Object.values(others).filter(Boolean) })),
      asking("Withdraw a player", who, (values) => command("withdraw", values)),
      asking("Disqualify", () => [who(), why()], (values) => command("disqualify", values)),
      asking("Call it off", why, (values) => command("abort", values)),
    ],
    rounds.length > 0 && button("Set a result", () => setResult(rounds, why())),
    sheet("standings"), sheet("pairings")));
}
