// The GraphQL schema as catalogue entries, and a sample operation for each root field.

import { element, link, members, section } from "./catalogue.js";
import { isAlsoNeeded, knownValue } from "./known.js";

const ROOTS = ["Query", "Mutation", "Subscription"];
const SAMPLE_DEPTH = 3;
const BLANKS = { Int: 1, Float: 1, Boolean: false, JSON: {} };

export const INTROSPECTION = `
  { __schema { types {
      kind name description
      fields { name description type { ...Ref } args { ...Input } }
      inputFields { ...Input }
      enumValues { name description }
      possibleTypes { name }
  } } }
  fragment Input on __InputValue { name description type { ...Ref } }
  fragment Ref on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { name } } } } } }`;

const nameOf = (type) => type.name ?? nameOf(type.ofType);

function spell(type, named) {
  if (type.kind === "NON_NULL") return [spell(type.ofType, named), "!"];
  return type.kind === "LIST" ? ["[", spell(type.ofType, named), "]"] : named(type.name);
}

const row = ({ name, type, description }) => ({ name, type: type && spell(type, link), text: description });
const words = (list) => list.map(({ name, description }) => `${name} ${description}`).join(" ");

/** Every plain field down to a depth. A union gets only its type's name. */
function selection(types, type, depth, deepest) {
  const { kind, fields } = types.get(nameOf(type));
  if (kind === "UNION") return " { __typename }";
  if (!fields) return "";
  const indent = "  ".repeat(depth);
  const lines = fields
    .filter((field) => depth < deepest || !types.get(nameOf(field.type)).fields)
    .map((field) => `${indent}  ${field.name}${selection(types, field.type, depth + 1, deepest)}\n`);
  return ` {\n${lines.join("") || `${indent}  __typename\n`}${indent}}`;
}

function blank(types, type) {
  if (type.kind === "NON_NULL") return blank(types, type.ofType);
  if (type.kind === "LIST") return [];
  const { enumValues, inputFields } = types.get(type.name);
  return enumValues?.[0].name ?? (inputFields ? {} : (BLANKS[type.name] ?? ""));
}

export function sample(types, root, field) {
  const needed = field.args.filter(({ name, type }) => type.kind === "NON_NULL" || isAlsoNeeded(name, field.name));
  // A mutation's reply is one level further down, inside its payload.
  const deepest = root === "Mutation" ? SAMPLE_DEPTH + 1 : SAMPLE_DEPTH;
  const list = (each) => (needed.length ? `(${needed.map(each).join(", ")})` : "");
  const declared = list(({ name, type }) => `$${name}: ${[spell(type, String)].flat(Infinity).join("")}`);
  const passed = list(({ name }) => `${name}: $${name}`);
  return {
    query: `${root.toLowerCase()}${declared} {\n  ${field.name}${passed}${selection(types, field.type, 1, deepest)}\n}`,
    variables: Object.fromEntries(needed.map(({ name, type }) => [name, knownValue(name, field.name) ?? blank(types, type)])),
  };
}

export function typesOf(schema) {
  const own = schema.types.filter(({ name }) => !name.startsWith("__"));
  return new Map(own.sort((a, b) => a.name.localeCompare(b.name)).map((type) => [type.name, type]));
}

/** `use` puts a sample into the editor. */
export function entriesOf(types, use) {
  const operations = ROOTS.flatMap((root) =>
    types.get(root).fields.map((field) => ({
      id: `${root}.${field.name}`,
      group: root,
      title: field.name,
      text: field.description,
      words: words(field.args),
      draw: () => [
        element("button", { onclick: () => use(sample(types, root, field)) }, "Put a sample in the editor"),
        members("Arguments", field.args.map(row)),
        section("Returns", element("code", {}, spell(field.type, link))),
      ],
    })),
  );
  const shapes = [...types.values()].map((type) => {
    const parts = type.fields ?? type.inputFields ?? type.enumValues ?? [];
    return {
      id: type.name,
      group: "Types",
      title: type.name,
      text: type.description,
      words: ROOTS.includes(type.name) ? "" : words(parts),
      draw: () => [
        members(type.enumValues ? "Values" : "Fields", parts.map(row)),
        members("One of", (type.possibleTypes ?? []).map(({ name }) => ({ type: link(name), text: types.get(name).description }))),
      ],
    };
  });
  return [...operations, ...shapes];
}
