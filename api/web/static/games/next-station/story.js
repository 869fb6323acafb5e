// How each event looks: its motions on the table, and its icon in the log.

import { h } from "../../core/dom.js";
import { cardFace } from "./cards.js";
import { stationAnchor, tunnelAnchor } from "./sheet.js";
import { icon, swatch } from "./symbols.js";
import { signed } from "./words.js";

/** @import {MatchEvent, Schemas, View} from "./types.js" */

/**
 * Points fly from the station that earned them. Where that sheet is out of sight, they come from the card.
 * @type {(seat: number, station: string | null | undefined, tally: Schemas["NextStationTally"] | null) => object[]}
 */
function scoring(seat, station, tally) {
  if (!tally || tally.change <= 0) return [];
  const token = h("span", { class: `metro-points seat-${seat}` }, signed(tally.change));
  return [
    { token, from: [stationAnchor(seat, station ?? ""), "card"], to: `score-${seat}` },
    ...tally.newObjectives.map((key) => ({ pulse: `objective-${seat}-${key}` })),
  ];
}

/** @type {(event: MatchEvent, view: View) => object[]} */
export function motions({ payload }, view) {
  switch (payload?.type) {
    case "NextStationTurnResolvedEvent":
      return payload.drawings.flatMap(({ seat, answer: { tunnels, doubled }, tally }) => [
        ...tunnels.map((tunnel) => ({ draw: tunnelAnchor(seat, tunnel) })),
        ...scoring(seat, doubled ?? tunnels.at(-1)?.end, tally),
      ]);
    case "NextStationRoundStartedEvent":
      return payload.departures.map(({ seat, pencil }) =>
        ({ pulse: stationAnchor(seat, view.sheet.stations.find(({ departure }) => departure === pencil)?.key ?? "") }));
    case "NextStationTurnRevealedEvent":
      return [{ pulse: "card" }];
    default:
      return [];
  }
}

/** @type {(event: MatchEvent) => unknown} */
export function eventIcon({ type, payload }) {
  if (type === "AnswerSealed") return icon("sealed");
  switch (payload?.type) {
    case "NextStationTurnRevealedEvent":
      return h("span", { class: "metro-log-icon" }, cardFace(payload.cardsRevealed.at(-1) ?? ""));
    case "NextStationTurnResolvedEvent": {
      const drawn = payload.drawings.find(({ answer }) => answer.tunnels.length);
      return drawn ? h("span", { class: "metro-log-icon" }, swatch(drawn.answer.pencil)) : icon("pass");
    }
    case "NextStationRoundStartedEvent":
    case "NextStationTableDealtEvent":
      return icon("pencil");
    case "NextStationGameScoredEvent":
      return icon("flag");
    default:
      return null;
  }
}

/**
 * What the seat did on the last turn among `events`, if there is one.
 * @type {(events: MatchEvent[], seat: number) => Schemas["NextStationDrawing"] | undefined}
 */
export const lastDrawing = (events, seat) =>
  events.flatMap(({ payload }) => (payload?.type === "NextStationTurnResolvedEvent" ? payload.drawings : [])).findLast((each) => each.seat === seat);
