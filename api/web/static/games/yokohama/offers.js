// Puts each legal move on the thing that its details name. What nothing claims goes in the bar, so no move is lost.

import { h } from "../../core/dom.js";
import { button } from "../../ui/controls.js";
import { choose } from "../../ui/dialog.js";
import { words } from "../../ui/words.js";
import { amounts } from "./icons.js";

const VERBS = { TAKE_ORDER: "Take", TAKE_TECHNOLOGY: "Take", OCCUPY: "Take", SEND_AGENT: "Agent" };
const CLOSING = new Set(["DONE", "END_TURN"]);

export function offersOf({ moves, play }) {
  const unclaimed = new Set(moves);

  /** Moves that differ only in the route or the payment share a button, which then asks. */
  function offer(group, content) {
    const [{ label, details }] = group;
    const single = group.length === 1;
    async function act() {
      const move = single ? group[0] : await choose("Which way?", group, (each) => each.label);
      if (move) await play(move);
    }
    const name = single ? label : `${label}, or another way`;
    return button(content, act, { class: "offer", "data-offer": details.kind, "data-key": details.kind, title: name, "aria-label": name });
  }

  const caption = ([{ details: { kind, atPower, cost } }, ...others]) =>
    [VERBS[kind] ?? words(kind), atPower !== null && h("b", { class: "power" }, atPower), others.length ? "…" : kind !== "FULFIL" && amounts(cost)];

  return {
    /** A button for each kind of move whose details pass the test. */
    on(test) {
      const claimed = moves.filter(({ details }) => test(details));
      for (const move of claimed) unclaimed.delete(move);
      const kinds = [...new Set(claimed.map(({ details }) => details.kind))];
      const groups = kinds.map((kind) => claimed.filter(({ details }) => details.kind === kind));
      return groups.length > 0 && h("div", { class: "offers" }, groups.map((group) => offer(group, caption(group))));
    },

    /** For a space too small for a caption. The move stays in the bar as well, where a finger can hit it. */
    over(test) {
      const move = moves.find(({ details }) => test(details));
      return move && offer([move], null);
    },

    /** Ask last, when everything on the table has had its turn. */
    rest() {
      const closes = (move) => CLOSING.has(move.details.kind);
      return [...unclaimed].sort((a, b) => closes(a) - closes(b)).map((move) =>
        button(move.label, () => play(move), { class: move.details.kind === "END_TURN" && "primary" }));
    },
  };
}
