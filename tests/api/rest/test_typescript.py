"""openapi-typescript and tsc accept what a client really sends and reads."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.docs.programs import require

pytestmark = pytest.mark.long

CLIENT = """
import type { components, operations } from "./api";

type Schemas = components["schemas"];
type Body<Id extends "createMatch" | "seek" | "createTournament"> =
  operations[Id]["requestBody"]["content"]["application/json"];

const options: Schemas["YokohamaOptions"] = { maxRounds: 8 };
const deal: Schemas["NextStationTokyoDeal"] = { pencils: ["blue"], rounds: [["street-circle"]] };
// @ts-expect-error: a variant must be one of the game's.
const wrong: Schemas["YokohamaOptions"] = { variant: "BLITZ" };

const typed: Body<"createMatch"> = { game: "yokohama", seats: 2, options, deal };
const free: Body<"createMatch"> = { game: "any", seats: 2, options: { objectives: true }, deal: { rounds: [["a"]] } };
const seek: Body<"seek"> = { game: "yokohama", seats: 2, options };
const cup: Body<"createTournament">["options"] = options;

const watch: operations["watchMatch"]["parameters"]["query"] = { patch: true, lang: "fr" };
const known: operations["match"]["parameters"]["header"] = { "If-None-Match": '"tag"' };
const patch: Schemas["JsonPatchOperation"][] = [{ op: "remove", path: "/you/legalMoves/0" }];

function winner({ payload }: Schemas["MatchEvent"]): number | undefined {
  // @ts-expect-error: only some payloads have a result.
  payload?.result;
  return payload?.type === "MatchFinishedEvent" ? payload.result.standings[0]?.seat : undefined;
}
"""


def test_generated_types_take_options_and_a_deal(sqlite_server, tmp_path):
    require("node", "npm")

    def run(words):
        command = [shutil.which("npm"), *words.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    shutil.copytree(Path(__file__).with_name("typescript"), tmp_path, dirs_exist_ok=True)
    (tmp_path / "openapi.json").write_bytes(sqlite_server.http.get("/openapi.json").content)
    (tmp_path / "client.ts").write_text(CLIENT)
    run("ci --prefer-offline --no-audit --no-fund")
    run("exec --no -- openapi-typescript openapi.json --output api.d.ts")
    run("exec --no -- tsc --strict --noEmit --target es2022 --moduleResolution bundler --module esnext client.ts")

    empty = [line for line in (tmp_path / "api.d.ts").read_text().splitlines() if "Record<string, never>" in line]
    # These two are the generator's own, and are no fields.
    assert [line.split()[2] for line in empty] == ["webhooks", "$defs"], empty
