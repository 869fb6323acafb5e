// Next Station Tokyo and London.

import { h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { seatMark } from "../../match/seats.js";
import { button } from "../../ui/controls.js";
import { explained } from "../../ui/explain.js";
import { seatName } from "../../ui/words.js";
import { deck } from "./cards.js";
import { narrow } from "./choice.js";
import { box, objectives, powerOf, score, turnPanel } from "./panels.js";
import { sheetOf } from "./sheet.js";
import { lastDrawing } from "./story.js";
import { signed, wasteWarning } from "./words.js";

export { cover } from "./cover.js";
export { eventIcon, motions } from "./story.js";
export { scoreHelp, scoreNote } from "./words.js";

/** @import {Scene, Seat} from "./types.js" */

/**
 * What the player can click now, and the buttons that go with it.
 * @param {Scene} scene
 * @param {Seat} seat
 */
function answering({ view, moves, picked, play, redraw }, seat) {
  const { power = null, clicks = [] } = picked;
  const { question } = narrow(moves, power, clicks);
  if (!moves.length || !question) return null;
  /** @param {string | null} next */
  function restart(next) {
    Object.assign(picked, { power: next, clicks: [] });
    redraw();
  }
  /** @param {string} [station] */
  function pick(station) {
    const { move } = narrow(moves, power, [...clicks, station]);
    // A move that is then cancelled starts from its first station again.
    picked.clicks = move ? [] : [...clicks, station];
    return move ? play(move, { warning: wasteWarning(move, powerOf(view, seat)?.name ?? "") }) : redraw();
  }
  const onOffer = moves.find(({ details }) => details.power)?.details.power;
  return {
    offer: { ...question, pick },
    toggle: onOffer ? () => restart(power ? null : onOffer) : null,
    prompt: question.stations.size ? question.prompt : _("No station is in reach."),
    buttons: [
      question.mayPass && button(power ? _("No tunnel") : pgettext("draw no tunnel", "Pass"), () => pick(), { "data-offer": "pass" }),
      (clicks.length > 0 || (power && !question.mayPass)) && button(_("Start again"), () => restart(clicks.length ? power : null)),
    ],
  };
}

/** @type {(scene: Scene, seat: Seat) => string} */
const sheetName = ({ match, seat: own }, { index }) => (index === own ? _("Your sheet") : _("{name}’s sheet", { name: seatName(match, index) }));

/**
 * The marks that every size of a seat's sheet has.
 * @param {Scene} scene
 * @param {Seat} seat
 */
function marks({ view, recent = [], seat: own }, { index }) {
  const sealed = view.sealedAnswers.find((answer) => answer.seat === index);
  const last = index === own ? undefined : lastDrawing(recent, index);
  return { seat: index, pending: sealed?.tunnels, doubling: sealed?.doubled, recent: last?.answer.tunnels };
}

/**
 * The move that waits for its confirmation, and what the server's preview says that it would score.
 * @param {Scene} scene
 * @param {Seat} seat
 */
function proposal({ proposed, match, view }, { index, score: after }) {
  if (!proposed) return null;
  const { tunnels, doubled } = proposed.details;
  const station = doubled ?? tunnels.at(-1)?.end;
  const before = match.view !== view && match.view?.type === "NextStationView" ? match.view.seats[index].score : null;
  return { pending: tunnels, doubling: doubled, gain: station && before !== null ? { station, points: after - before } : null };
}

/**
 * A seat's name, and what it did on the last turn.
 * @type {(scene: Scene, seat: Seat) => unknown}
 */
function caption({ match, recent = [] }, { index }) {
  const last = lastDrawing(recent, index);
  return h("span", { class: "metro-caption" }, seatMark(index), h("bdi", {}, seatName(match, index)),
    last && h("small", {}, last.tally ? signed(last.tally.change) : pgettext("draw no tunnel", "Passed")));
}

/**
 * On a phone, all but the card and the sheet is in drawers.
 * @type {(scene: Scene, seat: Seat, others: Seat[]) => void}
 */
function fillDrawers(scene, seat, others) {
  const { view } = scene;
  /** @type {(...content: unknown[]) => unknown} */
  const drawer = (...content) => h("div", { class: "metro-drawer" }, content);
  /** @param {Seat} other */
  const rival = (other) =>
    h("section", {}, h("h3", {}, caption(scene, other)), sheetOf(view.sheet, other, { label: sheetName(scene, other), ...marks(scene, other) }), score(view, other));
  scene.drawer("cards", _("Cards"), drawer(deck(view), h("p", { class: "quiet" }, _("The faded cards have come up. The fifth metro card is the round’s last turn."))));
  scene.drawer("score", _("Score"), drawer(score(view, seat), objectives(view, seat)));
  if (others.length) scene.drawer("rivals", pgettext("other players’ sheets", "Rivals"), drawer(others.map(rival)));
}

/** @param {Scene} scene */
export function draw(scene) {
  const { view, kept, redraw } = scene;
  const home = scene.seat ?? 0;
  const seat = view.seats[scene.narrow || scene.proposed ? home : (kept.seat ?? home)];
  if (!seat) return scene.bar();
  const isOwn = seat.index === scene.seat;
  const others = view.seats.filter((other) => other !== seat);
  const asked = isOwn ? answering(scene, seat) : null;
  const isSealed = isOwn && !scene.proposed && view.sealedAnswers.some((answer) => answer.seat === seat.index);
  /** @type {(index: number | null) => () => void} */
  const look = (index) => () => {
    kept.seat = index;
    redraw();
  };
  /** @param {Seat} other */
  const thumbnail = (other) =>
    button([sheetOf(view.sheet, other, { label: "", size: "thumbnail", ...marks(scene, other) }), caption(scene, other)],
      look(other.index), { class: "thumbnail", ...explained(sheetName(scene, other)) });

  if (scene.narrow) fillDrawers(scene, seat, others);
  return [
    scene.bar({
      prompt: isOwn ? (asked?.prompt ?? (isSealed && _("Your answer is sealed."))) : sheetName(scene, seat),
      buttons: [asked?.buttons, !isOwn && scene.seat !== null && button(_("Back to my sheet"), look(null))],
    }),
    h("div", { class: `next-station ${scene.narrow ? "alone" : "with-panels"}` },
      h("div", { class: `paper${isOwn ? "" : ` of-rival seat-${seat.index}`}` },
        sheetOf(view.sheet, seat, {
          label: sheetName(scene, seat),
          isLive: view.turn !== null && !seat.resigned && !scene.proposed,
          ...marks(scene, seat),
          ...(asked && { offer: asked.offer, pending: asked.offer.settled }),
          ...proposal(scene, seat),
        })),
      turnPanel(view, seat, { toggle: asked?.toggle, isOn: Boolean(asked ? scene.picked.power : scene.proposed?.details.power) }),
      !scene.narrow && h("div", { class: "metro-panels" },
        box("cards", _("Cards"), deck(view)),
        box("score", _("Score"), [score(view, seat), objectives(view, seat)]),
        others.length > 0 && h("div", { class: "metro-rivals" }, others.map(thumbnail)))),
  ];
}
