// The signs on the table's own buttons.

import { svg } from "../core/dom.js";

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  log: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  help: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
  referee: "M6 21V4M6 5h12l-3 4l3 4H6",
  notes: "M6 17v-6a6 6 0 0 1 12 0v6l1.5 1h-15zM10.5 21h3",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof typeof PATHS} name */
export const sign = (name) => svg("svg", { class: "shell-sign", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
