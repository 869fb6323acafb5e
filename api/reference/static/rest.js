// The REST reference, drawn from /openapi.json, with a form that sends each request.

import { authorization, clearBench, readJson, say, setUpBench, showReply } from "./bench.js";
import { byId, element, link, members, section, showCatalogue } from "./catalogue.js";
import { isAlsoNeeded, knownValue } from "./known.js";
import { openStream } from "./streams.js";

const BOUNDS = { minimum: "at least", maximum: "at most", maxLength: "length at most", maxItems: "items at most" };
const BLANKS = { string: "", integer: 1, number: 1, boolean: false, array: [] };

const { paths, components } = await (await fetch("openapi.json")).json();
let chosen;

const named = ($ref) => $ref.split("/").at(-1);
const bodyOf = (operation) => operation.requestBody?.content["application/json"]?.schema;

function spell(schema = {}) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (schema.$ref) return link(named(schema.$ref));
  if (schema.contentSchema) return spell(schema.contentSchema);
  if (choices) return choices.map((choice, n) => [n > 0 && " | ", spell(choice)]);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  return schema.type === "array" ? ["[", spell(schema.items), "]"] : (schema.type ?? "any");
}

function row(name, schema, text, required) {
  const notes = Object.entries(BOUNDS).flatMap(([key, words]) => (key in schema ? `${words} ${schema[key]}` : []));
  if (schema.default != null) notes.unshift(`default ${JSON.stringify(schema.default)}`);
  if (!required) notes.unshift("optional");
  return { name, type: [spell(schema), notes.length > 0 && ` (${notes.join(", ")})`], text };
}

const fields = ({ properties = {}, required = [] } = {}) =>
  Object.entries(properties).map(([name, schema]) => row(name, schema, schema.description, required.includes(name)));

function blank(schema, operationId) {
  if (schema.$ref) return blank(components.schemas[named(schema.$ref)]);
  if (schema.anyOf) return blank(schema.anyOf[0]);
  const names = Object.keys(schema.properties ?? {}).filter((name) => schema.required?.includes(name) || isAlsoNeeded(name, operationId));
  const needed = names.map((name) => [name, knownValue(name) ?? blank(schema.properties[name])]);
  return schema.enum?.[0] ?? BLANKS[schema.type] ?? Object.fromEntries(needed);
}

function choose(method, path, operation) {
  // Coming back from a schema keeps what was typed.
  if (chosen?.method === method && chosen.path === path) return;
  clearBench();
  const body = bodyOf(operation);
  const inputOf = ({ name, required }) => element("input", { required, value: (required && knownValue(name, path)) || "" });
  const inputs = (operation.parameters ?? []).map((each) => [each, inputOf(each)]);
  const editor = body && element("textarea", { rows: 7, spellcheck: false, value: JSON.stringify(blank(body, operation.operationId), null, 2) });
  const labels = inputs.map(([{ name }, input]) => element("label", {}, name, input));
  const form = element("div", {}, element("h1", {}, `Try ${method} ${path}`), labels, editor && element("label", {}, "Body", editor));
  byId("request").replaceChildren(form);
  chosen = { method, path, inputs, editor };
}

function describe(operation) {
  const parameters = (place) =>
    (operation.parameters ?? [])
      .filter((each) => each.in === place)
      .map(({ name, schema, description, required }) => row(name, schema, description, required));
  const replies = Object.entries(operation.responses).flatMap(([name, { description, content }]) =>
    Object.entries(content ?? {}).map(([media, { schema }]) => ({ name, type: spell(schema), text: `${description} \`${media}\`` })),
  );
  const needsToken = operation.security?.every((way) => "token" in way);
  return [
    needsToken && element("p", {}, "It needs ", element("code", {}, "Authorization: Bearer TOKEN"), "."),
    members("Path", parameters("path")),
    members("Query", parameters("query")),
    members("Body", fields(bodyOf(operation))),
    members("Headers", parameters("header")),
    members("Replies", replies),
  ];
}

async function follow(reply, { hear, end, signal }) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  signal.onabort = () => reader.cancel().catch(() => {});
  try {
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      for (const line of lines) if (line.startsWith("data: ")) hear(line.slice(6));
    }
    end("The stream has ended.");
  } catch {
    end("The connection was lost.");
  }
}

setUpBench(async (signal) => {
  if (!chosen) throw new Error("Choose a route first.");
  const [query, headers] = [new URLSearchParams(), { "content-type": "application/json", ...authorization() }];
  let { path } = chosen;
  for (const [parameter, input] of chosen.inputs) {
    const value = input.value.trim();
    if (value && parameter.in === "path") path = path.replace(`{${parameter.name}}`, encodeURIComponent(value));
    if (value && parameter.in === "query") query.set(parameter.name, value);
    if (value && parameter.in === "header") headers[parameter.name] = value;
  }
  const body = chosen.editor && JSON.stringify(readJson(chosen.editor.value, "the body"));
  // Only until the reply starts: a stream outlasts the next request.
  const starting = new AbortController();
  signal.onabort = () => starting.abort();
  const reply = await fetch(`.${path}?${query}`, { method: chosen.method, headers, body, signal: starting.signal });
  if (!reply.headers.get("content-type")?.startsWith("text/event-stream")) return showReply(reply);
  signal.onabort = null;
  follow(reply, openStream(`GET ${path}`, JSON.stringify([reply.url, headers])));
  say("The stream is open below.");
});

const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    id: operation.operationId,
    group: operation.tags[0],
    title: `${method.toUpperCase()} ${path}`,
    text: operation.description ?? operation.summary,
    words: [...(operation.parameters ?? []), ...fields(bodyOf(operation))].map(({ name }) => name),
    draw() {
      choose(method.toUpperCase(), path, operation);
      return describe(operation);
    },
  })),
);
const shapes = Object.entries(components.schemas).map(([name, schema]) => ({
  id: name,
  group: "Schemas",
  title: name,
  text: schema.description,
  words: [...fields(schema).map((field) => `${field.name} ${field.text}`), schema.enum],
  draw: () => (schema.properties ? members("Fields", fields(schema)) : section("One of", element("code", {}, spell(schema)))),
}));
showCatalogue([...routes, ...shapes.sort((a, b) => a.id.localeCompare(b.id))], "createMatch");
