// How a sign-up list is read: its sheet, encoding, headings and columns, and the server's questions about them.

import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button, field, select } from "../ui/controls.js";
import { isolated } from "../ui/words.js";

/** @typedef {import("./sign-up-list-draft.js").Draft} Draft */
/** @typedef {import("./sign-up-list-draft.js").Preview} Preview */
/** @typedef {{topic: string, control: unknown, guess: import("./sign-up-list-draft.js").Reading}} Setting */

const MOST_PARTS = 4;
// The server words this question for someone who cannot see the names.
const WHICH_ENCODING = _("Are the names below spelled right? If not, choose the encoding in which they are.");

/**
 * @param {string} label
 * @param {string[][]} options Each pairs a value with its label.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function choice(label, options, chosen, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => choose(target.value);
  return field(label, select(label, options, chosen, { onchange, "aria-label": label }));
}

/** @type {(column: Preview["allColumns"][number]) => string} */
const titleOf = ({ number, heading }) => (heading ? isolated(heading) : _("Column {number}", { number }));

/** @type {(draft: Draft) => Setting | null} */
function sheetSetting(draft) {
  const { sheet, sheets } = draft.preview;
  if (!sheet || sheets.length < 2) return null;
  const options = sheets.map((name) => [name, name]);
  const control = choice(pgettext("of a workbook", "Sheet"), options, sheet, (name) => draft.reread({ sheet: name }));
  return { topic: "SHEET", control, guess: { sheet } };
}

/** @type {(draft: Draft) => Setting | null} */
function encodingSetting(draft) {
  const { encoding, encodings } = draft.preview;
  if (!encoding || !encodings.length) return null;
  const options = encodings.map(({ name, label, sample }) => [name, `${isolated(sample)} (${label}, ${name})`]);
  const control = choice(_("Encoding"), options, encoding, (name) => draft.reread({ encoding: name }));
  return { topic: "ENCODING", control, guess: { encoding } };
}

/** @type {(draft: Draft) => Setting} */
function headingSetting(draft) {
  const { headingLine, firstLine } = draft.preview;
  const options = [
    [String(firstLine), _("Line {line} holds the headings", { line: firstLine })],
    ["0", _("There are none: every row is a player")],
  ];
  const choose = (/** @type {string} */ line) => draft.reread({ headingLine: Number(line) });
  const control = choice(_("Headings"), options, String(headingLine), choose);
  return { topic: "HEADING_LINE", control, guess: { headingLine } };
}

/** @type {(draft: Draft) => Setting} */
function columnsSetting(draft) {
  const { columnNumbers, allColumns } = draft.preview;
  const columns = columnNumbers.map((number) => `#${number}`);
  const options = allColumns.map((column) => [
    `#${column.number}`,
    column.samples.length
      ? _("{column}: {samples}", { column: titleOf(column), samples: column.samples.map(isolated).join(", ") })
      : titleOf(column),
  ]);
  const parts = Math.min(columns.length + 1, allColumns.length, MOST_PARTS);
  const control = Array.from({ length: parts }, (_each, part) => {
    const choose = (/** @type {string} */ column) =>
      draft.reread({ columns: columns.toSpliced(part, 1, column).filter(Boolean) });
    if (part === 0) return choice(_("Name"), options, columns[0], choose);
    const unused = options.filter(([column]) => !columns.slice(0, part).includes(column));
    return choice(
      _("Part {number} of the name", { number: part + 1 }),
      [["", pgettext("a column", "None")], ...unused],
      columns[part] ?? "",
      choose,
    );
  });
  return { topic: "COLUMNS", control, guess: { columns } };
}

/** @param {Preview} preview */
function inShort({ columnNumbers, allColumns, encoding, sheet }) {
  const chosen = columnNumbers.flatMap((number) => allColumns.filter((column) => column.number === number));
  const facts = [
    _("Names from: {columns}", { columns: chosen.map(titleOf).join(" + ") }),
    sheet && _("Sheet: {sheet}", { sheet: isolated(sheet) }),
    encoding && _("Encoding: {encoding}", { encoding }),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * The first open question stands by itself. Every other setting is folded away.
 * @param {Draft} draft
 */
export function readingSettings(draft) {
  const settings = [sheetSetting(draft), encodingSetting(draft), headingSetting(draft), columnsSetting(draft)];
  const [question] = draft.preview.questions;
  const asked = settings.find((setting) => setting && setting.topic === question?.topic);
  const others = settings.map((setting) => setting !== asked && setting?.control);
  return [
    asked &&
      h(
        "section",
        { class: "sign-up-question", "aria-label": _("Question"), "data-key": asked.topic },
        h("p", { role: "alert" }, asked.topic === "ENCODING" ? WHICH_ENCODING : question.text),
        asked.control,
        button(_("That is right"), () => draft.confirm(asked.guess)),
      ),
    h(
      "details",
      { class: "sign-up-reading" },
      h("summary", {}, h("span", {}, inShort(draft.preview)), " ", h("b", {}, _("Change"))),
      h("div", { class: "sign-up-settings" }, others),
    ),
  ];
}
