// A dialog in which the organiser finds players who have accounts.

import { _ } from "../../core/language.js";
import { form, submitButton } from "../../ui/controls.js";
import { cancelButton } from "../../ui/dialog.js";
import { playerPicker } from "../../ui/player-picker.js";
import { liveDialog, paragraph } from "./parts.js";

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.effect What picking someone will do.
 * @param {string} question.label
 * @param {string} question.verb
 * @param {{id: string, name: string}[]} [question.first] They start out picked.
 * @param {(ids: string[]) => Promise<unknown>} question.submit
 */
export const pickPlayers = ({ title, effect, label, verb, first, submit }) =>
  liveDialog(title, ({ close, redraw }) => {
    const picker = playerPicker({ label, hint: _("Type a name or a handle."), redraw, first });
    async function send() {
      await submit(picker.picked());
      close();
    }
    return () => form(send, [paragraph(effect), picker.draw()], [submitButton(verb), cancelButton(close)]);
  });
