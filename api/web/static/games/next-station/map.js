// What is printed on a sheet: districts, the river, guides and the loop.

import { svg } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { explained } from "../../ui/explain.js";
import { curve, scaled } from "./geometry.js";
import { track } from "./symbols.js";

/** @import {Layout} from "./geometry.js" */
/** @import {Sheet} from "./types.js" */

const RIVER_BEND = 26;

/**
 * @param {Sheet} sheet
 * @param {Layout} layout
 * @param {{stamps: string[], explains: boolean}} options
 */
export function printedMap(sheet, layout, { stamps, explains }) {
  /** @type {(guide: Sheet["guides"][number]) => string} */
  const path = ({ between: [start, end] }) => layout.path({ start, end });
  const open = sheet.guides.filter(({ loop }) => !loop);
  const river = curve(sheet.riverPath.map(scaled), RIVER_BEND);
  return svg("g", { "aria-hidden": "true" },
    sheet.districts.map(({ key, kind }, index) =>
      svg("path", { class: `district ${kind}${stamps.includes(key) ? " stamped" : ""}`, d: layout.outline(index) })),
    river && svg("path", { class: "river", d: river, ...(explains && explained(_("The river. Each tunnel that crosses it scores 2 points."))) }),
    svg("path", { class: "guides", d: open.filter((guide) => !guide.river).map(path).join("") }),
    svg("path", { class: "guides crossing", d: open.filter((guide) => guide.river).map(path).join("") }),
    svg("g", explains ? explained(_("The green loop is there from the start. No tunnel may cross it.")) : {},
      sheet.guides.filter(({ loop }) => loop).map((guide) => track(path(guide), "loop"))));
}
