// The list of suggestions that opens under the caret of the explorer's editor.

import { element } from "./catalogue.js";
import { suggestions } from "./suggestions.js";

/**
 * Typing a name or Ctrl+Space opens it. The arrows choose, Enter, Tab or a tap accepts, and Escape closes it.
 * @param {HTMLTextAreaElement} editor
 * @param {HTMLElement} list
 * @param {import("./suggestions.js").Types} types
 */
export function offerCompletion(editor, list, types) {
  /** @type {ReturnType<typeof suggestions>} */
  let offer = { start: 0, found: [] };
  let chosen = 0;

  function draw() {
    const options = offer.found.map(({ name, description }, index) => {
      const properties = { id: `suggestion-${index}`, role: "option", ariaSelected: String(index === chosen) };
      const option = element("li", properties, element("b", {}, name), element("small", {}, description));
      option.addEventListener("click", () => accept(index));
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = !options.length;
    editor.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
    const lines = editor.value.slice(0, editor.selectionStart).split("\n").length;
    const below = (lines + 0.5) * Number.parseFloat(getComputedStyle(editor).lineHeight) - editor.scrollTop;
    list.style.top = `${editor.offsetTop + Math.min(below, editor.offsetHeight)}px`;
    options[chosen]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    offer = { start: 0, found: [] };
    draw();
  }

  /** @param {boolean} asked Whether the writer asked for it, and so wants it even with nothing typed. */
  function open(asked) {
    offer = suggestions(types, editor.value, editor.selectionStart);
    chosen = 0;
    const typed = editor.value.slice(offer.start, editor.selectionStart);
    // After a whole name, Enter has to start a new line.
    if (!asked && (!typed || offer.found.some(({ name }) => name === typed))) close();
    else draw();
  }

  /** @param {number} index */
  function accept(index) {
    editor.setRangeText(offer.found[index].name, offer.start, editor.selectionStart, "end");
    editor.dispatchEvent(new Event("input"));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was for the list.
   */
  function take({ key, ctrlKey, metaKey }) {
    const count = offer.found.length;
    if (key === " " && ctrlKey) open(true);
    else if (!count || ctrlKey || metaKey) return false;
    else if (key === "Enter" || key === "Tab") accept(chosen);
    else if (key === "Escape") close();
    else if (key === "ArrowDown" || key === "ArrowUp") {
      chosen = (chosen + (key === "ArrowDown" ? 1 : count - 1)) % count;
      draw();
    } else return false;
    return true;
  }

  editor.addEventListener("keydown", (event) => {
    if (take(event)) event.preventDefault();
    else if (event.key !== "Control" && event.key !== "Shift") close();
  });
  editor.addEventListener("input", () => open(false));
  editor.addEventListener("click", close);
  editor.addEventListener("blur", close);
  // The editor keeps the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
}
