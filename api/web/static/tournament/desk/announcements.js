// Telling everyone something, and taking it down again.

import { h } from "../../core/dom.js";
import { _ } from "../../core/language.js";
import { button, field, form, input, submitButton } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { paragraph } from "./parts.js";

/** @import {LiveEvent} from "../event.js" */
/** @typedef {{number: number, text: string}} Announcement */

/** @type {(event: LiveEvent, announcement: Announcement) => Promise<unknown>} */
function remove(event, { number, text }) {
  const fields = [
    h("blockquote", { dir: "auto" }, text),
    paragraph(_("It leaves the tournament’s page and the projector.")),
  ];
  return ask(_("Remove this announcement?"), fields, _("Remove"), () =>
    event.command("announcements/remove", { number }),
  );
}

/** @param {LiveEvent} event */
export function announcements(event) {
  /** @param {{text: string}} values */
  async function announce({ text }) {
    await event.command("announcements", { text });
    /** @type {HTMLFormElement | null} */
    const typed = document.querySelector(".desk-part form");
    typed?.reset();
  }
  /** @param {Announcement} each */
  const item = (each) =>
    h(
      "li",
      { "data-key": each.number },
      h("p", { dir: "auto" }, each.text),
      button(_("Remove"), () => remove(event, each)),
    );
  const box = input("text", { required: true, dir: "auto" });
  return [
    form(
      announce,
      field(_("Announcement"), box, _("It shows on this page and on the projector.")),
      submitButton(_("Tell everyone")),
    ),
    h(
      "ul",
      { class: "desk-setup", "aria-label": _("Your announcements") },
      event.tournament.announcements.toReversed().map(item),
    ),
  ];
}
