// Starting the tournament or a round. Each first says what it will do.

import { h } from "../../core/dom.js";
import { warning } from "../../match/ruling-form.js";
import { field, input } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { counted } from "../../ui/words.js";
import { unusedLinks } from "./entries.js";
import { namesOf, paragraph, stillIn, yetToCheckIn } from "./parts.js";

/** @import {LiveEvent} from "../event.js" */
/** @import {Round, Tournament} from "../types.js" */

const ENTROPY_HINT =
  "Let the room photograph the commitment in the projector view. Then throw ten dice, and type what they show. " +
  "It goes into the shuffles, and cannot be changed.";

/**
 * Nothing, for a tournament from before commitments.
 * @param {Tournament} tournament
 */
const entropyField = ({ commitment }) =>
  commitment &&
  h(
    "details",
    { class: "desk-entropy" },
    h("summary", {}, "Throw dice for the deals"),
    field("Entropy (optional)", input("entropy"), ENTROPY_HINT),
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
  const players = counted(playing.length, "player");
  const fields = [
    paragraph(
      tournament.manualRounds
        ? `Round 1 is seated with ${players}, and then waits for you to start it.`
        : `Round 1 starts at once, with ${players}.`,
    ),
    leftOut.size > 0 &&
      warning(`Not checked in, and so left out (${leftOut.size}): ${namesOf(tournament, [...leftOut])}.`),
    unreached.length > 0 &&
      warning(
        `Seated, though they have not opened their link (${unreached.length}): ${namesOf(tournament, unreached)}.`,
      ),
    !tournament.clock && warning("There is no clock, so one missing player holds up a round until you settle it."),
    paragraph(
      tournament.lateJoins
        ? "The settings can no longer be changed. A latecomer plays from the next round."
        : "The settings can no longer be changed, and sign-up closes.",
    ),
    entropyField(tournament),
  ];
  /** @param {{entropy?: string}} values */
  const start = (values) => event.command("start", { entropy: entropyIn(values) });
  await ask("Start the tournament?", fields, "Start", start);
}

/**
 * @param {LiveEvent} event
 * @param {Round} round The one that waits.
 */
export function startRound(event, { number, tables, byes }) {
  const { tournament } = event;
  const opened = counted(tables.length, "table");
  const fields = [
    paragraph(tournament.clock ? `Play starts at ${opened}, and so do the clocks.` : `Play starts at ${opened}.`),
    byes.length > 0 && paragraph(`With a bye: ${namesOf(tournament, byes)}.`),
    paragraph("The seats can no longer be changed, even by a corrected result."),
    entropyField(tournament),
  ];
  /** @param {{entropy?: string}} values */
  const start = (values) => event.command("rounds", { number, entropy: entropyIn(values) });
  return ask(`Start round ${number}?`, fields, "Start", start);
}
