// Applies the patches that another library made, in patches.json.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { applyPatch } from "kifu-client";

test("each patch gives its document, and changes nothing", () => {
  const text = readFileSync("patches.json", "utf8");
  const cases = JSON.parse(text);
  for (const { before, patch, after } of cases) assert.deepEqual(applyPatch(before, patch), after);
  assert.deepEqual(cases, JSON.parse(text));
});
