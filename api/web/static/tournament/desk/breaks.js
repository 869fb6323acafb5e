// Pausing and resuming every table at once.

import { post } from "../../core/api.js";
import { _, ngettext } from "../../core/language.js";
import { reasonField } from "../../match/ruling-form.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { notify } from "../../ui/notice.js";
import { paragraph } from "./parts.js";

/** @import {LiveEvent} from "../event.js" */

/** @type {(event: LiveEvent, path: string, done: (count: number) => string) => (values: object) => Promise<void>} */
const sending = (event, path, done) => async (values) => {
  const { changed, refused } = await post(`tournaments/${event.id}/${path}`, values);
  const failed = refused && ngettext("It was refused at {count} table.", "It was refused at {count} tables.", refused);
  notify([done(changed), failed].filter(Boolean).join(" "));
};

/** @type {(event: LiveEvent, count: number) => Promise<unknown>} */
function pauseAll(event, count) {
  const fields = [
    paragraph(
      ngettext(
        "Moves and clocks stop at {count} table, until a referee resumes them.",
        "Moves and clocks stop at {count} tables, until a referee resumes them.",
        count,
      ),
    ),
    reasonField([_("A break"), _("The network is down"), _("An announcement")]),
  ];
  /** @param {number} changed */
  const done = (changed) => ngettext("You paused {count} table.", "You paused {count} tables.", changed);
  return ask(_("Pause all tables?"), fields, _("Pause"), sending(event, "pause", done));
}

/** @type {(event: LiveEvent, count: number) => Promise<unknown>} */
function resumeAll(event, count) {
  const fields = [
    paragraph(
      ngettext(
        "Play goes on at {count} paused table, including any that a referee paused for a dispute.",
        "Play goes on at {count} paused tables, including any that a referee paused for a dispute.",
        count,
      ),
    ),
    reasonField([_("Play goes on")], _("Play goes on")),
  ];
  /** @param {number} changed */
  const done = (changed) => ngettext("You resumed {count} table.", "You resumed {count} tables.", changed);
  return ask(_("Resume all tables?"), fields, _("Resume"), sending(event, "resume", done));
}

/**
 * @param {LiveEvent} event
 * @param {{playing: number, paused: number}} desk
 * @param {() => unknown} done
 */
export const breakButtons = (event, { playing, paused }, done) =>
  event.role.referees && [
    playing > paused && button(_("Pause all"), () => pauseAll(event, playing - paused).then(done)),
    paused > 0 && button(_("Resume all"), () => resumeAll(event, paused).then(done)),
  ];
