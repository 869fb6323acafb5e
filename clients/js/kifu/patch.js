// JSON Patch, as in RFC 6902, without the operation `test`.

/** @typedef {{op: string, path: string, from?: string, value?: unknown}} PatchOperation */
/** @typedef {Record<string, unknown>} Container An object or an array. */

/**
 * The document after the patch. It changes neither, and throws a RangeError if the patch does not fit.
 * @template T
 * @param {T} document
 * @param {readonly PatchOperation[]} patch
 * @returns {T}
 */
export function applyPatch(document, patch) {
  // With a holder above it, the whole document is a member like any other.
  const holder = { "": structuredClone(document) };
  for (const { op, path, from, value } of patch) {
    if (op === "remove") remove(holder, path);
    else if (op === "add") add(holder, path, structuredClone(value));
    else if (op === "replace") replace(holder, path, structuredClone(value));
    else if (op === "move" && from !== undefined) add(holder, path, remove(holder, from));
    else if (op === "copy" && from !== undefined) add(holder, path, structuredClone(member(...locate(holder, from))));
    else throw new RangeError(`The patch has an unknown or incomplete operation: ${op}`);
  }
  return holder[""];
}

/**
 * The container that a pointer leads into, and the last name on the way.
 * @param {Container} holder
 * @param {string} pointer
 * @returns {[Container, string]}
 */
function locate(holder, pointer) {
  const names = pointer.split("/").map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
  const parent = names
    .slice(0, -1)
    .reduce((container, name) => /** @type {Container} */ (member(container, name)), holder);
  if (names[0] !== "" || typeof parent !== "object" || parent === null) throw misfit(pointer);
  return [parent, names[names.length - 1]];
}

/**
 * Only what JSON put there counts, so that no pointer leads to a prototype or to an array's length.
 * @param {Container} container
 * @param {string} name
 */
function member(container, name) {
  const isContainer = typeof container === "object" && container !== null;
  if (!isContainer || !Object.prototype.propertyIsEnumerable.call(container, name)) throw misfit(name);
  return container[name];
}

/**
 * @param {Container} holder
 * @param {string} pointer
 * @param {unknown} value
 */
function add(holder, pointer, value) {
  const [parent, name] = locate(holder, pointer);
  if (Array.isArray(parent)) {
    const index = name === "-" ? parent.length : Number(name);
    if (!/^(-|0|[1-9]\d*)$/.test(name) || index > parent.length) throw misfit(pointer);
    parent.splice(index, 0, value);
  } else {
    // An assignment to `__proto__` would not make a member.
    Object.defineProperty(parent, name, { value, enumerable: true, writable: true, configurable: true });
  }
}

/**
 * @param {Container} holder
 * @param {string} pointer
 * @param {unknown} value
 */
function replace(holder, pointer, value) {
  const [parent, name] = locate(holder, pointer);
  member(parent, name);
  parent[name] = value;
}

/**
 * @param {Container} holder
 * @param {string} pointer
 * @returns {unknown} What was there.
 */
function remove(holder, pointer) {
  const [parent, name] = locate(holder, pointer);
  const removed = member(parent, name);
  if (Array.isArray(parent)) parent.splice(Number(name), 1);
  else delete parent[name];
  return removed;
}

/** @param {string} place */
const misfit = (place) => new RangeError(`The patch does not fit the document at ${place}`);
