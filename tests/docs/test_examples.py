"""Both example bots, against a real server."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from hashlib import sha256

import pytest
from filelock import FileLock

from tests.api.web.cable import Cable
from tests.backends import eventually
from tests.docs.programs import require
from tests.harness import LONDON, ROOT, TOKYO, YOKOHAMA, environment

PYTHON = ROOT / "examples/bot.py"
TYPESCRIPT = "examples/typescript"
SOURCES = [
    "schema.graphql",
    *(f"{TYPESCRIPT}/{name}" for name in ("bot.ts", "package.json", "package-lock.json", "tsconfig.json")),
]


def built(cache):
    """Installed, generated and type-checked in a copy, once for each version of the sources and the schema."""
    require("node", "npm")
    copy, digest = cache.mkdir("typescript-bot"), sha256(b"".join((ROOT / name).read_bytes() for name in SOURCES))
    folder, stamp = copy / TYPESCRIPT, copy / digest.hexdigest()
    with FileLock(f"{copy}.lock"):
        if not stamp.exists():
            shutil.rmtree(copy)
            folder.mkdir(parents=True)
            for name in SOURCES:
                shutil.copy(ROOT / name, copy / name)
            for words in ("ci --prefer-offline --no-audit --no-fund", "run build"):
                run = subprocess.run([shutil.which("npm"), *words.split()], cwd=folder, capture_output=True, text=True)
                assert run.returncode == 0, run.stdout + run.stderr
            stamp.touch()
    return folder / "dist/bot.js"


@pytest.fixture(params=["python", "typescript"])
def start_bot(request, host):
    command = [sys.executable, PYTHON] if request.param == "python" else ["node", built(request.config.cache)]
    with ExitStack() as stack:

        def start(target, url=host.url, **variables):
            variables = environment(KIFU_SERVER=url, no_proxy="*", **variables)
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            bot = stack.enter_context(subprocess.Popen([*command, target], env=variables, **pipes))
            stack.callback(bot.kill)
            return bot

        yield start


def last_words(bot, host):
    """Checks that the bot saw its match through, and returns the match with what the bot complained of."""
    output, complaints = bot.communicate(timeout=120)
    assert bot.returncode == 0, complaints
    first, last = output.splitlines()
    match = host.admin.match(first.removeprefix("Playing "))
    assert last.split() == ["FINISHED", *(str(seat["score"]) for seat in match["seats"])]
    return match, complaints


@pytest.mark.long
def test_a_bot_starts_a_game_that_it_has_never_heard_of(start_bot, host):
    match, _ = last_words(start_bot("sticks"), host)
    assert match["game"] == "sticks" and [seat["bot"] for seat in match["seats"]] == [None, "RANDOM"]


def test_a_bot_joins_a_match_by_its_id_and_plays_it_out(start_bot, host):
    id = host.admin.post("/v1/matches", game=LONDON, seats=2, bots=["RANDOM"])["id"]
    assert last_words(start_bot(id), host)[0]["id"] == id


def test_a_bot_joins_a_private_match_by_its_link_and_plays_it_out(start_bot, host):
    made = host.admin.post(
        "/v1/matches", game=YOKOHAMA, seats=2, options={"maxRounds": 2}, bots=["RANDOM"], private=True
    )
    link = f"{host.url}/#/match/{made['id']}?invite={made['inviteCode']} "
    assert last_words(start_bot(link), host)[0]["id"] == made["id"]


def test_a_bot_resumes_its_seat_after_a_dropped_connection(start_bot, host):
    id, (aki, ben) = host.match(TOKYO)

    def my_move_alone():
        match = aki.match(id)
        return match["status"] == "FINISHED" or [seat["toAct"] for seat in match["seats"]] == [True, False]

    with closing(Cable(host)) as cable:
        bot = start_bot(id, cable.url, KIFU_TOKEN=ben.token)
        eventually(my_move_alone)
        with cable.cut():
            aki.play(id, "pass")
        eventually(my_move_alone)
        aki.post(f"/v1/matches/{id}/resign")
        assert "Reconnecting" in last_words(bot, host)[1]


def test_a_bot_says_why_it_cannot_sit_down(start_bot):
    bot = start_bot("no-such-game")
    assert "There is no match 'no-such-game'" in bot.communicate(timeout=60)[1] and bot.returncode == 1


def test_the_python_bot_is_under_60_lines():
    assert len(PYTHON.read_text().splitlines()) < 60


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / TYPESCRIPT / "package-lock.json").read_text())["packages"]
    assert "node_modules/graphql-ws" in packages
    assert [name for name, package in packages.items() if "resolved" in package] == []
