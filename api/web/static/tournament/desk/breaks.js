// Pausing and resuming every table at once.

import { post } from "../../core/api.js";
import { reasonField } from "../../match/ruling-form.js";
import { button } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { notify } from "../../ui/notice.js";
import { counted } from "../../ui/words.js";
import { paragraph } from "./parts.js";

/** @import {LiveEvent} from "../event.js" */

/** @type {(event: LiveEvent, path: string, done: string) => (values: object) => Promise<void>} */
const sending = (event, path, done) => async (values) => {
  const { changed, refused } = await post(`tournaments/${event.id}/${path}`, values);
  const failed = refused ? ` It was refused at ${counted(refused, "table")}.` : "";
  notify(`${done} ${counted(changed, "table")}.${failed}`);
};

/** @type {(event: LiveEvent, count: number) => Promise<unknown>} */
function pauseAll(event, count) {
  const fields = [
    paragraph(`Moves and clocks stop at ${counted(count, "table")}, until a referee resumes them.`),
    reasonField(["A break", "The network is down", "An announcement"]),
  ];
  return ask("Pause all tables?", fields, "Pause", sending(event, "pause", "You paused"));
}

/** @type {(event: LiveEvent, count: number) => Promise<unknown>} */
function resumeAll(event, count) {
  const fields = [
    paragraph(`Play goes on at ${counted(count, "paused table")}, including any that a referee paused for a dispute.`),
    reasonField(["Play goes on"], "Play goes on"),
  ];
  return ask("Resume all tables?", fields, "Resume", sending(event, "resume", "You resumed"));
}

/**
 * @param {LiveEvent} event
 * @param {{playing: number, paused: number}} desk
 * @param {() => unknown} done
 */
export const breakButtons = (event, { playing, paused }, done) =>
  event.role.referees && [
    playing > paused && button("Pause all", () => pauseAll(event, playing - paused).then(done)),
    paused > 0 && button("Resume all", () => resumeAll(event, paused).then(done)),
  ];
