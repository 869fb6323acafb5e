// One tournament, live. With ?projector it fills the screen and hides the controls.

import { games } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { session } from "../core/session.js";
import { addressOf, button, input, PRIMARY, quiet, tag } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { asPlayer } from "../ui/sign-in.js";
import { clockRule, counted, isolated, moment, words } from "../ui/words.js";
import { archiveDownload } from "./archive.js";
import { pairings, standings } from "./boards.js";
import { openDesk } from "./desk/index.js";
import { followEvent } from "./event.js";
import { stage } from "./list.js";
import { seedPanel, seedStrip } from "./seed.js";

function ownPart(tournament, command) {
  const me = session()?.id;
  const running = tournament.status === "OPEN" || tournament.status === "ACTIVE";
  const status = tournament.standings.find(({ player }) => player.id === me)?.status;
  const table = tournament.rounds.at(-1)?.tables.find((each) => each.status === "ACTIVE" && each.playerIds.includes(me));
  const mayJoin = status ? status === "WITHDRAWN" : tournament.status === "OPEN" || tournament.lateJoins;
  const withdraw = () => ask("Withdraw?", h("p", {}, "Your points stay. A game that you are playing is resigned."), "Withdraw", () => command("withdraw"));
  return running && [
    table && h("a", { class: "button primary", href: `#/match/${table.matchId}` }, `Go to your table (${table.number})`),
    mayJoin && button("Enter", asPlayer(() => command("join")), PRIMARY),
    status === "ENTERED" && button("Withdraw", withdraw),
  ];
}

const summary = ({ format, plannedRounds, standings: players, duplicate, clock, organiser, status, startsAt }, game) => [
  game, words(format), plannedRounds && counted(plannedRounds, "round"), counted(players.length, "player"), duplicate && "duplicate",
  clock && clockRule(clock), `hosted by ${isolated(organiser.name)}`, status === "OPEN" && startsAt && `starts ${moment(startsAt)}`,
].filter(Boolean).join(" · ");

/** Nobody scrolls a projector, so each list that overflows turns its own pages. */
function turnPages({ root, signal }) {
  const timer = setInterval(() => {
    if (signal.aborted) clearInterval(timer);
    for (const list of root.querySelectorAll(".scrolls")) {
      const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
      list.scrollTo({ top: atEnd ? 0 : list.scrollTop + list.clientHeight * 0.8, behavior: "smooth" });
    }
  }, 8000);
}

export async function tournamentPage(page) {
  const [catalogue, event] = await Promise.all([games(), followEvent(page)]);
  const { id, command } = event;
  const projector = page.query.has("projector");
  const desk = projector ? () => null : openDesk(event);
  const looking = { round: null, search: "" };
  const look = (change) => {
    Object.assign(looking, change);
    draw();
  };

  function draw() {
    const { tournament } = event;
    const { name, game, status, rounds, abortReason } = tournament;
    page.draw(name, h("div", { class: classes("tournament", projector && "projector") },
      h("div", { class: "heading" }, h("h1", {}, name), tag(stage(status, rounds.length), "urgent"),
        h("a", { href: `#/tournament/${id}${projector ? "" : "?projector"}` }, projector ? "Leave projector view" : "Projector view")),
      quiet(summary(tournament, catalogue.get(game)?.name ?? game)),
      abortReason && h("p", {}, `Called off: ${abortReason}`),
      status === "OPEN" && !tournament.inviteOnly && h("p", {}, "Enter at ", h("b", { class: "address" }, addressOf(`#/tournament/${id}`))),
      !projector && h("div", { class: "row" }, ownPart(tournament, command), archiveDownload(tournament),
        input("search", { type: "search", placeholder: "Find a player", "aria-label": "Find a player", oninput: ({ target }) => look({ search: target.value }) })),
      desk(),
      h("div", { class: "columns" }, pairings(tournament, looking, look), standings(tournament, looking)),
      projector ? seedStrip(tournament) : seedPanel(tournament)));
  }

  if (projector) turnPages(page);
  event.drawWith(draw);
}
