// The page's texts in the visitor's language. The source is English, and the catalogues are in api/web/locales.
//
// The catalogue has loaded before any module that imports this one runs. A change of language reloads the page.
// A text must be one string in double quotes, written in the call, so that it can be found for the catalogue.

import { preferences } from "./preferences.js";

/**
 * @typedef {object} Catalogue
 * @property {string} language
 * @property {Record<string, string>} languages Each language's own name, by its tag.
 * @property {number[]} pluralForms The form for each count below 200.
 * @property {Record<string, string | string[]>} texts
 */

/** @typedef {Record<string, unknown>} Values */

/** @returns {Promise<Catalogue>} */
async function load() {
  const wanted = preferences().language || navigator.languages.join(",");
  try {
    const reply = await fetch(`static/texts.json?${new URLSearchParams({ wanted })}`);
    if (reply.ok) return await reply.json();
  } catch {
    // English is better than no page.
  }
  return { language: "en", languages: { en: "English" }, pluralForms: [], texts: {} };
}

const catalogue = await load();
const texts = new Map(Object.entries(catalogue.texts));

export const { language, languages } = catalogue;

/** For dates and numbers. It has the browser's region, if the browser speaks the language. */
export const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

document.documentElement.lang = language;

/**
 * A translated text with elements in it: `filled(_("Ask {name}."), { name: link })`. It gives a list of children.
 * @param {string} text
 * @param {Values} values
 */
export const filled = (text, values) =>
  text.split(/\{(\w+)\}/).map((part, index) => (index % 2 === 0 ? part : part in values ? values[part] : `{${part}}`));

/**
 * @param {unknown} translation
 * @param {string} english
 * @param {Values} values
 */
const worded = (translation, english, values) => filled(typeof translation === "string" && translation ? translation : english, values).join("");

/**
 * `_("Waiting for {name}", { name })`. A placeholder with no value stays, for `filled`.
 * @param {string} text
 * @param {Values} [values]
 */
export const _ = (text, values = {}) => worded(texts.get(text), text, values);

/**
 * For an English text with several meanings: `pgettext("a rank", "Place")`.
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export const pgettext = (context, text, values = {}) => worded(texts.get(`${context}|${text}`), text, values);

/**
 * The form that goes with the count, which fills `{count}`: `ngettext("{count} move", "{count} moves", 3)`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const whole = Math.floor(Math.abs(count));
  const forms = texts.get(one);
  const translation = Array.isArray(forms) && forms[catalogue.pluralForms[whole < 200 ? whole : 100 + (whole % 100)]];
  return worded(translation, Math.abs(count) === 1 ? one : many, { count: count.toLocaleString(locale), ...values });
}
