// Builds elements, and patches a page in place. A string always becomes a text node, never markup.

const handlers = new WeakMap();

function build(element, attributes, children) {
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element[name] = own[name] = value;
    else setAttribute(element, name, value === true ? "" : value);
  }
  handlers.set(element, own);
  element.append(...nodes(children));
  return element;
}

function setAttribute(element, name, value) {
  // The Content-Security-Policy refuses a style attribute, but allows the style object.
  if (name === "style") element.style.cssText = value;
  else element.setAttribute(name, value);
}

// A child that is left out still holds its place, so that its siblings are patched and not rebuilt.
const nodes = (children) =>
  children.flat(Infinity).map((child) => (child instanceof Node ? child : new Text(child === false ? "" : child ?? "")));

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");

/** Focus, scrolling, typed text and a click under way all survive. An element whose `data-key` differs is replaced. */
export function patch(parent, children) {
  const old = [...parent.childNodes];
  const wanted = nodes([children]);
  wanted.forEach((node, index) => (old[index] ? update(old[index], node) : parent.append(node)));
  for (const node of old.slice(wanted.length)) node.remove();
}

function update(old, wanted) {
  if (old === wanted) return;
  if (old.nodeName !== wanted.nodeName || old.dataset?.key !== wanted.dataset?.key) return old.replaceWith(wanted);
  if (old instanceof Text) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return;
  }
  // Whether a <details> is open is the reader's choice.
  for (const name of old.getAttributeNames()) if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  for (const name of Object.keys(handlers.get(old))) old[name] = null;
  handlers.set(old, handlers.get(wanted));
  Object.assign(old, handlers.get(wanted));
  if (old.type === "range") old.value = wanted.getAttribute("value");
  patch(old, [...wanted.childNodes]);
}
