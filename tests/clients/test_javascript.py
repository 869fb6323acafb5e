"""The JavaScript library in Node. The scripts in scripts/ hold most of the assertions."""

import json
import random
import re
import subprocess

import jsonpatch
import pytest

from domain.canonical import encode
from tests.clients.node import run_script, run_tests
from tests.harness import ADMIN_TOKEN, ROOT, kifu

# Node 20 has a WebSocket only behind this flag.
WITH_WEBSOCKET = ["--experimental-websocket"]


@pytest.mark.parametrize("script", ["commands.js", "sign-in.js"])
def test_calls(linked, sqlite_server, script):
    run_tests(linked, script, sqlite_server)


def test_following(linked, start_server):
    run_tests(linked, "following.js", start_server(heartbeat=0.3), flags=WITH_WEBSOCKET)


@pytest.mark.parametrize("flags", [[], pytest.param(WITH_WEBSOCKET, marks=pytest.mark.long)], ids=["stream", "socket"])
def test_fair_deals(linked, sqlite_server, flags):
    run_tests(linked, "fair-deals.js", sqlite_server, flags=flags, ADMIN_TOKEN=ADMIN_TOKEN)


def test_a_lying_host(linked, sqlite_server):
    run_tests(linked, "lies.js", sqlite_server)


def test_receipts(linked, sqlite_server):
    keys = ["b", "a", "B", "", "10", "9", "é", "\uff21", "🎲", "🎯", "a🎲", "a\uff21", "__proto__"]
    numbers = [0, -7, 2**53 - 1, 0.1, -2.5, 1 / 3, 1e-5, 1e-6, 1.5e-7, 1.5e21]
    values = [dict.fromkeys(keys), numbers, "".join(map(chr, range(0x100))) + "\u2028明🎲", [{}, [], True]]
    cases = [{"value": value, "text": encode(value).decode()} for value in values]
    (linked / "canonical.json").write_text(json.dumps(cases))
    run_tests(linked, "receipts.js", sqlite_server, flags=WITH_WEBSOCKET)


@pytest.mark.parametrize("flags", [[], WITH_WEBSOCKET], ids=["stream", "socket"])
def test_a_process_lives_until_it_has_revealed_and_no_longer(linked, sqlite_server, flags):
    rival = sqlite_server.player("Ben")

    def join():
        [invitation] = rival.get("/v1/me/invitations")["edges"]
        rival.post(f"/v1/matches/{invitation['node']['match']['id']}/join", entropyHash="ab" * 32)

    run_script(linked, "waits-to-reveal.js", sqlite_server, {"created OPEN": join}, flags, RIVAL=rival.id)

    [edge] = rival.get("/v1/me/matches")["edges"]
    assert [seat["revealed"] for seat in rival.match(edge["node"]["id"])["seats"]] == [True, False]


@pytest.mark.long
def test_whole_fair_games_pass_the_library_jose_and_kifu_verify(installed, checkout, sqlite_server, tmp_path):
    jose = (checkout / "node_modules/jose/dist/webapi/index.js").as_uri()
    run_tests(installed, "fair-games.js", sqlite_server, JOSE=jose)

    for name in ("solo", "bot", "people"):
        game = json.loads((installed / f"{name}.json").read_text())
        (tmp_path / "game.json").write_text(json.dumps(game["record"]))
        run = kifu("verify", tmp_path / "game.json", *(f"--receipt={receipt}" for receipt in game["receipts"]))
        assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "SOUND"), run.stdout + run.stderr


@pytest.mark.long
def test_real_limits(linked, start_server):
    run_tests(linked, "limits.js", start_server(rate_limit="on", request_rate="5 per 2 seconds", open_matches=1))


def random_json(chance, depth=3):
    kind = chance.choice([list, dict, None]) if depth else None
    if kind is None:
        return chance.choice([None, 2, 3, "", "é"])
    values = [random_json(chance, depth - 1) for _ in range(chance.randrange(5))]
    return values if kind is list else {chance.choice(["a", "", "a/b", "~1", "__proto__"]): each for each in values}


def test_patches_are_applied_as_a_stock_library_applies_them(linked, sqlite_server):
    chance = random.Random(1)
    cases = []
    for _ in range(500):
        before, after = ({"value": random_json(chance)} for _ in range(2))
        patch = [*jsonpatch.make_patch(before, after), {"op": "copy", "from": "/value", "path": "/copy"}]
        cases.append({"before": before, "patch": patch, "after": jsonpatch.apply_patch(before, patch)})
    assert {step["op"] for case in cases for step in case["patch"]} == {"add", "remove", "replace", "move", "copy"}
    (linked / "patches.json").write_text(json.dumps(cases))
    run_tests(linked, "patches.js", sqlite_server)


@pytest.mark.long
def test_the_packed_library_plays_a_whole_game_through_faults_and_a_restart(installed, start_server):
    server = start_server(heartbeat=0.3)
    run_tests(installed, "whole-game.js", server, actions={"kill": server.kill, "start": server.start})


@pytest.mark.long
def test_the_packed_library_brings_no_other_package(installed):
    assert [each.name for each in (installed / "node_modules").glob("[!.]*")] == ["kifu-client"]


@pytest.mark.long
@pytest.mark.parametrize("module", ["nodenext", "preserve"])
def test_the_packed_types_take_a_right_use_and_refuse_each_wrong_one(installed, checkout, module):
    right = (installed / "typed.ts").read_text()
    (installed / "wrong.ts").write_text(right.replace("@ts-expect-error", "wrong:"))
    tsc = [checkout / "node_modules/.bin/tsc", "--strict", "--noEmit", "--target", "es2022", "--module", module]
    report = subprocess.run([*tsc, "typed.ts", "wrong.ts"], cwd=installed, capture_output=True, text=True).stdout

    blamed = {(file, int(line)) for file, line in re.findall(r"^(\S+)\((\d+),\d+\): error", report, re.MULTILINE)}
    marked = [number for number, line in enumerate(right.splitlines(), 1) if "@ts-expect-error" in line]
    assert marked and blamed == {("wrong.ts", number + 1) for number in marked}, report


@pytest.mark.long
def test_the_page_prints_what_its_comments_say(installed, sqlite_server):
    code = "".join(re.findall(r"```js\n(.*?)```", (ROOT / "docs/javascript.md").read_text(), re.DOTALL))
    (installed / "page.js").write_text(code)
    promised = re.findall(r"console\.log.*    // (.+)", code)
    assert promised and run_script(installed, "page.js", sqlite_server, flags=WITH_WEBSOCKET) == promised
