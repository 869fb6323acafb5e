import assert from "node:assert/strict";
import test from "node:test";
import { auditServer } from "graphql-http";
import { URL } from "./server.js";

test("the audit passes, but for refusing a POST with no content type", async () => {
  const results = await auditServer({ url: `${URL}/graphql` });
  const failed = results.filter((result) => result.status !== "ok").map((result) => result.name);

  assert.equal(results.length, 61);
  assert.deepEqual(failed, ["SHOULD respond with 4xx status code if content-type is not supplied on POST requests"]);
});
