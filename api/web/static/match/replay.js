// The controls that step through a match.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button } from "../ui/controls.js";
import { attempt } from "../ui/notice.js";
import { autoplayButton } from "./autoplay.js";

/** @param {any} table */
export function replayControls(table) {
  const last = table.match.version;
  /** @type {(sign: string, name: string, by: number) => unknown} */
  const step = (sign, name, by) =>
    h("button", { type: "button", "aria-label": name, onclick: () => attempt(() => table.seek((table.at ?? last) + by)) }, sign);
  const slide = (/** @type {{target: HTMLInputElement}} */ { target }) => attempt(() => table.seek(Number(target.value)));
  return h(
    "div",
    { class: "replay" },
    step("‹", _("One step back"), -1),
    h("input", { type: "range", min: 1, max: last, value: table.at ?? last, "aria-label": _("Replay"), oninput: slide }),
    step("›", _("One step on"), 1),
    table.match.endReason && autoplayButton(table),
    button(_("Now"), () => table.seek(null), { disabled: table.at === null }),
  );
}
