// The library's public names. types.ts adds its types.

export { checkRecord } from "./check.js";
export { Kifu } from "./client.js";
export { keepCurrent } from "./keep-current.js";
export { applyPatch } from "./patch.js";
export { randomText } from "./random.js";
export { Refusal } from "./refusal.js";
export { backOff } from "./waiting.js";
