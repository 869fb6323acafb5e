// Hosting a tournament, and changing its settings before the start.

import { games, get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { form, submitButton } from "../ui/controls.js";
import { asPlayer } from "../ui/sign-in.js";
import { planFrom, USUAL_VALUES, valuesOf } from "./desk/plan.js";
import { settingFields } from "./desk/settings.js";

/** @import {Values} from "./desk/plan.js" */

/**
 * The tournament, if the visitor may change it.
 * @param {string} id
 */
async function editable(id) {
  const [tournament, role] = await Promise.all([get(`tournaments/${id}`), get(`tournaments/${id}/you`)]);
  if (role.actions.includes("EDIT")) return tournament;
  throw new Error(_("Only its organiser can change a tournament’s settings, and only before the start."));
}

/**
 * Puts values into the fields that the form has now.
 * @param {HTMLFormElement} element
 * @param {Values} values
 */
function fill(element, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = /** @type {HTMLInputElement | null} */ (element.elements.namedItem(name));
    if (control?.type === "checkbox") control.checked = Boolean(value);
    else if (control) control.value = value;
  }
}

/** @param {import("../core/types.js").Page} page */
export async function newTournamentPage(page) {
  page.isForm = !page.id;
  const [catalogue, edited] = await Promise.all([games(), page.id ? editable(page.id) : null]);
  const offered = [...catalogue.values()].filter((game) => game.maxSeats > 1);
  /** @type {Values} */
  let values = edited ? valuesOf(edited) : { ...USUAL_VALUES, game: offered[0].id };
  const title = edited ? _("Edit the settings") : _("Host a tournament");
  const element = () => /** @type {HTMLFormElement} */ (page.root.querySelector("form"));
  const typed = () => /** @type {Values} */ (Object.fromEntries(new FormData(element())));

  const save = asPlayer(async (/** @type {Values} */ sent) => {
    const plan = planFrom(sent, catalogue.get(sent.game), edited);
    const { id } = await post(edited ? `tournaments/${page.id}/settings` : "tournaments", plan);
    location.hash = `#/tournament/${id}`;
  });

  /** Some fields come and go with others. One that comes back has the value that it had. */
  function onchange() {
    const unticked = [...element().querySelectorAll("[type=checkbox]")].map((box) => [box.getAttribute("name"), ""]);
    values = { ...values, ...Object.fromEntries(unticked), ...typed() };
    draw();
  }

  /** @param {Event} refused */
  const reveal = ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", "");

  function draw() {
    const buttons = edited
      ? [
          submitButton(_("Save the settings")),
          h("a", { class: "button", href: `#/tournament/${page.id}` }, _("Cancel")),
        ]
      : submitButton(_("Create the tournament"));
    const fields = settingFields(values, offered);
    page.draw(
      title,
      h("div", { class: "panel narrow tournament-form", onchange }, h("h1", {}, title), form(save, fields, buttons)),
    );
  }

  draw();
  // The fields of the clock and of the game's options are shared with a match's form, and start with its values.
  fill(element(), values);
  // A browser cannot point out a bad value inside a closed section.
  element().addEventListener("invalid", reveal, true);
}
