// The town's pictures: a scene for each area, and the bay around them. Each is a list of layers, back to front.
// A layer's paint is a class of yokohama-art.css, which turns day into night in the dark theme.

import { svg } from "../../core/dom.js";

/** @typedef {[paint: string, outline: string]} Layer */
/** @typedef {(x: number, y: number, width: number, height: number) => string} Form */

/** @type {Form} */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** @type {Form} */
const arch = (x, y, width, height) => `M${x} ${y + height}V${y + width / 2}a${width / 2} ${width / 2} 0 0 1 ${width} 0V${y + height}z`;

/** @type {Form} */
const gable = (x, y, width, height) => `M${x} ${y + height}l${width / 2} ${-height}l${width / 2} ${height}z`;

/** @type {Form} A tiled roof with upturned eaves. */
const eaves = (x, y, width, height) =>
  `M${x} ${y + height - 3}q8 0 11 ${3 - height}h${width - 22}q3 ${height - 3} 11 ${height - 3}l-3 3H${x + 3}z`;

/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 1 ${2 * radius} 0a${radius} ${radius} 0 1 1 ${-2 * radius} 0z`;

/** @type {(count: number, first: number, step: number, draw: (at: number) => string) => string} */
const row = (count, first, step, draw) => Array.from({ length: count }, (_unused, index) => draw(first + index * step)).join("");

/** @type {(x: number, y: number) => string} */
const puffs = (x, y) => disc(x, y, 3) + disc(x + 6, y - 4, 4.5) + disc(x + 15, y - 7, 6) + disc(x + 25, y - 7, 4.5);

/** @type {(x: number, y: number) => string} */
const mist = (x, y) => `M${x} ${y}h30a2.5 2.5 0 0 1 0 5h-8h16a2.5 2.5 0 0 1 0 5h-30a2.5 2.5 0 0 1 0-5h-8a2.5 2.5 0 0 1 0-5z`;

/** @type {(y: number) => string} */
const ripples = (y) => row(6, 2, 28, (x) => `M${x} ${y}q3 3 6 0q3 3 6 0M${x + 14} ${y + 8}q3 3 6 0q3 3 6 0`);

/** @type {(x: number, y: number) => Layer[]} */
const pine = (x, y) => [
  ["timber", `M${x} ${y}q-4-10 2-18t-1-14`],
  ["pine", `M${x - 12} ${y - 14}q7-9 15 0zM${x} ${y - 20}q8-9 16 0zM${x - 10} ${y - 28}q10-12 21 0z`],
];

/** @type {(x: number, y: number) => Layer[]} */
const cherry = (x, y) => [
  ["timber", `M${x} ${y}v-16m0 7l6-8`],
  ["blossom", disc(x - 6, y - 18, 7) + disc(x + 1, y - 25, 8) + disc(x + 8, y - 18, 7)],
];

/** @type {(x: number, y: number) => Layer[]} */
const gaslamp = (x, y) => [["ink", `M${x} ${y}v-22m-3 22h6m-7-29l4-3 4 3z`], ["lamp", `M${x - 2} ${y - 22}l-1.5-7h7l-1.5 7z`]];

/** @type {(x: number, y: number) => Layer[]} */
const fuji = (x, y) => [
  ["far", `M${x - 52} ${y + 42}q32-14 46-42h12q14 28 46 42z`],
  ["snow", `M${x - 15} ${y + 14}q5-6 9-14h12q4 8 9 14l-7-3-3 5-5-5-5 5-3-5z`],
];

/** @type {(x: number, y: number) => Layer[]} A worker in a straw hat. */
const worker = (x, y) => [
  ["indigo", `M${x - 4} ${y}l1-11h6l1 11z`], ["wall", disc(x, y - 13, 2.5)], ["straw", gable(x - 6, y - 18, 12, 4.5)],
];

/** @type {Layer} */
const HILLS = ["far", "M0 62q18-18 38-8t44-4 46 0 32-2v52H0z"];
/** @type {Layer[]} */
const STREET = [["street", box(0, 84, 160, 16)], ["faint", `M0 90h160${row(8, 8, 20, (x) => `M${x} 84l-2 6m10 0l-3 10`)}`]];

/** @type {Record<string, Layer[]>} */
const AREAS = {
  COPPER_MINE: [
    ["far", "M0 70l26-30 20 16 60-12 28-14 26 26v44H0z"],
    ["rock", "M8 88l30-34 14 2 26-34 18 12 10-2 22 30 12 4 16 22z"],
    ["shade", "M78 22l18 12 10-2 22 30 12 4 16 22h-44l-10-30-14-10z"],
    ["copper", "M50 62l6-3 3 5-6 3zM84 38l6 1-1 6-6-2zM110 58l6-2 2 6-6 1z"],
    ["earth", box(0, 86, 160, 14)],
    ["dark", box(66, 58, 26, 28)],
    ["wood", box(63, 56, 4, 30) + box(91, 56, 4, 30) + box(59, 53, 40, 5)],
    ["lamp", disc(79, 64, 2.5)],
    ["ink", `M72 86q6 8 30 8h58${row(6, 98, 11, (x) => `M${x} 92l-2 5`)}`],
    ["copper", disc(106, 77, 4.5) + disc(113, 74, 5) + disc(120, 77, 4.5)],
    ["roof", `M99 78h28l-3 11h-22z${disc(106, 90, 3.5)}${disc(120, 90, 3.5)}`],
    ...pine(22, 88),
  ],
  SILK_MILL: [
    HILLS, ["smoke", puffs(118, 24)], ["grass", box(0, 84, 160, 16)],
    ["brick", `M112 84l2-56h6l2 56z${box(30, 54, 84, 32)}`],
    ["roof", `M25 55l9-13h76l9 13z${box(48, 35, 48, 3)}`], ["wall", box(52, 38, 40, 4)],
    ["chalk", `M30 69h84${row(6, 30, 16.8, (x) => `M${x} 55v31`)}`],
    ["window", row(5, 35, 16.8, (x) => box(x, 58, 7, 8) + arch(x, 72, 7, 11))],
    ["timber", "M124 92V60m32 32V60m-35 2h38"],
    ["blossom", "M127 62h8q-2 12 1 24h-8q-3-12-1-24z"], ["snow", "M137 62h7q-2 10 1 21h-7q-3-11-1-21z"], ["red", "M146 62h7q-2 12 1 25h-7q-3-13-1-25z"],
    ...cherry(15, 90),
  ],
  TEA_PLANTATION: [
    ["sun", disc(128, 40, 9)], ...fuji(84, 28), ["smoke", mist(18, 46)],
    ["grass", "M0 62q40-10 84 4t76-6v40H0z"],
    ["hedge", "M-4 69q44-10 88 4t80-6M-4 82q44-11 88 3t80-6M-4 96q44-12 88 2t80-6"],
    ["shoots", "M-4 67q44-10 88 4t80-6M-4 80q44-11 88 3t80-6M-4 94q44-12 88 2t80-6"],
    ...worker(104, 83), ["straw", "M109 75h8l-1 8h-6z"], ...worker(56, 74),
  ],
  FISHING_GROUND: [
    ["sun", disc(36, 56, 13)], ["far", "M96 62q20-20 38-10t26-2v12z"], ["water", box(0, 60, 160, 40)], ["foam", ripples(66)],
    ["timber", "M82 76V26"], ["sail", "M66 30h32q5 18 0 38H68q4-20-2-38z"], ["faint", "M74 30q5 19 1 38M90 30q5 19 0 38"],
    ["wood", "M50 68q16 7 62 4l-5 11H64q-9-5-14-15z"], ...worker(104, 73),
    ["faint", "M108 66l22 18-20 4zM113 70l1 17M119 75v11M109 74l17 7M110 81l19 3"],
    ["deep", "M0 100V84q10-16 24-12 8 3 5 9-8-5-10 3 2 10 26 7t40 1 40-1 35-3v12z"],
    ["foam", "M2 83q10-13 21-10 6 2 6 7M45 91q20-3 40 1t40-1 35-3"],
    ["snow", "M128 70q6-9 14-4l5-4-1 8-4-2q-7 5-14 2z"],
  ],
  BANK: [
    HILLS, ...STREET,
    ["patina", `M64 42a16 17 0 0 1 32 0z${box(78.5, 19, 3, 8)}`], ["faint", "M72 42q0-12 8-17 8 5 8 17M80 25v17"],
    ["stone", box(32, 52, 96, 33) + box(62, 41, 36, 8)], ["shade", box(56, 56, 48, 26) + box(30, 52, 100, 3)],
    ["window", arch(75, 64, 10, 18) + row(2, 37, 9, (x) => arch(x, 60, 5, 9) + box(x, 73, 5, 7) + arch(x + 72, 60, 5, 9) + box(x + 72, 73, 5, 7))],
    ["wall", gable(51, 42, 58, 14) + row(2, 57, 10, (x) => box(x, 56, 4, 26) + box(x + 32, 56, 4, 26)) + box(52, 82, 56, 4)],
    ["gold", disc(80, 50, 3.5)], ...gaslamp(18, 90), ...gaslamp(142, 90),
  ],
  EMPLOYMENT_AGENCY: [
    HILLS, ...STREET, ["wall", box(46, 40, 68, 18)], ["wood", box(38, 60, 84, 25)],
    ["roof", eaves(36, 29, 88, 13) + eaves(28, 53, 104, 10)],
    ["window", row(3, 54, 19, (x) => box(x, 44, 14, 7)) + box(62, 64, 36, 21)],
    ["indigo", row(4, 62, 9.2, (x) => box(x, 63, 8.4, 11))], ["snow", disc(80, 68, 3) + row(3, 42, 6, (x) => box(x, 67, 4, 10))],
    ["timber", "M22 88V42h-10"], ["red", box(12, 43, 9, 30)], ["chalk", "M14 50h5m-5 6h5m-5 6h5"],
    ...worker(106, 92), ...worker(120, 93), ...worker(134, 92),
  ],
  CHINATOWN: [
    ["far", box(0, 58, 160, 30)], ["wall", box(0, 62, 34, 23) + box(126, 62, 34, 23)], ["roof", eaves(-8, 53, 48, 10) + eaves(120, 53, 48, 10)],
    ["window", row(2, 5, 14, (x) => box(x, 68, 9, 11) + box(x + 127, 68, 9, 11))], ...STREET,
    ["red", box(42, 56, 4, 32) + box(60, 40, 5, 49) + box(95, 40, 5, 49) + box(114, 56, 4, 32) + box(42, 58, 76, 4) + box(60, 40, 40, 13)],
    ["patina", eaves(48, 27, 64, 14) + eaves(32, 48, 34, 10) + eaves(94, 48, 34, 10)],
    ["gold", box(70, 43, 20, 8) + box(58, 25, 44, 3) + disc(80, 23, 3)],
    ["ink", "M65 62q15 7 30 0M53 62v4M107 62v4"],
    ["lantern", disc(53, 70, 4) + disc(107, 70, 4) + disc(71, 68, 3) + disc(80, 70, 3) + disc(89, 68, 3)],
  ],
  PORT: [
    ["sun", disc(22, 50, 9)], ["far", "M0 68q24-12 50-4t110-6v14H0z"], ["water", box(0, 68, 160, 32)], ["smoke", puffs(80, 38)],
    ["ink", "M52 70V26M106 70V30M20 62l32-34M106 32l20 34"],
    ["sail", "M42 32h20q2 6 0 11H42q2-5 0-11zM39 46h26q3 8 0 15H39q3-7 0-15zM97 36h18q2 5 0 10H97q2-5 0-10zM95 49h22q3 7 0 13H95q3-6 0-13z"],
    ["red", `${box(75, 44, 7, 20)}M52 26v-6l9 3z`], ["wall", box(64, 62, 30, 8)],
    ["dark", `M24 66q50 6 104 1l-6 16H38z${box(75, 42, 7, 4)}`], ["lamp", row(4, 42, 7, (x) => disc(x, 74, 1.3) + disc(x + 54, 74, 1.3))],
    ["red", "M68 81a11 11 0 0 1 22 0z"], ["chalk", "M79 81V72m0 9l-7-6m7 6l7-6"], ["foam", ripples(85)],
    ["stone", box(134, 82, 26, 18)], ["snow", "M142 82l2-26h8l2 26z"], ["red", gable(142, 44, 12, 6) + box(143, 66, 10, 5)], ["lamp", box(144.5, 50, 7, 6)],
  ],
  DOCK: [
    HILLS, ["water", box(0, 70, 160, 30)], ["foam", ripples(88)],
    ["brick", "M8 80V52l19-13 19 13 19-13 19 13v28z"], ["ridge", "M6 53l21-14 19 13 19-13 21 14"],
    ["window", row(2, 21, 38, (x) => arch(x, 62, 12, 18) + disc(x + 6, 52, 3))],
    ["stone", box(0, 80, 124, 8)], ["wood", row(6, 6, 22, (x) => box(x, 88, 4, 9))],
    ["timber", "M112 80V34m0 34l32-36-32 2"], ["ink", "M144 32v20l-6 5m6-5l6 5M112 34L96 66"],
    ["straw", box(137, 57, 14, 11) + box(86, 70, 11, 10) + box(98, 70, 11, 10) + box(92, 60, 11, 10)],
    ["faint", "M137 57l14 11m0-11l-14 11M86 70l11 10m1 0l11-10M92 60l11 10"], ["wood", "M126 80h34v9h-28z"],
  ],
  LABORATORY: [
    HILLS, ["grass", box(0, 84, 160, 16)], ["smoke", puffs(46, 30)], ["brick", box(42, 33, 7, 14)],
    ["wall", box(30, 54, 66, 32)], ["indigo", "M25 55l12-14h52l12 14z"], ["faint", row(5, 60, 5.5, (y) => `M30 ${y}h66`)],
    ["window", box(36, 61, 11, 13) + box(79, 61, 11, 13) + arch(57, 63, 12, 23) + disc(63, 48, 3.5)],
    ["glass", "M114 42h12v3h-2v14l15 26q1 5-4 5h-30q-5 0-4-5l15-26V45h-2z"], ["potion", "M110 72h20l7 13q1 3-3 3h-28q-4 0-3-3z"],
    ["snow", disc(116, 80, 2) + disc(124, 77, 1.5) + disc(121, 36, 2.5) + disc(126, 29, 1.8)],
    ["timber", "M14 88V40m-7 5h14m-12 6h10"], ["faint", "M0 50l7-5m14 0q6 8 14 4"],
  ],
  RESEARCH_CENTER: [
    HILLS, ["gold", row(3, 22, 52, (x) => `M${x + 8} 30l1 3 3 1-3 1-1 3-1-3-3-1 3-1z`)], ["grass", "M0 88q80-14 160 0v12H0z"],
    ["gold", "M84 42l22-18 5 6-23 17z"], ["brick", box(32, 62, 96, 24)], ["roof", "M28 63l6-8h92l6 8z"],
    ["snow", "M60 52a20 20 0 0 1 40 0z"], ["dark", "M82 32l6 2q4 8 4 18h-6q0-12-4-20z"], ["stone", box(61, 52, 38, 35)], ["shade", box(59, 52, 42, 3)],
    ["window", arch(74, 68, 12, 19) + disc(80, 61, 3) + row(2, 37, 11, (x) => arch(x, 68, 7, 12) + arch(x + 68, 68, 7, 12))],
    ...pine(16, 90), ...pine(144, 90),
  ],
  CHURCH: [
    HILLS, ["smoke", mist(104, 34)], ["grass", "M0 88q80-14 160 0v12H0z"], ["street", "M60 86h12l8 14H52z"],
    ["wall", box(76, 62, 48, 24) + box(55, 46, 22, 41)], ["red", `M76 50h42l10 13H76z${gable(52, 26, 28, 21)}`], ["ink", "M66 27V17m-3.5 3.5h7"],
    ["window", arch(61, 71, 10, 16) + row(3, 84, 13, (x) => arch(x, 67, 7, 13)) + arch(61.5, 50, 9, 13)], ["gold", "M62.5 61q1-7 3.5-7t3.5 7z"],
    ...cherry(32, 88), ...cherry(140, 90),
  ],
  CUSTOMS: [
    ["water", box(0, 66, 160, 20)], ["foam", ripples(70)], ...STREET,
    ["stone", box(34, 54, 92, 31)], ["roof", "M30 55l7-9h86l7 9z"], ["brick", box(68, 38, 24, 47)], ["patina", "M66 39q2-13 14-14 12 1 14 14z"],
    ["snow", disc(80, 48, 6) + box(113, 26, 17, 11)], ["red", disc(121.5, 31.5, 3.2)], ["ink", "M80 44v4h3M113 46V25"],
    ["window", arch(73, 64, 14, 21) + row(3, 38, 10, (x) => box(x, 59, 6, 8) + box(x, 72, 6, 8) + box(x + 58, 59, 6, 8) + box(x + 58, 72, 6, 8))],
    ["straw", box(128, 80, 12, 11) + box(141, 80, 12, 11) + box(134, 69, 12, 11)], ["faint", "M128 80l12 11m1 0l12-11M134 69l12 11"], ...gaslamp(18, 90),
  ],
  CANAL: [
    HILLS, ["wall", box(4, 50, 30, 20) + box(126, 50, 30, 20)], ["roof", eaves(-2, 41, 42, 10) + eaves(120, 41, 42, 10)],
    ["window", box(14, 55, 9, 8) + box(137, 55, 9, 8)], ["water", box(0, 66, 160, 34)], ["foam", ripples(80)],
    ["stone", "M0 66h44L26 100H0zM160 66h-44l18 34h26z"], ["wood", box(56, 58, 3, 20) + box(101, 58, 3, 20)],
    ["red", "M30 70q50-32 100 0v5q-50-30-100 0z"], ["rail", "M30 61q50-32 100 0M30 70V58m20 3V51m20 4v-9m20 9v-9m20 15V51m20 19V58"],
    ...worker(88, 89), ["wood", "M58 85q20 5 44 1l-5 7H66z"], ["ink", "M94 72l6 24"],
  ],
};

/** @type {Layer[]} */
const BAY = [
  ["sun", disc(250, 34, 17)], ...fuji(200, 22), ["smoke", mist(128, 36) + mist(250, 44)], ["pine", "M0 66V50q30-12 60 2t70 8l20 6z"],
  ["wall", row(5, 8, 23, (x) => box(x, 55, 17, 11))], ["roof", row(5, 5, 23, (x) => gable(x, 48, 23, 8))], ["window", row(5, 14, 23, (x) => box(x, 58, 5, 5))],
  ["water", box(0, 65, 320, 35)],
];

/** @param {Layer[]} layers */
const painted = (layers) => layers.map(([paint, d]) => svg("path", { class: `yk-${paint}`, d }));

/**
 * @param {string} viewBox
 * @param {string} className
 * @param {unknown[]} content
 */
const picture = (viewBox, className, ...content) =>
  svg("svg", { class: `yk-art ${className}`, viewBox, preserveAspectRatio: "xMidYMax slice", "aria-hidden": "true" }, content);

const PICTURES = new Map(Object.entries(AREAS).map(([area, layers]) => [area, picture("0 0 160 100", `yk-${area.toLowerCase()}`, painted(layers))]));

/**
 * It fills the box that it is put in.
 * @param {string} area Such as SILK_MILL.
 */
export const areaArt = (area) => PICTURES.get(area);

const WAKE = row(7, 34, 13, (x) => `M${x} 84q3 3 6.5 0q3-3 6.5 0`) + row(4, 52, 16, (x) => `M${x} 91q4 2 8 0`);

/** The Port's steamer, with nothing around it. */
const STEAMER = painted(AREAS.PORT.slice(3, 12));

/** The two boats that lie off the city. */
export const BOATS = [STEAMER, painted(AREAS.FISHING_GROUND.slice(4, 11))].map((boat) =>
  svg("svg", { class: "yk-art yk-boat", viewBox: "16 18 116 76", "aria-hidden": "true" }, boat, painted([["foam", WAKE]])));

export const bayArt = () =>
  picture("0 0 320 100", "yk-bay", painted(BAY), svg("g", { transform: "translate(70 26) scale(.75)" }, STEAMER),
    painted([["foam", ripples(86)]]), svg("g", { transform: "translate(168 -10)" }, painted([["foam", ripples(86)]])));
