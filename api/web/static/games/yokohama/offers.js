// Puts each legal move on the thing that its details name. What nothing claims goes in the bar, so no move is lost.

import { classes, h } from "../../core/dom.js";
import { button } from "../../ui/controls.js";
import { choose } from "../../ui/dialog.js";
import { words } from "../../ui/words.js";
import { amounts, exchange, icon } from "./icons.js";

const VERBS = { TAKE_ORDER: "Take", TAKE_TECHNOLOGY: "Take", OCCUPY: "Take", SEND_AGENT: "Agent" };
const CLOSING = new Set(["DONE", "END_TURN"]);
// A bonus action is easy to miss on a card that is out of sight, so the bar has it too.
const BONUSES = new Set(["FULFIL", "CLAIM", "USE"]);
// These come many at a time. As sentences they would not fit in a phone's bar.
const PICTURED = {
  EXCHANGE: ({ cost, gain }) => exchange(cost, gain),
  DONATE: ({ cost }) => ["Donate", amounts(cost)],
  PICK: ({ gain }) => ["Pick", amounts(gain)],
  BUILD: ({ piece, gain }) => [icon(piece), words(piece), gain.length > 0 && " +", amounts(gain)],
  FETCH: ({ piece, cost }) => [icon(piece), words(piece), cost.length > 0 && " for", amounts(cost)],
  FULFIL: ({ card }) => `Fulfil ${words(card)}`,
  CLAIM: ({ gain }) => ["Claim", amounts(gain)],
};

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
    const marks = { "data-offer": details.kind, "data-key": details.kind, "data-bonus": BONUSES.has(details.kind) };
    return button(content, act, { class: "offer", ...marks, title: name, "aria-label": name });
  }

  const caption = ([{ details: { kind, atPower, cost } }, ...others]) =>
    [VERBS[kind] ?? words(kind), atPower !== null && h("b", { class: "power" }, atPower), others.length ? "…" : kind !== "FULFIL" && amounts(cost)];

  return {
    /** A button for each kind of move whose details pass the test. */
    on(test) {
      const claimed = moves.filter(({ details }) => test(details));
      for (const move of claimed) if (!BONUSES.has(move.details.kind)) unclaimed.delete(move);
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
      return [...unclaimed].sort((a, b) => closes(a) - closes(b)).map((move) => {
        const { label, details } = move;
        const looks = classes(details.kind === "END_TURN" && "primary", BONUSES.has(details.kind) && "bonus");
        return button(PICTURED[details.kind]?.(details) ?? label, () => play(move), { class: looks, "data-key": label, title: label, "aria-label": label });
      });
    },
  };
}
