// Setting or correcting the result of one table.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, input, select } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { seatName } from "../ui/words.js";

function findTable(rounds) {
  const choices = rounds.map(({ number, final }) => [number, final ? "Final" : `Round ${number}`]);
  return ask("Set a result", [
    field("Round", select("round", choices, rounds.at(-1).number)),
    field("Table", input("table", { type: "number", min: 1, required: true })),
  ], "Continue", ({ round, table }) => {
    const found = rounds.find(({ number }) => number === Number(round)).tables.find(({ number }) => number === Number(table));
    if (!found) throw new Error(`That round has no table ${table}.`);
    return get(`matches/${found.matchId}`);
  });
}

export async function setResult(rounds, reasonField) {
  const match = await findTable(rounds);
  if (!match) return;
  const placeOf = (index) => match.result?.standings.find(({ seat }) => seat === index)?.rank;
  const placing = ({ index, score }) =>
    h("fieldset", { class: "placing" }, h("legend", {}, seatName(match, index)),
      field("Place", input(`rank${index}`, { type: "number", min: 1, required: true, value: placeOf(index) })),
      field("Score", input(`score${index}`, { type: "number", placeholder: score })));
  await ask("Set a result", [match.seats.map(placing), reasonField], "Confirm", (values) =>
    post(`matches/${match.id}/result`, {
      standings: match.seats.map(({ index }) =>
        ({ seat: index, rank: Number(values[`rank${index}`]), score: values[`score${index}`] ? Number(values[`score${index}`]) : null })),
      reason: values.reason,
    }));
}
