// The round that waits for its start. The organiser swaps two players by tapping one and then the other.

import { h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { button, quiet } from "../../ui/controls.js";
import { notify } from "../../ui/notice.js";
import { isolated } from "../../ui/words.js";
import { onePage } from "../browsing.js";
import { tableLabel } from "../labels.js";
import { labelOf, may } from "./parts.js";

const PAGE = 48;

/**
 * @param {import("../event.js").LiveEvent} event
 * @returns {() => unknown}
 */
export function openSeating(event) {
  /** @type {{id: string, round: number} | null} */
  let first = null;
  let page = 0;
  const waiting = () => /** @type {import("../types.js").Round} */ (event.tournament.nextRound);
  const picked = () => (first?.round === waiting().number ? first?.id : undefined);
  /** @param {string} id */
  const nameOf = (id) => isolated(labelOf(event.tournament, id));

  /** @param {string} id */
  async function tap(id) {
    const other = picked();
    first = other ? null : { id, round: waiting().number };
    event.redraw();
    if (!other || other === id) return;
    await event.command("swap", { playerIds: [other, id] });
    notify(_("{name} and {other} have changed places.", { name: nameOf(other), other: nameOf(id) }));
  }

  /** @param {string} id */
  function seat(id) {
    const name = h("bdi", {}, labelOf(event.tournament, id));
    const state = { "data-key": id, "aria-pressed": String(id === picked()) };
    return h("li", {}, may(event, "SWAP") ? button(name, () => tap(id), state) : name);
  }

  /** @param {{title: string, ids: string[]}} group */
  const card = ({ title, ids }) =>
    h(
      "div",
      { class: "desk-card", role: "group", "aria-label": title },
      h("b", {}, title),
      h("ul", { class: "desk-swaps" }, ids.map(seat)),
    );

  function hint() {
    const id = picked();
    return id
      ? _("Now tap the player who changes places with {name}.", { name: nameOf(id) })
      : _("To swap two players, tap one and then the other.");
  }

  /** @param {number} to */
  function turnTo(to) {
    page = to;
    event.redraw();
  }

  return () => {
    const { tables, byes } = waiting();
    const groups = [
      ...tables.map(({ number, playerIds }) => ({ title: tableLabel(number), ids: playerIds })),
      ...byes.map((id) => ({ title: _("Bye"), ids: [id] })),
    ];
    const { shown, buttons } = onePage(groups, { size: PAGE, page, turnTo });
    return [
      may(event, "SWAP") && [
        h("p", { class: "swap-hint", role: "status" }, hint()),
        quiet(_("Swap last: a new player, a withdrawal or a corrected result seats the round again.")),
      ],
      h("div", { class: "desk-cards" }, shown.map(card)),
      buttons,
    ];
  };
}
