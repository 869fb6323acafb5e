// Describes elements, and patches a page to match. A string always becomes a text node, never markup.

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";

/** What each element was last made to match. */
const drawn = new WeakMap();

class Sketch {
  constructor(namespace, tag, attributes, children) {
    this.namespace = namespace;
    this.tag = tag;
    this.attributes = attributes;
    this.children = children;
  }
}

export const h = (tag, attributes = {}, ...children) => new Sketch(HTML, tag, attributes, children);

export const svg = (tag, attributes = {}, ...children) => new Sketch(SVG, tag, attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");

const isAbsent = (value) => value === false || value == null;

function set(element, name, value) {
  if (name.startsWith("on")) element[name] = value || null;
  else if (isAbsent(value)) element.removeAttribute(name);
  // The Content-Security-Policy refuses a style attribute, but allows the style object.
  else if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value === true ? "" : value);
}

function update(element, sketch) {
  const before = drawn.get(element)?.attributes ?? {};
  const { attributes } = sketch;
  for (const name in before) if (!(name in attributes)) set(element, name, null);
  for (const name in attributes) if (attributes[name] !== before[name]) set(element, name, attributes[name]);
  if (attributes.type === "range") element.value = attributes.value;
  const hadChildren = drawn.get(element)?.children.length;
  drawn.set(element, sketch);
  // An element that is always sketched empty keeps what was put in it, such as a form's refusal.
  if (hadChildren || sketch.children.length) patch(element, sketch.children);
  return element;
}

export const create = (sketch) => update(document.createElementNS(sketch.namespace, sketch.tag), sketch);

/** The node itself if it can be made to match, and otherwise a new one. */
function matching(node, wanted) {
  if (wanted instanceof Sketch) {
    const before = drawn.get(node);
    const fits = before?.tag === wanted.tag && before.attributes["data-key"] === wanted.attributes["data-key"];
    return fits ? update(node, wanted) : create(wanted);
  }
  // A child that is left out still holds its place, so that its siblings are patched and not rebuilt.
  const text = isAbsent(wanted) ? "" : String(wanted);
  if (!(node instanceof Text)) return new Text(text);
  if (node.data !== text) node.data = text;
  return node;
}

/** Focus, scrolling, typed text and a click under way all survive. An element whose `data-key` differs is replaced. */
export function patch(parent, children) {
  let node = parent.firstChild;
  for (const wanted of children.flat(Infinity)) {
    const next = matching(node, wanted);
    if (!node) parent.append(next);
    else if (next !== node) node.replaceWith(next);
    node = next.nextSibling;
  }
  while (node) {
    const spare = node;
    node = node.nextSibling;
    spare.remove();
  }
}
