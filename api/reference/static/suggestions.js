// What may be typed at a place in a GraphQL document.

import { isName, tokensOf } from "./documents.js";

/** @typedef {{ kind: string, name: string | null, ofType?: TypeRef }} TypeRef */
/** @typedef {{ name: string, description?: string, type?: TypeRef, args?: Member[] }} Member */
/**
 * A type as introspection gives it.
 * @typedef {object} Type
 * @property {string} kind
 * @property {string} name
 * @property {Member[] | null} fields
 * @property {Member[] | null} inputFields
 * @property {Member[] | null} enumValues
 * @property {Member[] | null} possibleTypes
 */
/** @typedef {Map<string, Type>} Types */
/**
 * The inside of a pair of brackets, or the document itself.
 * @typedef {object} Scope
 * @property {"document" | "variables" | "selection" | "inputs" | "list"} kind
 * @property {Member[]} members The names that belong in it.
 * @property {Type} [type] What a selection is on, or what a list holds.
 * @property {Member} [last] The member that was named last.
 * @property {Type} [next] What the next selection is on.
 */

const ROOTS = new Map([
  ["query", "Query"],
  ["mutation", "Mutation"],
  ["subscription", "Subscription"],
]);
const INPUT_KINDS = ["SCALAR", "ENUM", "INPUT_OBJECT"];
const SELECTABLE_KINDS = ["OBJECT", "INTERFACE", "UNION"];

/** @param {string[]} names */
const plain = (names) => [...new Set(names)].map((name) => ({ name }));

/**
 * @param {Types} types
 * @param {TypeRef | undefined} reference
 * @returns {Type | undefined}
 */
function named(types, reference) {
  return reference && (reference.name ? types.get(reference.name) : named(types, reference.ofType));
}

/**
 * The scope that a bracket opens inside another.
 * @param {Types} types
 * @param {Scope} outer
 * @param {string} bracket
 * @returns {Scope}
 */
function opened(types, outer, bracket) {
  const value = outer.kind === "list" ? outer.type : named(types, outer.last?.type);
  if (bracket === "[") return { kind: outer.kind === "variables" ? "variables" : "list", members: [], type: value };
  if (bracket === "(" && outer.kind === "document") return { kind: "variables", members: [] };
  if (bracket === "(") return { kind: "inputs", members: outer.last?.args ?? [] };
  if (outer.kind !== "document" && outer.kind !== "selection") {
    return { kind: "inputs", members: value?.inputFields ?? [] };
  }
  const type = outer.next;
  return { kind: "selection", type, members: [...(type?.fields ?? []), { name: "__typename" }] };
}

/**
 * @param {Types} types
 * @param {Scope} scope
 * @param {string} name
 * @param {string} before The token before the name.
 */
function noteName(types, scope, name, before) {
  if (before === "on") scope.next = types.get(name);
  else if (scope.kind === "document") scope.next = types.get(ROOTS.get(name) ?? "") ?? scope.next;
  else if (scope.kind === "selection" || before !== ":") {
    scope.last = scope.members.find((member) => member.name === name);
    scope.next = named(types, scope.last?.type);
  }
}

/**
 * The innermost scope that is still open after these tokens.
 * @param {Types} types
 * @param {string[]} tokens
 */
function scopeAfter(types, tokens) {
  /** @type {Scope} */
  let scope = { kind: "document", members: plain([...ROOTS.keys(), "fragment"]), next: types.get("Query") };
  const outer = [];
  for (const [index, token] of tokens.entries()) {
    if (["{", "(", "["].includes(token)) {
      outer.push(scope);
      scope = opened(types, scope, token);
    } else if (["}", ")", "]"].includes(token)) {
      scope = outer.pop() ?? scope;
      if (token === "}" && scope.kind === "document") scope.next = types.get("Query");
    } else if (token === "...") {
      scope.next = scope.type;
    } else if (token.startsWith("@")) {
      scope.last = { name: token, args: [{ name: "if" }] };
    } else if (isName(token)) {
      noteName(types, scope, token, tokens[index - 1]);
    }
  }
  return scope;
}

/** @param {Type | undefined} type */
const valuesOf = (type) => (type?.name === "Boolean" ? plain(["true", "false"]) : (type?.enumValues ?? []));

/**
 * @param {Types} types
 * @param {string[]} before The tokens before the word that is being typed.
 * @param {string[]} all Every token of the document but that word.
 * @returns {Member[]}
 */
function candidates(types, before, all) {
  const scope = scopeAfter(types, before);
  const last = before.at(-1);
  /** @param {string[]} kinds */
  const typesOf = (kinds) => [...types.values()].filter(({ kind }) => kinds.includes(kind));
  const variables = plain(all.filter((token) => token.startsWith("$")));
  if (last === "on" && scope.kind === "selection") return scope.type?.possibleTypes ?? (scope.type ? [scope.type] : []);
  if (last === "on") return typesOf(SELECTABLE_KINDS);
  if (last === "...") return plain(["on", ...all.filter((_, index) => all[index - 1] === "fragment")]);
  if (scope.kind === "variables") return last === ":" || last === "[" ? typesOf(INPUT_KINDS) : [];
  if (scope.kind === "list") return [...valuesOf(scope.type), ...variables];
  if (scope.kind === "inputs" && last === ":") return [...valuesOf(named(types, scope.last?.type)), ...variables];
  if (scope.kind === "document" && last !== undefined && last !== "}") return [];
  return scope.members;
}

/**
 * The names that could finish the word before the caret, best first, and where that word starts.
 * @param {Types} types
 * @param {string} document
 * @param {number} caret
 * @returns {{ start: number, found: Member[] }}
 */
export function suggestions(types, document, caret) {
  const word = /\$?\w*$/.exec(document.slice(Math.max(0, caret - 200), caret))?.[0] ?? "";
  const start = caret - word.length;
  const tokens = tokensOf(document);
  const inText = tokens.some(({ text, start }) => /^["#]/.test(text) && start < caret && caret <= start + text.length);
  if (inText) return { start, found: [] };

  const others = tokens.filter((token) => !token.text.startsWith("#") && !(word && token.start === start));
  const before = others.filter((token) => token.start < start).map(({ text }) => text);
  const all = others.map(({ text }) => text);
  /** @param {Member} member */
  const place = (member) => member.name.toLowerCase().indexOf(word.toLowerCase());
  const fitting = candidates(types, before, all).filter((member) => place(member) >= 0);
  return { start, found: fitting.sort((a, b) => Math.sign(place(a)) - Math.sign(place(b))) };
}
