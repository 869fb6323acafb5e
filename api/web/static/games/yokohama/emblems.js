// An engraving for each technology card.

import { svg } from "../../core/dom.js";

/** @type {Record<string, string>} */
const EMBLEMS = {
  ball: "M12 21L2 10q10-11 20 0zM12 21L7 6m5 15V4.5M12 21l5-15M7.5 16q4.5-4 9 0",
  brickyard: "M2 5h20v15H2zM2 10h20M2 15h20M9 5v5m7-5v5M6 10v5m7-5v5m6-5v5M9 15v5m7-5v5",
  "electrical-light": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM9.5 20h5M11 17l-1-7 2 1 2-1-1 7M1 9h2m18 0h2M3 2l2 2m16-2l-2 2",
  exposition: "M2 21v-8h5a5 6 0 0 1 10 0h5v8zM7 13v8m10-8v8M2 17h5m10 0h5M10 21v-5h4v5M12 7V2l4 1.5L12 5",
  gaslight: "M7 7h10l-2 8H9zM6 7l6-5 6 5M12 15v7m-3 0h6M12 13q-2-1.5 0-4 2 2.5 0 4",
  "language-school": "M2 3h13v9H8l-3 3v-3H2zM15 9h7v9h-3v3l-3-3h-6v-6M6 10l2.5-5L11 10M7 8.5h3M14 15h5",
  "letterpress-printing": "M4 22V6h16v16M2 22h20M12 2v11M8 2h8M7 13h10v3H7zM6 19h12M10 8l4 1m-4 1.5l4 1",
  "mining-technology": "M3 21L17 7M8 3q11 0 13 13Q16 8 8 3zM14 21l2-4h4l2 4z",
  newspaper: "M5 4h17v14q0 2-2 2H4q-2 0-2-2V9h3zM5 9v9M8 7.5h11M8 11h5v6H8zM16 11h3m-3 3h3m-3 3h3",
  "patent-system": "M13 20H4V2h14v9M7 6h8M7 9h8M7 12h4M14 15a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M15.5 18v5l2-1.5 2 1.5v-5",
  "postal-system": "M2 5h20v14H2zM2 5l10 8 10-8M2 19l7.5-8M22 19l-7.5-8",
  stagecoach: "M3 5h15M4 5v6q0 4 4 4h6q3 0 3-4V5M8 8h5v4H8zM17 11h3l3 3M2 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0M13 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  station: "M2 5h8M3 5v11h18v-6H9V5M16 10V5h3v5M4 18.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M13 18.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M21 16l2 4M17 3q-2-2-5-1",
  "stock-market": "M3 3v18h19M6 16l5-6 3 3 7-8M17 5h4v4",
  telegram: "M12 22V2M6 6h12M7 11h10M6 6V4m12 2V4M7 11V9m10 2V9M1 8q3-1 5-4M23 8q-3-1-5-4M9 22h6",
  telephone: "M3 9V6q9-5 18 0v3h-5V7H8v2zM9 11h6l4 10H5zM10 16.5a2 2 0 1 0 4 0 2 2 0 1 0-4 0M10 11V7m4 4V7",
  "textile-mill": "M3 3h18M3 21h18M6 3v18M10 3v18M14 3v18M18 3v18M4 15h16M4 18h16M1 10q11-5 22 0-11 4-22 0",
  tram: "M3 8h18v10H3zM3 13h18M8 8v5m4-5v5m4-5v5M12 8l4-5M2 3h20M6 18v1a1.5 1.5 0 0 0 3 0v-1m6 0v1a1.5 1.5 0 0 0 3 0v-1",
  university: "M1 9l11-5 11 5-11 5zM6 11.5V17q6 4 12 0v-5.5M22 9.5V17",
  winery: "M6 2h3v6q2.5 1 2.5 4v10h-8V12q0-3 2.5-4zM3.5 14h8m-8 4h8M15 9h7q0 7-3.5 7T15 9zM18.5 16v6M16 22h5",
};

/** @param {string} card Such as tram-1. */
export const emblem = (card) =>
  svg("svg", { class: "yk-emblem", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: EMBLEMS[card.replace(/-\d+$/, "")] }));
