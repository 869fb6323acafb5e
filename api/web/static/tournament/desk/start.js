// Starting the tournament or a round. Each first says what it will do.

import { h } from "../../core/dom.js";
import { _, ngettext, pgettext } from "../../core/language.js";
import { warning } from "../../match/ruling-form.js";
import { field, input } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { unusedLinks } from "./entries.js";
import { namesOf, paragraph, stillIn, yetToCheckIn } from "./parts.js";

/** @import {LiveEvent} from "../event.js" */
/** @import {Round, Tournament} from "../types.js" */

const ENTROPY_HINT = _(
  "Let the room photograph the commitment in the projector view. Then throw ten dice, and type what they show. It goes into the shuffles, and cannot be changed.",
);

/**
 * Nothing, for a tournament from before commitments.
 * @param {Tournament} tournament
 */
const entropyField = ({ commitment }) =>
  commitment &&
  h(
    "details",
    { class: "desk-entropy" },
    h("summary", {}, _("Throw dice for the deals")),
    field(_("Entropy (optional)"), input("entropy"), ENTROPY_HINT),
  );

/** @param {{entropy?: string}} values */
const entropyIn = ({ entropy }) => entropy?.trim() || undefined;

/** @param {LiveEvent} event */
export async function startTournament(event) {
  const unused = await unusedLinks(event);
  const { tournament } = event;
  const leftOut = new Set(yetToCheckIn(tournament).map(({ player }) => player.id));
  const playing = stillIn(tournament)
    .map(({ player }) => player.id)
    .filter((id) => !leftOut.has(id));
  const unreached = playing.filter((id) => unused.has(id));
  const fields = [
    paragraph(
      tournament.manualRounds
        ? ngettext(
            "Round 1 is seated with {count} player, and then waits for you to start it.",
            "Round 1 is seated with {count} players, and then waits for you to start it.",
            playing.length,
          )
        : ngettext(
            "Round 1 starts at once, with {count} player.",
            "Round 1 starts at once, with {count} players.",
            playing.length,
          ),
    ),
    leftOut.size > 0 &&
      warning(
        _("Not checked in, and so left out ({count}): {names}.", {
          count: leftOut.size,
          names: namesOf(tournament, [...leftOut]),
        }),
      ),
    unreached.length > 0 &&
      warning(
        _("Seated, though they have not opened their link ({count}): {names}.", {
          count: unreached.length,
          names: namesOf(tournament, unreached),
        }),
      ),
    !tournament.clock && warning(_("There is no clock, so one missing player holds up a round until you settle it.")),
    paragraph(
      tournament.lateJoins
        ? _("The settings can no longer be changed. A latecomer plays from the next round.")
        : _("The settings can no longer be changed, and sign-up closes."),
    ),
    entropyField(tournament),
  ];
  /** @param {{entropy?: string}} values */
  const start = (values) => event.command("start", { entropy: entropyIn(values) });
  await ask(_("Start the tournament?"), fields, pgettext("a round", "Start"), start);
}

/**
 * @param {LiveEvent} event
 * @param {Round} round The one that waits.
 */
export function startRound(event, { number, tables, byes }) {
  const { tournament } = event;
  const fields = [
    paragraph(
      tournament.clock
        ? ngettext(
            "Play starts at {count} table, and so do the clocks.",
            "Play starts at {count} tables, and so do the clocks.",
            tables.length,
          )
        : ngettext("Play starts at {count} table.", "Play starts at {count} tables.", tables.length),
    ),
    byes.length > 0 && paragraph(_("With a bye: {names}.", { names: namesOf(tournament, byes) })),
    paragraph(_("The seats can no longer be changed, even by a corrected result.")),
    entropyField(tournament),
  ];
  /** @param {{entropy?: string}} values */
  const start = (values) => event.command("rounds", { number, entropy: entropyIn(values) });
  return ask(_("Start round {round}?", { round: number }), fields, pgettext("a round", "Start"), start);
}
