// The dialogs in which a referee sets or corrects a result: first the places, and then what they will do.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button, field, form, input, row, select, submitButton, table } from "../ui/controls.js";
import { cancelButton, dialog } from "../ui/dialog.js";
import { ordinal } from "../ui/lists.js";
import { seatName } from "../ui/words.js";
import { reasonField, rule, tableLine, warning } from "./ruling-form.js";

/** @typedef {import("./ruling-form.js").Subject} Subject */
/** @typedef {{seat: number, rank: number, score: number | null}} Placing */
/** @typedef {{index: number, score: number | null, resigned: boolean}} Seat */
/** @typedef {(answer?: unknown) => void} Close */

/**
 * What the form starts from, in seat order: the result, or else the order of the running scores.
 * @param {{seats: Seat[], result: {standings: Placing[]} | null}} match
 * @returns {Placing[]}
 */
function presentPlacings({ seats, result }) {
  if (result) return result.standings.toSorted((one, other) => one.seat - other.seat);
  /** @type {(one: Seat, other: Seat) => boolean} */
  const isAhead = (one, other) =>
    one.resigned === other.resigned ? (one.score ?? 0) > (other.score ?? 0) : other.resigned;
  return seats.map((seat) => ({
    seat: seat.index,
    rank: 1 + seats.filter((other) => isAhead(other, seat)).length,
    score: seat.score,
  }));
}

/**
 * @param {any} match
 * @param {Placing} placing
 */
function placingFields(match, { seat, rank, score }) {
  const places = Array.from(match.seats, (_seat, index) => [index + 1, ordinal(index + 1)]);
  return h(
    "fieldset",
    { class: "placing" },
    h("legend", {}, seatName(match, seat)),
    field(pgettext("a rank", "Place"), select(`rank${seat}`, places, rank), null),
    field(_("Score"), input(`score${seat}`, { type: "number", value: score, required: score !== null }), null),
  );
}

/**
 * Shows the server's warnings, and then sets the result. Answers with the Match, or with nothing on "Back".
 * @param {Subject} subject
 * @param {Placing[]} standings
 */
async function confirm(subject, standings) {
  const { match } = subject;
  /** @type {{warnings: {text: string}[]}} */
  const { warnings } = await rule(subject, "result/preview", { standings });
  const rows = standings
    .toSorted((one, other) => one.rank - other.rank)
    .map(({ seat, rank, score }) => row([ordinal(rank), seatName(match, seat), score ?? "–"]));
  const fields = [
    tableLine(subject),
    table([pgettext("a rank", "Place"), _("Player"), _("Score")], rows),
    warnings.map(({ text }) => warning(text)),
    reasonField(match.result ? [_("A scoring mistake"), _("A penalty")] : [_("No time is left"), _("A player had to leave")]),
  ];
  return dialog(_("Confirm this result?"), (/** @type {Close} */ close) => {
    /** @param {{reason: string}} values */
    const submit = async ({ reason }) => close(await rule(subject, "result", { standings, reason }));
    return form(submit, fields, [submitButton(_("Confirm the result")), button(_("Back"), () => close())]);
  });
}

/** @param {Subject} about */
export async function setResult(about) {
  // The caller's copy may be some moves old, and the form must start from the scores as they are.
  const match = await get(`matches/${about.match.id}`);
  const subject = { ...about, match };
  const present = presentPlacings(match);
  const fields = [
    tableLine(subject),
    h("p", {}, _("The places decide the result, and players may share one. Nothing changes until you confirm it.")),
    present.map((placing) => placingFields(match, placing)),
  ];
  return dialog(match.result ? _("Correct the result") : _("Set a result"), (/** @type {Close} */ close) => {
    /** @param {Record<string, string>} values */
    async function submit(values) {
      const standings = present.map(({ seat }) => {
        const score = values[`score${seat}`];
        return { seat, rank: Number(values[`rank${seat}`]), score: score ? Number(score) : null };
      });
      const reply = await confirm(subject, standings);
      if (reply) close(reply);
    }
    return form(submit, fields, [submitButton(_("Continue")), cancelButton(close)]);
  });
}
