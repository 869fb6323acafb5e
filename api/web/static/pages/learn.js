// How to play a game, for one who has not sat down yet.

import { gameNamed } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { drawingOf, lessonOf } from "../games/index.js";
import { panel } from "../ui/controls.js";
import { optionsLink, seatRange, startButtons } from "./starting.js";

/** @param {import("../core/types.js").Page} page */
export async function learnPage(page) {
  const game = await gameNamed(page.id);
  const lesson = lessonOf(game.id);
  if (!lesson) throw new Error(_("This game has no lesson here."));
  const usual = Object.fromEntries(game.options.map((/** @type {any} */ option) => [option.name, option.default]));
  const title = _("How to play {game}", { game: game.name });
  page.draw(title, h("div", { class: "learn" },
    h("div", { class: "panel game" },
      h("div", { class: "cover", "aria-hidden": "true" }, drawingOf(game.id).cover(game.id)),
      h("div", { class: "heading" }, h("h1", {}, title), h("small", {}, seatRange(game))),
      h("div", { class: "lesson-body" }, lesson.howToPlay(game.id, usual))),
    panel(_("Ready to play?"), startButtons(game), h("p", {}, optionsLink(game)))));
}
