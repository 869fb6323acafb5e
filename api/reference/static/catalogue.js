// The searchable index, and the entry that the address names. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const link = (id, text = id) => element("a", { href: `#${id}` }, text);

/** Descriptions mark code with backticks. */
const prose = (text) => (text ?? "").split("`").map((part, n) => (n % 2 ? element("code", {}, part) : part));

export const section = (title, ...content) => [element("h2", {}, title), content];

/** A titled list of `{ name, type, text }`, or nothing if it is empty. */
export function members(title, rows) {
  const items = rows.map(({ name, type, text }) => [
    element("dt", {}, element("b", {}, name), name && type && ": ", type),
    element("dd", {}, prose(text)),
  ]);
  return rows.length ? section(title, element("dl", {}, items)) : [];
}

/** An entry is `{ id, group, title, text, words, draw }`. A search also looks in `words`. */
export function showCatalogue(entries, first) {
  const current = () => entries.find(({ id }) => `#${id}` === location.hash) ?? entries.find(({ id }) => id === first);

  function list() {
    const wanted = byId("search").value.toLowerCase().split(/\s+/);
    const holds = (text) => wanted.every((word) => text.toLowerCase().includes(word));
    const found = entries.filter(({ id, title, text, words }) => holds(`${id} ${title} ${text} ${words}`));
    const groups = [...new Set(found.map(({ group }) => group))].map((name) =>
      section(name, found.filter(({ group }) => group === name).map(({ id, title }) => link(id, title))),
    );
    byId("index").replaceChildren(element("div", {}, found.length ? groups : element("p", {}, "Nothing matches.")));
    mark();
  }

  function mark() {
    const hash = `#${current().id}`;
    for (const each of byId("index").querySelectorAll("a")) each.ariaCurrent = each.hash === hash ? "page" : null;
  }

  function open() {
    const { title, text, draw } = current();
    byId("entry").replaceChildren(element("div", {}, element("h1", {}, title), element("p", {}, prose(text)), draw()));
    byId("entry").scrollTop = 0;
    mark();
  }

  byId("search").oninput = list;
  addEventListener("hashchange", open);
  list();
  open();
}
