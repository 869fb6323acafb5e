// The daily challenge: one solo deal for everyone, and the day's best scores.

import { games, get, list, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, field, input, panel, PRIMARY, quiet, row, table } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { moment } from "../ui/words.js";

function ownPart({ game, matchId, score, rank, over }) {
  const start = asPlayer(async () => (location.hash = `#/match/${(await post(`games/${game}/challenge`)).id}`));
  if (!matchId) return !over && button("Play today's deal", start, PRIMARY);
  return h("a", { class: "button", href: `#/match/${matchId}` }, rank ? `You scored ${score}, in place ${rank}` : "Open your attempt");
}

const scoreRow = ({ rank, player, score, matchId, inviteCode }) =>
  row([rank, inviteCode ? h("a", { href: `#/match/${matchId}?invite=${inviteCode}` }, player.name) : player.name, score]);

function commitments({ commitment, nextCommitment, seed }) {
  const line = (label, hex) => hex && [h("dt", {}, label), h("dd", {}, h("code", {}, hex))];
  return commitment && h("details", { class: "fine-print" }, h("summary", {}, "The deal's fingerprint"),
    h("p", {}, "The host shows a deal's fingerprint a day ahead. If you keep it, you can see that the deal was not changed since. The host still knows the deal, and could have chosen it."),
    h("dl", {}, line("This day's fingerprint (commitment)", commitment), line("The next day's fingerprint", nextCommitment), line("This day's seed", seed)));
}

async function challengePanel(game, day) {
  const path = `games/${game.id}/challenge`;
  const [challenge, scores] = await Promise.all([get(path, { day }), list(`${path}/leaderboard`, { day })]);
  return panel(game.name,
    quiet(`${challenge.day} · ${challenge.over ? "closed" : "closes"} ${moment(challenge.endsAt)}`),
    ownPart(challenge),
    scores.length ? table(["Place", "Player", "Score"], scores.map(scoreRow)) : quiet("Nobody has finished it."),
    commitments(challenge));
}

export async function dailyPage(page) {
  const day = page.query.get("day") || null;
  const offered = [...(await games()).values()].filter((game) => game.dailyChallenge);
  const onchange = ({ target }) => target.validity.valid && (location.hash = `#/daily?day=${target.value}`);
  page.draw("Daily challenge", h("h1", {}, "Daily challenge"),
    quiet("Everyone plays the same solo deal, once."),
    h("div", { class: "columns" }, await Promise.all(offered.map((game) => challengePanel(game, day)))),
    h("div", { class: "row" }, field("Another day", input("day", { type: "date", value: day, min: "2000-01-01", onchange }))));
}
