/**
 * The one spelling of a JSON value that kifu hashes. docs/records.md defines it.
 * @param {unknown} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (typeof value === "number") return numberText(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).sort(([one], [other]) => byCodePoint(one, other));
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${canonical(each)}`).join(",")}}`;
}

/**
 * JavaScript has the same digits as the server, but starts to use an exponent at other sizes.
 * @param {number} number
 */
function numberText(number) {
  const size = Math.abs(number);
  const needsExponent = size !== 0 && (size < 1e-5 || size >= 1e16);
  return needsExponent ? number.toExponential().replace("+", "") : String(number);
}

/**
 * JavaScript's own order is by UTF-16 unit, which puts an emoji before U+FF21.
 * @param {string} one
 * @param {string} other
 */
function byCodePoint(one, other) {
  let index = 0;
  while (index < one.length && one[index] === other[index]) index++;
  return (one.codePointAt(index) ?? -1) - (other.codePointAt(index) ?? -1);
}
