// Words what every page has around it: the header, the footer and the banner of a lost connection.

import { create, h, patch, svg } from "../core/dom.js";
import { _, filled } from "../core/language.js";
import { button } from "./controls.js";
import { explained } from "./explain.js";
import { openSettings } from "./settings.js";

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const sliders = () =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M3 7h9m6 0h3M3 17h3m6 0h9" }),
    svg("circle", { cx: 15, cy: 7, r: 3 }),
    svg("circle", { cx: 9, cy: 17, r: 3 }));

export function startFrame() {
  const pages = [
    ["", _("Play")],
    ["tournaments", _("Tournaments")],
    ["daily", _("Daily")],
    ["ratings", _("Ratings")],
    ["players", _("Players")],
  ];
  const nav = part("header.site nav");
  nav.ariaLabel = _("Pages");
  patch(nav, pages.map(([name, label]) => h("a", { href: `#/${name}` }, label)));
  part("#account").after(create(button(sliders(), openSettings, { id: "settings", "aria-label": _("Settings"), ...explained(_("Settings")) })));
  part("#connection").textContent = _("Connection lost. Reconnecting…");
  patch(part("footer.site"), filled(_("Write your own client: {rest} · {graphql}"), {
    rest: h("a", { href: "docs" }, _("REST reference")),
    graphql: h("a", { href: "explorer" }, _("GraphQL explorer")),
  }));
}
