// "Check this game", at the end of a match. The library does the checking.

import { kifu } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { save } from "../core/save.js";
import { claimsOf } from "../kifu/signatures.js";
import { button } from "../ui/controls.js";
import { faults, notShown, OTHER_RESULT, obstacle, shown } from "./check-words.js";

/** @typedef {import("../kifu/types.js").Findings} Findings */
/** @typedef {import("../kifu/types.js").Gathered} Files */
/** @typedef {{version: number, files?: Files, findings?: Findings, error?: any}} Outcome */

/**
 * The files are fetched once, for the check and for saving, since a host that was caught could send others next time.
 * @param {any} table
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
async function runCheck({ match, inviteCode }, signal) {
  const { id: matchId, version } = match;
  // The library would keep trying for 20 seconds.
  if (!navigator.onLine) return { version, error: { key: "unreachable" } };
  let files;
  try {
    files = await kifu.gather(matchId, { inviteCode, signal });
    return { version, files, findings: await kifu.check(files) };
  } catch (error) {
    return { version, files, error };
  }
}

/** @param {any} result A view's or a record's, so it may have any shape. */
function placings(result) {
  /** @type {any[]} */
  const standings = Array.isArray(result?.standings) ? result.standings : [];
  return String(standings.map((each) => [each?.seat, each?.rank, each?.score]).sort());
}

/**
 * No signature covers a view, so a host could show a player one result and record another.
 * @param {{match: {result: unknown}}} table
 * @param {Outcome} outcome
 */
function faultsIn({ match }, { files, findings }) {
  if (!findings) return [];
  if (findings.verdict === "failed") return faults(findings);
  return placings(match.result) === placings(files?.record.result) ? [] : [OTHER_RESULT];
}

/**
 * The version of each receipt from before the end. Anyone who opens a finished match gets one for the end itself.
 * @param {{match: {id: string, version: number}, log: {version: number, type: string}[]}} table
 */
function witnessedVersions({ match, log }) {
  const end = log.findLast(({ type }) => type === "MatchFinished" || type === "MatchAborted") ?? match;
  const versions = kifu.receipts(match.id).flatMap((receipt) => claimsOf(receipt)?.version ?? []);
  return versions.filter((version) => version < end.version);
}

/**
 * @param {string} matchId
 * @param {Files} [files] Without them, only the receipts are offered.
 */
function downloads(matchId, files) {
  const [record, keys, receipts] = ["signed", "keys", "receipts"].map((part) => `kifu-${matchId}-${part}.json`);
  const held = files?.receipts ?? kifu.receipts(matchId);
  const hasReceipts = held.length > 0;
  /** @type {(name: string, value: unknown) => () => void} */
  const saving = (name, value) => () => save(name, new Blob([JSON.stringify(value)], { type: "application/json" }));
  const command = `kifu verify ${record} --keys ${keys}${hasReceipts ? ` --receipt ${receipts}` : ""}`;
  return [
    h("div", { class: "row" },
      files && button(_("Save the signed record"), saving(record, files.record)),
      files && button(_("Save the host's keys"), saving(keys, files.keys)),
      hasReceipts && button(_("Save my receipts"), saving(receipts, held))),
    files && h("p", {}, _("Then run this in their folder, with a copy of kifu that did not come from this host:")),
    files && h("code", { class: "command" }, command),
  ];
}

/** @type {(kind: string, text: string) => unknown} */
const verdict = (kind, text) => h("h2", { class: `verdict ${kind}` }, text);

/** @type {(sentences: unknown[], attributes?: object) => unknown} */
const points = (sentences, attributes) => h("ul", attributes, sentences.map((sentence) => h("li", {}, sentence)));

/**
 * @param {any} table
 * @param {Outcome} outcome
 */
function report(table, outcome) {
  const { files, findings, error } = outcome;
  const saving = downloads(table.match.id, files);
  if (!findings) return [verdict("", _("Nothing was checked")), h("p", {}, obstacle(error)), saving];
  const found = faultsIn(table, outcome);
  if (found.length) {
    return [
      verdict("failed", _("✗ This game failed the check")),
      points(found),
      h("p", {}, _("Do not trust its result. The fault lies with the host, or with something between the host and this page.")),
      h("h3", {}, _("Keep the evidence")),
      h("p", {}, _("Save every file below now. Do not clear this browser's data before that: your receipts exist nowhere else.")),
      saving,
    ];
  }
  const witnessed = witnessedVersions(table);
  return [
    verdict("passed", _("The check found nothing wrong")),
    h("h3", {}, _("What it shows")),
    points(shown(findings, witnessed), { class: "shown" }),
    h("h3", {}, _("What it does not show")),
    points(notShown(findings, witnessed)),
    h("h3", {}, _("Check it without this page")),
    saving,
  ];
}

/**
 * Returns a function that draws the panel, or nothing while the match goes on.
 * @param {{table: any, signal: AbortSignal, redraw: () => void}} context
 * @returns {(hasRecord: boolean) => unknown}
 */
export function checkPanel({ table, signal, redraw }) {
  /** @type {Outcome | null} */
  let outcome = null;
  let isChecking = false;

  async function check() {
    isChecking = true;
    redraw();
    outcome = await runCheck(table, signal);
    isChecking = false;
    redraw();
  }

  function close() {
    outcome = null;
    redraw();
  }

  function controls() {
    // Another check would replace the files that are the evidence.
    if (outcome && faultsIn(table, outcome).length) return null;
    if (outcome?.findings) return button(_("Close"), close);
    const label = isChecking ? _("Checking…") : outcome ? _("Try again") : _("Check this game");
    return [
      !outcome && h("span", {}, _("See whether the host's signed record agrees with this result, and with this browser's receipts.")),
      button(label, check, { "data-key": "check" }),
    ];
  }

  return (hasRecord) => {
    const { id, version, endReason } = table.match;
    // A later event dates a report. It must not let the host wipe a failure off the page.
    if (outcome?.version !== version && outcome?.findings?.verdict !== "failed") outcome = null;
    if (!outcome && !endReason) return null;
    if (!outcome && !hasRecord) {
      return h("section", { class: "panel check", "aria-label": _("Check this game") }, h("p", {}, obstacle({ key: "deal-embargoed" })), downloads(id));
    }
    return h("section", { class: "panel check", "aria-label": _("Check this game"), "aria-live": "polite" },
      outcome && report(table, outcome),
      h("div", { class: "row" }, controls()));
  };
}
