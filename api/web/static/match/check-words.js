// The library's findings as sentences: what they show, what they do not, and what failed.

import { _, ngettext } from "../core/language.js";

/** @typedef {import("../kifu/types.js").Finding} Finding */
/** @typedef {import("../kifu/types.js").Findings} Findings */

/** @type {(findings: Findings, key: Finding["key"]) => Finding | undefined} */
const find = ({ checks }, key) => checks.find((check) => check.key === key);

/** @type {(findings: Findings, key: Finding["key"]) => boolean} */
const passed = (findings, key) => find(findings, key)?.verdict === "passed";

/** @param {Findings} findings */
const tookPart = (findings) => passed(findings, "own-entropy") && passed(findings, "reveal-receipt");

/**
 * What a check that passed shows.
 * @param {Findings} findings
 * @param {number[]} witnessed The version of each receipt from before the end.
 */
export function shown(findings, witnessed) {
  const sentences = [
    _("The host signed a record of this game, and it has not been changed since. It has the outcome that you see here."),
    ngettext("Its {count} step forms one unbroken chain.", "Its {count} steps form one unbroken chain.", find(findings, "chain")?.facts.events ?? 0),
    _("The host's secret for the shuffle, its seed, is the one that the first step promised."),
    witnessed.length > 0 &&
      ngettext(
        "It agrees with the {count} receipt that the host gave this browser before the end. So nothing up to step {step} was rewritten afterwards.",
        "It agrees with the {count} receipts that the host gave this browser before the end. So nothing up to step {step} was rewritten afterwards.",
        witnessed.length,
        { step: Math.max(...witnessed) },
      ),
    passed(findings, "reveals") && _("Each player's part of the shuffle is the one that they promised on sitting down."),
    passed(findings, "reveals") && tookPart(findings) &&
      _("This browser kept its own part secret until the seed and every other part were fixed. So nobody could steer the shuffle, not even the host."),
  ];
  return sentences.filter(Boolean);
}

/** @param {Findings} findings */
function limitOfDeal(findings) {
  switch (find(findings, "reveals")?.reason) {
    case "not-a-fair-deal":
      return _("This match had no fair deal, so the host could have steered the cards.");
    case "not-dealt":
      return _("No cards were dealt. If a part of the shuffle is missing, the player may have held it back, or the host may have ignored it.");
    default:
      return tookPart(findings)
        ? _("The host could call off a match whose cards it dislikes. Be wary if that happens often.")
        : _("This browser holds no part of this shuffle. Only the browser in which a player sat down can show that it was not steered.");
  }
}

/**
 * What a check that passed leaves open.
 * @param {Findings} findings
 * @param {number[]} witnessed
 */
export function notShown(findings, witnessed) {
  const sentences = [
    limitOfDeal(findings),
    witnessed.length === 0 &&
      _("This browser has no receipt from before the end, so the host could have rewritten the game before you looked. A browser that played it can show more."),
    _("The host can always look at the cards, and could tell someone. It could also make a move in a player's name."),
    _("This page does not replay the game. To see that the cards follow from the shuffle, and the moves and scores from the rules, use the command below."),
    _("This page itself comes from the host, so a dishonest host could make it say anything."),
  ];
  return sentences.filter(Boolean);
}

export const OTHER_RESULT = _("The result on this page is not the one in the host's signed record. Take a picture of this page.");

/** @type {Record<string, string>} By check, or by check and reason. */
const FAULTS = {
  signature: _("The record is not the one that the host signed for this game."),
  "signature unsigned": _("The record has no signature."),
  "signature unknown-key": _("The record is signed with a key that the host does not publish."),
  chain: _("The record's steps do not form one chain for this game."),
  "chain components-changed": _("The boards and cards in the record are not those that the game began with."),
  seed: _("The host's secret for the shuffle is not the one that it promised."),
  receipts: _("A receipt in this browser is not one that the host's published keys signed for this game."),
  "receipts two-stories": _("The host signed two different stories of this game. The files below prove that to anyone."),
  "receipts contradicted": _("The record contradicts a receipt that this browser kept."),
  "receipts record-ends-early": _("The record stops before a step for which this browser has a receipt."),
  reveals: _("The shuffle was not made from the parts that the players were bound to."),
  "own-entropy": _("This browser's part was left out of the shuffle."),
  "reveal-receipt": _("The table in the record is not the one that this browser was shown before it sent its part of the shuffle."),
};

/** @param {Finding} finding */
function faultOf({ key, reason, facts }) {
  if (reason === "not-a-record") return _("What arrived is not a whole record.");
  const sentence = FAULTS[`${key} ${reason}`] ?? FAULTS[key] ?? _("The check “{name}” failed.", { name: key });
  return facts.version ? [sentence, _("See step {step}.", { step: facts.version })].join(" ") : sentence;
}

/** @param {Findings} findings */
export const faults = ({ checks }) => [...new Set(checks.filter((check) => check.verdict === "failed").map(faultOf))];

/**
 * Why no check could be made.
 * @param {{key?: string, message?: string}} error
 */
export function obstacle({ key, message }) {
  switch (key) {
    case "deal-embargoed":
      return _("Others are still playing this deal, so the host holds the record back until their round or day ends. This browser keeps its receipts until then.");
    case "no-web-crypto":
      return _("This page came over plain HTTP, where a browser cannot check signatures. You can still save the files and check them yourself.");
    case "no-ed25519":
      return _("This browser is too old to check the host's signature. You can still save the files and check them yourself.");
    case "unreachable":
      return _("The host cannot be reached, and the check needs its record. Try again when you are back online.");
    default:
      return message;
  }
}
