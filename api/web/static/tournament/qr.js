// QR codes, which the server works out.

import { get } from "../core/api.js";
import { svg } from "../core/dom.js";
import { _ } from "../core/language.js";

/** @typedef {{url: string, size: number, path: string}} QrCode */

/**
 * Black on white in every theme, since some scanners read nothing else.
 * @param {QrCode} code
 * @param {string} label
 */
export const qrCode = ({ size, path }, label) =>
  svg(
    "svg",
    { class: "qr", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    svg("rect", { width: size, height: size, fill: "white" }),
    svg("path", { d: path, fill: "black" }),
  );

/**
 * Returns a function that draws the code of a tournament's page, or nothing until that has loaded.
 * @param {string} id
 * @param {() => void} redraw
 */
export function tournamentQr(id, redraw) {
  /** @type {QrCode | null} */
  let code = null;
  let hasAsked = false;

  async function load() {
    hasAsked = true;
    // The page works without it.
    code = await get(`tournaments/${id}/qr-code`).catch(() => null);
    if (code) redraw();
  }

  return () => {
    if (!hasAsked) load();
    return code && qrCode(code, _("QR code of this tournament’s page"));
  };
}
