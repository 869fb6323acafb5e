// Yokohama.

import { h } from "../../core/dom.js";
import { panel } from "../../ui/controls.js";
import { seatName, words } from "../../ui/words.js";
import { playerAid } from "./aid.js";
import { achievements, cardBoard, spaceBoard } from "./cards.js";
import { city, PRODUCE } from "./city.js";
import { amount, amounts, icon } from "./icons.js";
import { offersOf } from "./offers.js";
import { nationCounts, playerPanel, stock } from "./players.js";

export const cover = () =>
  h("div", { class: "goods" }, Object.entries(PRODUCE).map(([area, item]) => h("span", { class: area.toLowerCase() }, icon(item))));

function progress({ round, lastRound, maxRounds, ending, turn, tiles }) {
  const tile = tiles.find(({ key }) => key === turn.tile);
  return [
    round ? `Round ${round} of ${lastRound ?? `at most ${maxRounds}`}` : "Opening",
    ending && `end triggered: ${words(ending).toLowerCase()}`,
    tile && `${tile.name} at power ${turn.power}`,
  ].filter(Boolean).join(" · ");
}

export function draw(scene) {
  const { match, view, seat, moves } = scene;
  const table = { view, seat, offers: offersOf(scene), nameOf: (each) => seatName(match, each) };
  const own = view.players[seat];
  const players = [own, ...view.players.filter((player) => player !== own)].filter(Boolean);
  const desk = h("div", { class: "desk" },
    city(table, scene),
    h("div", { class: "players" }, players.map((player) => playerPanel(player, table))),
    h("div", { class: "boards" },
      view.boards.map((board) => cardBoard(board, table)),
      spaceBoard("Church", (needs) => `Faith ${needs}`, view.church, table),
      spaceBoard("Customs", (count) => ["Sell", amount({ item: "IMPORTS", count })], view.customs, table),
      achievements(table),
      panel("Supply",
        h("p", { class: "legend" }, `${view.orderDeck} orders and ${view.technologyDeck} technologies in the decks.`),
        h("p", { class: "legend" }, "Foreign agents:", nationCounts(view.agentSupply))),
      playerAid(view)));
  return h("div", { class: "yokohama" },
    scene.bar({ prompt: moves.length > 0 && view.turn.prompt, notes: [progress(view), own && amounts([...stock(own), { item: "ASSISTANT", count: own.hand.assistants }])], buttons: table.offers.rest() }),
    desk);
}
