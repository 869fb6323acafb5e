// The page of one match. The game's own drawing fills the middle.

import { h } from "../core/dom.js";
import { drawingOf } from "../games/index.js";
import { moveList } from "../games/plain.js";
import { quiet, tag } from "../ui/controls.js";
import { keepAccountOffer } from "../ui/keep-account.js";
import { attempt } from "../ui/notice.js";
import { clockRule } from "../ui/words.js";
import { actions, takebackRequest } from "./actions.js";
import { bar } from "./bar.js";
import { openChat } from "./chat.js";
import { checkPanel } from "./check.js";
import { history } from "./history.js";
import { lookList, openCalls, refereePanel, rulingNotes } from "./refereeing.js";
import { rematchPanel } from "./rematch.js";
import { scoreSheet } from "./score-sheet.js";
import { seatList, tickClocks } from "./seats.js";
import { openTable } from "./table.js";
import { followTournament } from "./tournament-table.js";
import { calledOff, termsNote, waitingRoom } from "./waiting-room.js";

const facts = ({ match, title }) => [
  !match.you && tag(match.rulings.length ? "Refereeing" : "Watching"),
  match.tournamentId && tag(title, "table-name"),
  match.status !== "ABORTED" && tag(match.rated ? "Rated" : "Unrated"),
  match.rematchOf && tag("Rematch"),
  match.private && tag("Private"),
  match.fairDeal && tag("Fair deal"),
  match.scripted && tag("Scripted deal"),
  match.clock && tag(clockRule(match.clock)),
  match.tournamentId && h("a", { href: `#/tournament/${match.tournamentId}` }, "Back to the tournament"),
];

const neverStarted = (match) =>
  match.status === "ABORTED" && (match.fairDeal ? !match.view : match.seats.some((seat) => !seat.player));

function withoutBoard(table) {
  const { match } = table;
  if (match.status === "OPEN") return waitingRoom(table);
  return neverStarted(match) ? calledOff(table) : quiet("There is no board to show.");
}

/** A step may offer things only on a part of the table that is out of sight. */
function revealOffers(root) {
  const offers = [...root.querySelectorAll("[data-offer]:not([data-bonus])")].filter((offer) => offer.getClientRects().length);
  const top = root.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0;
  const bottom = innerHeight - document.querySelector("#notices").offsetHeight;
  const inSight = (box) => box.top >= top && box.bottom <= bottom && box.left >= 0 && box.right <= innerWidth;
  if (!offers.some((offer) => inSight(offer.getBoundingClientRect()))) offers[0]?.scrollIntoView({ block: "center", inline: "nearest" });
}

export async function matchPage(page) {
  let due = false;
  let failed = false;
  let oldNews = [];
  // What the player has picked toward a move. It lasts as long as the decision does.
  let picked = { decision: null };
  const kept = {};

  function redraw() {
    if (due) return;
    due = true;
    // Not an animation frame: a tab in the background must still put "Your turn" in its title.
    setTimeout(() => {
      due = false;
      if (!failed && !page.signal.aborted) draw();
    }, 16);
  }

  const table = await openTable({
    id: page.id,
    inviteCode: page.query.get("invite"),
    signal: page.signal,
    changed: redraw,
    refused(error) {
      failed = true;
      page.fail(error);
    },
  });
  const name = table.gameName;
  const drawing = drawingOf(table.match.game);
  const chat = openChat({ table, signal: page.signal, redraw });
  const rematch = rematchPanel({ table, signal: page.signal, redraw });
  const tournament = table.match.tournamentId && followTournament({ table, signal: page.signal, redraw });
  const rulings = rulingNotes(table, redraw);
  const looks = lookList({ table, signal: page.signal, redraw });
  const keepAccount = keepAccountOffer(redraw);
  const check = checkPanel({ table, signal: page.signal, redraw });
  addEventListener("kifu:shuffle-problem", redraw, { signal: page.signal });

  function draw() {
    const { match } = table;
    const shown = table.past ?? match;
    const moves = (table.at === null && match.you?.legalMoves) || [];
    const decision = moves.length ? match.you.decision : null;
    const fresh = decision !== picked.decision;
    if (fresh) picked = { decision };
    const play = (move) => attempt(() => table.command("moves", { move: move.notation, decision }));
    const scene = {
      match: shown, view: shown.view, seat: match.you?.seat ?? null, moves, play, picked, kept, redraw, bar: (parts) => bar(table, parts),
    };
    const hadFocus = page.root.contains(document.activeElement);

    const asked = moves.length ? "Your turn" : match.rulings.includes("CLOSE_CALL") && "A referee is called";
    page.draw(asked ? `${asked} · ${table.title}` : table.title,
      h("div", { class: "match", "data-version": shown.version, "aria-busy": String(table.busy) },
        h("div", { class: "heading" }, h("h1", {}, tournament?.name() ?? name), facts(table)),
        h("div", { class: "play" },
          tournament?.announcement(),
          openCalls(table),
          rulings.draw(),
          takebackRequest(table),
          tournament?.next(),
          shown.result && scoreSheet(shown),
          match.result && match.you && !tournament && rematch(),
          !neverStarted(match) && check(),
          shown.result && match.you && keepAccount(),
          shown.view
            ? drawing.draw(scene)
            : [bar(table), withoutBoard(table), neverStarted(match) && match.fairDeal && check()]),
        h("aside", {}, seatList(shown, table), refereePanel(table), actions(table), chat(), history(table), looks(),
          match.status !== "OPEN" && match.status !== "ABORTED" && termsNote(match),
          moves.length > 0 && h("details", { class: "panel" }, h("summary", {}, `All ${moves.length} moves as a list`), moveList(scene)))));

    // The control that was used is often gone. From the status, Tab leads to the next offers.
    if (hadFocus && document.activeElement === document.body) page.root.querySelector(".status").focus({ preventScroll: true });
    if (fresh && decision) revealOffers(page.root);
    // These appear at the top, where a player may not be looking.
    const called = match.calls.some(({ seat }) => !match.you || seat === match.you.seat);
    const news = [match.result && "result", match.takeback && "takeback", called && "call", rulings.lines().at(-1)?.version].filter(Boolean);
    if (news.some((each) => !oldNews.includes(each))) scrollTo(0, 0);
    oldNews = news;
  }

  tickClocks(page, table);
  draw();
}
