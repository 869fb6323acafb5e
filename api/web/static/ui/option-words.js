// The options of the built-in games in plain words. An outside game's are made from their ids.

import { _ } from "../core/language.js";
import { words } from "./words.js";

/**
 * @typedef {object} Wording
 * @property {string} label
 * @property {string} [hint] It stands in for the server's description.
 * @property {string} [usual] What it means to leave the option out.
 * @property {boolean} [hidesDefault] A match's list of options leaves it out while it has its default.
 * @property {Record<string, [name: string, meaning?: string]>} [choices]
 */

/** @type {Record<string, Wording>} */
const YOKOHAMA = {
  variant: {
    label: _("Rules"),
    hint: _("Smaller differences: by the rulebook you may leave a five-power token, you sell exactly what a Customs space needs, and the Port and the Dock give their 3 points only with a card."),
    choices: {
      STANDARD: [
        _("Standard"),
        _("Follows a summary of the rules. A Church or Customs space takes an assistant from the tile. With two players, the dummies only block spaces."),
      ],
      RULEBOOK: [
        _("Rulebook"),
        _("Follows the published rules. You place first in every turn, even to recall, and enter the city only where you have an assistant. A Church or Customs space takes an assistant from your hand. With two players, the dummies compete for the majorities."),
      ],
    },
  },
  maxRounds: {
    label: _("Round limit"),
    hint: _("A game normally ends long before it. If not, it is scored as it stands."),
    hidesDefault: true,
  },
};

/** @type {Record<string, Wording>} */
const NEXT_STATION = {
  objectives: { label: _("Objectives") },
  powers: {
    label: _("Powers"),
    choices: {
      NONE: [_("No powers"), _("The basic game, and the best for a first one.")],
      PENCILS: [_("Pencil powers"), _("Each pencil has a power, which you may use once in its round.")],
      SPECIAL_STATIONS: [_("Special stations"), _("In each round, the cards of one symbol offer a power.")],
    },
  },
  samePencils: { label: _("Same colours for all") },
  sheet: {
    label: _("Map"),
    hint: _("The sheet that everyone draws on."),
    usual: _("The city’s own"),
    choices: { tokyo: [_("Tokyo")], london: [_("London")] },
  },
};

const GAMES = new Map([
  ["yokohama", YOKOHAMA],
  ["next-station-tokyo", NEXT_STATION],
  ["next-station-london", NEXT_STATION],
]);

/** @type {(gameId: string, option: string) => Wording} */
export const optionWording = (gameId, option) => GAMES.get(gameId)?.[option] ?? { label: words(option) };

/** @type {(gameId: string, option: string, choice: string) => string} */
export const choiceName = (gameId, option, choice) => optionWording(gameId, option).choices?.[choice]?.[0] ?? words(choice);
