// The entry that the explorer opens on: a few samples that work in this order, with nothing to type.

import { element, section } from "./catalogue.js";

const STEPS = [
  ["Mutation", "createPlayer", "Make a player. Its token goes into the Token box, if that is empty."],
  ["Mutation", "createMatch", "Start a match against a bot. The reply lists your legal moves."],
  ["Subscription", "match", "Follow the match. It stays open while you run other things."],
  ["Mutation", "play", "Play the first legal move, and see the subscription report it. Press again for the next."],
  ["Query", "events", "Read what has happened."],
  ["Mutation", "createTournament", "Open a Swiss tournament."],
];

/** @param {(root: string, field: string) => void} use Puts a field's sample into the editor. */
export function firstSteps(use) {
  const step = (/** @type {string[]} */ [root, field, text]) =>
    element("li", {}, element("button", { onclick: () => use(root, field) }, `${root.toLowerCase()} ${field}`), text);
  const hint = "The editor suggests names as you type, or on Ctrl+Space. Ctrl+Enter runs the operation at the caret.";
  return {
    id: "first-steps",
    group: "Start here",
    title: "First steps",
    text: "Press a step, and then Run. Each sample is filled in from the replies before it.",
    words: "",
    draw: () => [
      element("ol", { className: "steps" }, STEPS.map(step)),
      section("Writing your own", element("p", {}, hint)),
    ],
  };
}
