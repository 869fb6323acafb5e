// Invite slips, to print and cut out: one for each player who has not used their link.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, PRIMARY, quiet } from "../ui/controls.js";
import { counted } from "../ui/words.js";
import { qrCode } from "./qr.js";

/** @typedef {{player: {id: string, name: string}, qrCode: import("./qr.js").QrCode}} Slip */

const OWN_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/**
 * @param {string} eventName
 * @param {Slip} slip
 */
export const slipOf = (eventName, { player, qrCode: code }) =>
  h("div", { class: "slip" },
    qrCode(code, `QR code of the link for ${player.name}`),
    h("div", {},
      h("h3", {}, h("bdi", {}, player.name)),
      h("p", {}, h("bdi", {}, eventName)),
      h("small", {}, "Scan it with the device that you will play on. It is for you alone."),
      h("small", { class: "slip-link" }, code.url)));

/** @param {string} url */
export const reachWarning = (url) =>
  OWN_MACHINE.test(new URL(url).hostname) && h("p", { class: "problem" },
    "These links work only on this computer. For links that phones can open, visit this page at the server’s network address.");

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
    page.draw("Invite slips", quiet(`${counted(slips.length, "slip")} so far…`));
  }
  slips.sort((one, other) => one.player.name.localeCompare(other.player.name));
  page.draw("Invite slips",
    h("div", { class: "slips-top" },
      h("div", { class: "heading" }, h("h1", {}, "Invite slips"), h("a", { href: `#/tournament/${page.id}` }, "Back to the tournament")),
      slips.length === 0
        ? quiet("There is no unused invite to print.")
        : [
          h("p", {}, "Cut them out, and hand each player their own. Whoever scans a slip first plays under its name."),
          reachWarning(slips[0].qrCode.url),
          h("div", { class: "row" }, button(`Print ${counted(slips.length, "slip")}`, () => print(), PRIMARY)),
        ]),
    h("div", { class: "slips" }, slips.map((slip) => slipOf(name, slip))));
}
