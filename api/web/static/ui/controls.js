// Buttons, fields, forms and tables.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { fieldProblem, problemText } from "../core/problems.js";
import { attempt, notify } from "./notice.js";

const working = new WeakSet();

/** A second click while the first is under way does nothing. Disabling the control would drop its focus. */
async function once(element, action) {
  if (working.has(element)) return;
  working.add(element);
  await action().finally(() => working.delete(element));
}

export function button(label, action, attributes = {}) {
  const onclick = (event) => once(event.currentTarget, () => attempt(action));
  return h("button", { type: "button", "data-key": typeof label === "string" && label, onclick, ...attributes }, label);
}

export const PRIMARY = { class: "primary" };

/** @type {(label: unknown, control: unknown, hint?: unknown) => any} */
export const field = (label, control, hint) =>
  h("div", { class: "field" }, h("label", {}, h("span", {}, label), control), hint && h("small", {}, hint));

export const input = (name, attributes = {}) => h("input", { name, autocomplete: "off", ...attributes });

export const checkbox = (name, label, hint, checked = false, attributes = {}) =>
  h("div", { class: "field tick" }, h("label", {}, input(name, { type: "checkbox", checked, ...attributes }), h("span", {}, label)),
    hint && h("small", {}, hint));

/**
 * `choices` pairs values with labels.
 * @type {(name: string, choices: any[], chosen?: unknown, attributes?: object) => any}
 */
export const select = (name, choices, chosen, attributes = {}) =>
  h("select", { name, ...attributes }, choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** The control that a refusal is about. One whose name is not the API's gives that in `data-field`. */
function refusedControl(element, { field: path }) {
  const name = path?.split(".").at(-1);
  const isIt = (control) => (control.dataset.field ?? control.name?.split(".").at(-1)) === name;
  return name && [...element.elements].find((control) => isIt(control) && control.labels?.length);
}

function showProblem(element, error) {
  const control = refusedControl(element, error);
  const label = control?.labels[0].querySelector("span")?.textContent;
  element.querySelector(".problem").textContent = label ? fieldProblem(error, label, Number(control.dataset.unit ?? 1)) : problemText(error);
  if (!label) return;
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
  control.focus({ preventScroll: true });
}

/** `submit` gets the values by name. A refusal shows in the form, and what was typed stays. */
export function form(submit, fields, buttons) {
  const onsubmit = (event) => {
    event.preventDefault();
    const element = event.currentTarget;
    element.querySelector(".problem").textContent = "";
    for (const control of element.elements) control.ariaInvalid = null;
    once(element, async () => submit(Object.fromEntries(new FormData(element)))).catch((error) => showProblem(element, error));
  };
  return h("form", { onsubmit }, fields, h("p", { class: "problem", role: "alert" }), h("div", { class: "row" }, buttons));
}

export const submitButton = (label) => h("button", PRIMARY, label);

export const panel = (title, ...content) => h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), content);

export const quiet = (...text) => h("p", { class: "quiet" }, text);

export const tag = (text, kind = "") => h("span", { class: `tag ${kind}` }, text);

/** Each row is a `tr`, as from `row`. */
export const table = (headings, rows) =>
  h("div", { class: "scrolls" }, h("table", {},
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))), h("tbody", {}, rows)));

export const row = (cells, attributes = {}) => h("tr", attributes, cells.map((cell) => h("td", {}, cell)));

export function copyable(label, text) {
  const copy = async ({ currentTarget }) => {
    currentTarget.previousSibling.select();
    // Plain HTTP has no clipboard API.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    notify(copied ? _("Copied.") : _("It is selected: copy it from there."));
  };
  return h("div", { class: "copyable" }, h("input", { readonly: true, value: text, "aria-label": label }),
    h("button", { type: "button", onclick: copy }, _("Copy")));
}

export const addressOf = (hash) => new URL(hash, location.href).href;
