// Reads a GraphQL document as far as an editor needs to. The text may be unfinished or wrong.

const TOKEN = /"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|#.*|\.\.\.|[$@]?\w+|[^\s,]/g;
const KINDS = ["query", "mutation", "subscription"];

/** @typedef {{ text: string, start: number }} Token */
/** @typedef {{ kind: string, name: string | null, start: number }} Operation */

/**
 * Names, strings, comments and punctuation, in order.
 * @param {string} document
 * @returns {Token[]}
 */
export function tokensOf(document) {
  return [...document.matchAll(TOKEN)].map((found) => ({ text: found[0], start: found.index }));
}

/** @param {string | undefined} text */
export const isName = (text) => /^[A-Za-z_]\w*$/.test(text ?? "");

/**
 * The document's operations, without its fragments.
 * @param {string} document
 * @returns {Operation[]}
 */
export function operationsOf(document) {
  const tokens = tokensOf(document).filter(({ text }) => !text.startsWith("#"));
  const operations = [];
  let depth = 0;
  let betweenDefinitions = true;
  for (const [index, { text, start }] of tokens.entries()) {
    if (betweenDefinitions && text === "{") operations.push({ kind: "query", name: null, start });
    if (betweenDefinitions && KINDS.includes(text)) {
      const next = tokens[index + 1]?.text;
      operations.push({ kind: text, name: isName(next) ? next : null, start });
    }
    if (text === "{" || text === "(") depth++;
    if (text === "}" || text === ")") depth--;
    betweenDefinitions = depth === 0 && text === "}";
  }
  return operations;
}

/**
 * Such as `mutation play`: an operation's kind, with its name or else its first field.
 * @param {string} document
 * @param {Operation} operation
 */
export function titleOf(document, { kind, name, start }) {
  const body = tokensOf(document.slice(document.indexOf("{", start)));
  return `${kind} ${name ?? body.find(({ text }) => isName(text))?.text ?? ""}`;
}
