// Questions that need an answer before anything else.

import { create, h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { button, form, submitButton } from "./controls.js";

/** `content` gets a function that closes the dialog with an answer. Escape answers undefined. */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const close = (answer) => {
      element.close();
      element.remove();
      resolve(answer);
    };
    const element = create(h("dialog", { "aria-label": title, onclose: () => close() }, h("h2", {}, title), content(close)));
    document.body.append(element);
    element.showModal();
  });
}

export const cancelButton = (close) => button(_("Cancel"), () => close());

/** Stays open until `submit` succeeds, and answers with what that returns. */
export const ask = (title, fields, verb, submit) =>
  dialog(title, (close) => form(async (values) => close(await submit(values)), fields, [submitButton(verb), cancelButton(close)]));

export const choose = (title, items, labelOf) =>
  dialog(title, (close) =>
    h("div", { class: "choices" }, items.map((item) => button(labelOf(item), () => close(item), { class: "choice" })), cancelButton(close)));
