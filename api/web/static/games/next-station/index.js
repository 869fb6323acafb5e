// Next Station Tokyo and London.

import { h, svg } from "../../core/dom.js";
import { seatMark } from "../../match/seats.js";
import { button, tag } from "../../ui/controls.js";
import { seatName, words } from "../../ui/words.js";
import { narrow } from "./choice.js";
import { card, deck, extras, score } from "./panels.js";
import { sheetOf } from "./sheet.js";
import { swatch, symbol, track } from "./symbols.js";

export function cover(game) {
  const stop = (x, y, shape) => svg("g", { transform: `translate(${x} ${y})` }, svg("circle", { class: "stop", r: 15 }), symbol(shape));
  return svg("svg", { class: "sheet", viewBox: "0 0 360 120", "aria-hidden": "true" },
    game.endsWith("london")
      ? svg("polyline", { class: "river", points: "-90,55 90,55 130,95 220,95 260,55 450,55" })
      : track("120,30 240,30 270,60 240,90 120,90 90,60 120,30", "loop"),
    track("40,90 120,90 180,30 180,-40", "blue"), track("40,30 120,30 120,-40", "pink"), track("180,90 180,160", "brown"), track("240,90 240,30 320,30 320,90", "purple"),
    stop(40, 90, "square"), stop(40, 30, "circle"), stop(120, 30, "triangle"), stop(120, 90, "pentagon"), stop(180, 30, "circle"),
    stop(180, 90, "square"), stop(240, 30, "pentagon"), stop(240, 90, "circle"), stop(320, 30, "square"), stop(320, 90, "triangle"));
}

/** What the player can click now, and the buttons that go with it. */
function answering({ moves, picked, kept, play, redraw }) {
  const { power = null, clicks = [] } = picked;
  const restart = (next) => {
    Object.assign(picked, { power: next, clicks: [] });
    kept.seat = null;
    redraw();
  };
  const pick = (station) => {
    const { move } = narrow(moves, power, [...clicks, station]);
    if (move) return play(move);
    picked.clicks = [...clicks, station];
    return redraw();
  };
  const offer = { ...narrow(moves, power, clicks), pick };
  const powers = new Set(moves.flatMap(({ details }) => details.power ?? []));
  const buttons = [
    [...powers].map((each) =>
      button(`Use power: ${words(each)}`, () => restart(each === power ? null : each), { "aria-pressed": String(each === power) })),
    offer.mayPass && button("Pass", () => pick(undefined)),
    clicks.length > 0 && button("Start again", () => restart(power)),
  ];
  return { offer, buttons, prompt: offer.stations.size ? offer.prompt : "No station is in reach." };
}

function turnNotes({ round, turn }, seat) {
  const pencil = seat.lines.at(-1)?.pencil;
  const notes = [`Round ${round}`, `turn ${turn.number}`, turn.mayBranch && "may branch", turn.endsRound && "last turn of the round"];
  return [pencil && [swatch(pencil), `${words(pencil)} line · `], notes.filter(Boolean).join(" · ")];
}

export function draw(scene) {
  const { match, view, kept, redraw } = scene;
  const seat = view.seats[kept.seat ?? scene.seat ?? 0];
  if (!seat) return scene.bar();
  const own = seat.index === scene.seat;
  const { offer, buttons, prompt } = own && scene.moves.length ? answering(scene) : {};
  const sealed = view.sealedAnswers.find((answer) => answer.seat === seat.index);
  const label = (index) => (index === scene.seat ? "Your sheet" : `${seatName(match, index)}'s sheet`);
  const look = (index) => () => {
    kept.seat = index;
    redraw();
  };
  const thumbnail = (other) =>
    button([sheetOf(view.sheet, other, { label: "" }), h("span", {}, seatMark(other.index), label(other.index))], look(other.index), { class: "thumbnail" });

  return h("div", { class: "next-station" },
    scene.bar({
      lead: h("div", { class: "cards turn" }, view.turn?.cards.map(card)),
      prompt: [prompt, own && sealed && "Your answer is sealed.", !own && tag(label(seat.index))],
      notes: view.turn && turnNotes(view, seat),
      buttons: [buttons, !own && scene.seat !== null && button("Back to my sheet", look(null))],
    }),
    h("div", { class: "desk" },
      h("div", { class: "panel paper" },
        sheetOf(view.sheet, seat, { label: label(seat.index), pending: sealed?.tunnels ?? offer?.settled, doubling: sealed?.doubled, offer })),
      h("div", { class: "beside" }, deck(view), extras(view, seat), score(view, seat),
        h("div", { class: "thumbnails" }, view.seats.filter((other) => other !== seat).map(thumbnail)))));
}
