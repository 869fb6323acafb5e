// What lies beside the sheet: cards, powers, objectives and the score.

import { h } from "../../core/dom.js";
import { panel, quiet, row, table, tag } from "../../ui/controls.js";
import { words } from "../../ui/words.js";
import { swatch, symbolIcon } from "./symbols.js";

export function card(id) {
  const [kind, face] = id.split("-");
  return h("span", { class: `station-card ${kind}`, role: "img", "aria-label": words(id), title: words(id) },
    symbolIcon(face), h("small", {}, kind));
}

export const deck = ({ cardsRevealed, cardsToCome }) =>
  panel("Cards",
    h("div", { class: "cards" }, cardsRevealed.map(card)),
    cardsToCome.length > 0 && quiet("Still to come, in no order"),
    h("div", { class: "cards to-come" }, cardsToCome.map(card)));

export function extras(view, seat) {
  const line = seat.lines.at(-1);
  const item = (name, description, note) => h("li", {}, h("b", {}, name), note && tag(note), h("small", {}, description));
  const items = [
    ...view.objectives.map(({ key, description }) => item(words(key), description, seat.objectivesMet.includes(key) && "✓ Met")),
    ...view.pencilPowers.filter(({ pencil }) => pencil === line?.pencil)
      .map(({ power, description }) => item(`Power: ${words(power)}`, description, line.powerUsed && "Used")),
    ...view.specialStations.filter(({ round }) => round === view.round)
      .map(({ symbol, power, description }) => item(`${words(symbol)}: ${words(power)}`, description)),
  ];
  return items.length > 0 && panel("Objectives and powers", h("ul", { class: "extras" }, items));
}

export function score(view, seat) {
  const lineName = (pencil) => `${words(pencil)} line`;
  const lineRow = (pencil, round) => {
    const line = seat.lines[round];
    const route = line && `${line.districts} × ${line.busiest}${line.riverCrossings ? `, river ${line.riverCrossings}` : ""}`;
    return row([[swatch(pencil), words(pencil)], route, line?.score], { class: round + 1 === view.round && "mine" });
  };
  const others = seat.breakdown.filter(({ name }) => !seat.pencils.some((pencil) => lineName(pencil) === name));
  return panel("Score",
    table(["Line", h("abbr", { title: "Districts × most stations in one district" }, "Route"), "Points"], [
      seat.pencils.map(lineRow),
      others.map(({ name, points }) => h("tr", {}, h("td", { colspan: 2 }, name), h("td", {}, points))),
      row(["Total", "", seat.score], { class: "total" }),
    ]),
    view.soloRank && h("p", {}, `Solo rank ${view.soloRank} of 6`));
}
