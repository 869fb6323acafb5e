// How to play Yokohama. The player aid has the details and the prices.

import { h } from "../../core/dom.js";
import { _, pgettext } from "../../core/language.js";
import { FIGURES } from "./figures.js";
import { icon } from "./icons.js";
import { activating, miniTile, paying, placing, trading, walking } from "./pictures.js";
import { BONUS_TIMES, RULES, TITLES, VARIANTS } from "./rules.js";

export { hint } from "./hints.js";

/** @type {(gameId: string) => string} */
export const blurb = () => _("Run a trading company in a harbour town. Send your assistants ahead, walk your President after them, and turn goods into points.");

/** @type {(title: string, ...parts: unknown[]) => unknown} */
const section = (title, ...parts) => h("section", {}, h("h3", {}, title), parts.map((part) => (typeof part === "string" ? h("p", {}, part) : part)));

/** @param {[picture: unknown, text: string][]} items */
const illustrated = (items) => h("ul", { class: "lesson-list" }, items.map(([picture, text]) => h("li", {}, picture, h("span", {}, text))));

const aim = () =>
  section(_("Trade for points"),
    trading(_("Gather the goods, fulfil the order, score its points.")),
    _("You score by fulfilling orders, building and claiming achievements, and at the Church and Customs. The most points win."));

const turn = () =>
  section(TITLES.turn,
    h("ol", { class: "lesson-steps" },
      h("li", {}, h("p", {}, RULES.place), placing(_("Spread out for a path, or pair up for power."), pgettext("between two pictures", "or"))),
      h("li", {}, h("p", {}, RULES.move), walking(_("The path ends where your assistants do."))),
      h("li", {}, h("p", {}, RULES.activate),
        activating(_("A President, two assistants and a shop make power {power}. Here that gives {tea} tea.", FIGURES.harvest)))),
    RULES.build);

const places = () =>
  section(_("Where to go"),
    illustrated([
      [miniTile("TEA_PLANTATION"), _("Mines, mills, plantations and fishing grounds give goods. The Bank gives yen, and Chinatown buys and sells.")],
      [miniTile("PORT"), _("The Port and the Dock have new orders.")],
      [miniTile("EMPLOYMENT_AGENCY"), _("The Employment Agency brings more assistants and buildings to your hand.")],
      [miniTile("LABORATORY"), _("The Laboratory and the Research Center sell technologies, which bend these rules for you.")],
      [miniTile("CHURCH"), _("The Church gives points for power and donations.")],
      [miniTile("CUSTOMS"), _("Customs gives points for imports, which some orders bring you.")],
    ]),
    h("small", {}, _("With fewer players, the city has fewer of these tiles.")));

const bonusActions = () =>
  section(TITLES.bonus, BONUS_TIMES, illustrated([[icon("ORDER"), RULES.fulfil], [icon("POINTS"), RULES.claim], [icon("AGENT"), RULES.agent]]));

/** @param {string} variant */
const end = (variant) =>
  section(TITLES.end,
    _("The end comes when a player has built all their shops or all their trading houses, the orders run out, or enough assistants stand on the Church or Customs board."),
    RULES.lastRounds,
    _("Then you score for leading at the Church, at Customs and in technology, for sets of different flags, and a little for what you have left."),
    variant === "RULEBOOK" && _("With 2 players, dummies compete for those three leads."));

/** @type {(gameId: string, options: any) => unknown} */
export function howToPlay(_gameId, options) {
  const variant = options?.variant ?? "STANDARD";
  const { name, enter, recall } = VARIANTS[variant];
  return h("div", { class: "lesson" },
    aim(),
    turn(),
    section(_("Entering and recalling"), h("small", {}, name), enter, recall),
    section(_("Rivals in the way"), paying(_("The yen goes to the President’s owner.")), RULES.rivals, RULES.canal),
    places(),
    bonusActions(),
    end(variant));
}
