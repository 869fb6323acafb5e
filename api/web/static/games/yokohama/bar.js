// What Yokohama puts in the bar: the prompt, the round, and the moves that no part of the table took.

import { classes, h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { button } from "../../ui/controls.js";
import { explained } from "../../ui/explain.js";
import { buttonKey } from "./city.js";
import { lastCall, roundName } from "./course.js";
import { emblem } from "./emblems.js";
import { bareAmounts, icon } from "./icons.js";
import { closes } from "./warnings.js";
import { THINGS } from "./words.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./types.js").Move} Move */
/** @typedef {{moves: Move[], narrow: boolean, picked: {sending?: boolean}, redraw: () => void}} Scene */

/**
 * @param {Move} move
 * @param {boolean} terse A bonus action then shows its picture alone.
 */
function caption({ label, details: { kind, gain, card } }, terse) {
  if (kind === "CLAIM") return [!terse && _("Claim"), bareAmounts(gain)];
  if (kind === "USE") return [!terse && _("Use"), emblem(card ?? "")];
  if (kind === "RECALL") return _("Recall");
  if (kind === "TAKE_BACK") return _("Take back all");
  return kind === "LIFT" ? _("From your hand") : label;
}

/**
 * @param {Table} table
 * @param {Scene} scene
 */
function buttons({ offers }, { narrow, picked, redraw }) {
  const moves = offers.rest().sort((a, b) => Number(closes(a)) - Number(closes(b)));
  const hasAgent = offers.find(({ kind }) => kind === "SEND_AGENT").length > 0;
  const terse = narrow && moves.length + Number(hasAgent) > 2;
  function toggleAgent() {
    picked.sending = !picked.sending;
    redraw();
  }
  const agent = { class: "yk-in-bar", "data-key": "agent", "data-offer": "agent", "aria-pressed": String(Boolean(picked.sending)) };
  return [
    hasAgent && button([icon("AGENT"), h("span", { class: terse && "yk-said" }, _("Agent"))], toggleAgent, { ...agent, ...explained(THINGS.AGENT[1]) }),
    moves.map((move) => offers.button([move], caption(move, terse), { look: classes("yk-in-bar", move.details.kind === "END_TURN" && "primary") })),
  ];
}

/** @param {import("./types.js").View} view */
function progress(view) {
  const call = lastCall(view);
  const tile = view.tiles.find(({ key }) => key === view.turn?.tile);
  return [
    call ? h("strong", { class: "yk-last-call", ...explained(call.why) }, call.text) : roundName(view),
    tile && [" · ", _("{tile} at power {power}", { tile: tile.name, power: view.turn?.power })],
  ];
}

/**
 * Ask last, when everything on the table has claimed its moves.
 * @param {Table} table
 * @param {Scene} scene
 */
export function barParts(table, scene) {
  const { sending } = scene.picked;
  const prompt = sending ? _("Choose the tile that your foreign agent activates.") : table.view.turn?.prompt;
  return {
    prompt: scene.moves.length > 0 && prompt,
    notes: [progress(table.view), !sending && buttonKey(table.offers)],
    buttons: buttons(table, scene),
  };
}
