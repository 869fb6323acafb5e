// The replay slider and the readable log.

import { classes, h } from "../core/dom.js";
import { button, panel } from "../ui/controls.js";
import { attempt } from "../ui/notice.js";

const LINES = 100;

export function history(table) {
  const last = table.match.version;
  const at = table.at ?? last;
  const step = (label, name, by) =>
    h("button", { type: "button", "aria-label": name, onclick: () => attempt(() => table.seek((table.at ?? last) + by)) }, label);
  const line = ({ version, text }) =>
    h("li", { value: version, class: classes(table.undone.has(version) && "undone") }, text, table.undone.has(version) && " (undone)");
  return panel("Log",
    h("div", { class: "replay" },
      step("‹", "One step back", -1),
      h("input", {
        type: "range", min: 1, max: last, value: at, "aria-label": "Replay",
        oninput: ({ target }) => attempt(() => table.seek(Number(target.value))),
      }),
      step("›", "One step on", 1),
      button("Now", () => table.seek(null), { disabled: table.at === null })),
    h("ol", { class: "log", tabindex: 0, "aria-label": "Events, newest first" }, table.log.slice(Math.max(0, at - LINES), at).reverse().map(line)));
}
