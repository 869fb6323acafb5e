// Invite slips, to print and cut out: one for each player who has not used their link.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, locale, ngettext } from "../core/language.js";
import { button, PRIMARY, quiet } from "../ui/controls.js";
import { qrCode } from "./qr.js";

/** @typedef {{player: {id: string, name: string}, qrCode: import("./qr.js").QrCode}} Slip */

const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * @param {string} eventName
 * @param {Slip} slip
 */
export const slipOf = (eventName, { player, qrCode: code }) =>
  h(
    "div",
    { class: "slip" },
    qrCode(code, _("QR code of the link for {name}", { name: player.name })),
    h(
      "div",
      {},
      h("h3", {}, h("bdi", {}, player.name)),
      h("p", {}, h("bdi", {}, eventName)),
      h("small", {}, _("Scan it with the device that you will play on. It is for you alone.")),
      h("small", { class: "slip-link" }, code.url),
    ),
  );

/** @param {string} url */
export const reachWarning = (url) =>
  OWN_MACHINE.test(new URL(url).hostname) &&
  h(
    "p",
    { class: "problem" },
    _(
      "These links work only on this computer. For links that phones can open, visit this page at the server’s network address.",
    ),
  );

/** @param {{id: string, signal: AbortSignal, draw: (title: string, ...content: unknown[]) => void}} page */
export async function slipsPage(page) {
  const path = `tournaments/${page.id}`;
  const { name } = await get(path);
  /** @type {Slip[]} */
  const slips = [];
  for (let info = { hasNextPage: true, endCursor: null }; info.hasNextPage && !page.signal.aborted; ) {
    const { edges, pageInfo } = await get(`${path}/invites/slips`, { after: info.endCursor });
    slips.push(...edges.map((/** @type {{node: Slip}} */ edge) => edge.node));
    info = pageInfo;
    page.draw(_("Invite slips"), quiet(ngettext("{count} slip so far…", "{count} slips so far…", slips.length)));
  }
  slips.sort((one, other) => one.player.name.localeCompare(other.player.name, locale));
  page.draw(
    _("Invite slips"),
    h(
      "div",
      { class: "slips-top" },
      h(
        "div",
        { class: "heading" },
        h("h1", {}, _("Invite slips")),
        h("a", { href: `#/tournament/${page.id}` }, _("Back to the tournament")),
      ),
      slips.length === 0
        ? quiet(_("There is no unused invite to print."))
        : [
            h(
              "p",
              {},
              _("Cut them out, and hand each player their own. Whoever scans a slip first plays under its name."),
            ),
            reachWarning(slips[0].qrCode.url),
            h(
              "div",
              { class: "row" },
              button(ngettext("Print {count} slip", "Print {count} slips", slips.length), () => print(), PRIMARY),
            ),
          ],
    ),
    h(
      "div",
      { class: "slips" },
      slips.map((slip) => slipOf(name, slip)),
    ),
  );
}
