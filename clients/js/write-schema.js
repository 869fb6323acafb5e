// Writes kifu/schema.ts from the repository's openapi.json. `npm pack` runs it, so the types cannot go stale.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const api = JSON.parse(readFileSync(new URL("../../openapi.json", import.meta.url), "utf8"));

// A field with a default is always in a reply, but a request may leave it out. The generator makes it optional
// only inside a request body, so each body gets its own copy of the schemas that it refers to.
const inlined = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.$ref ? inlined(api.components.schemas[value.$ref.split("/").at(-1)]) : value,
  );
for (const { post } of Object.values(api.paths)) {
  if (post?.requestBody) post.requestBody = inlined(post.requestBody);
}

const types = await openapiTS(api, { emptyObjectsUnknown: true, silent: true });
writeFileSync(new URL("kifu/schema.ts", import.meta.url), astToString(types));
