"""Both example bots, against a real server."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.api.web.cable import Cable
from tests.backends import eventually
from tests.docs.npm import built
from tests.harness import LONDON, ROOT, TOKYO, YOKOHAMA, environment

PYTHON = ROOT / "examples/bot.py"


def typescript_bot(cache):
    return built(cache, "typescript", ["bot.ts", "tsconfig.json", "../../schema.graphql"]) / "bot.js"


@pytest.fixture(params=["python", pytest.param("typescript", marks=pytest.mark.long)])
def start_bot(request, host):
    command = [sys.executable, PYTHON] if request.param == "python" else ["node", typescript_bot(request.config.cache)]
    with ExitStack() as stack:

        def start(target, url=host.url, flags=(), **variables):
            variables = environment(KIFU_SERVER=url, no_proxy="*", **variables)
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            bot = stack.enter_context(subprocess.Popen([*command, *flags, target], env=variables, **pipes))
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


@pytest.mark.long
@pytest.mark.parametrize("start_bot", ["python"], indirect=True)
def test_the_python_bot_signs_in_by_the_device_flow_and_plays_as_that_player(start_bot, host):
    aki, bots = host.player(), {answer: start_bot("sticks", flags=["--sign-in"]) for answer in ("approve", "deny")}
    for answer, bot in bots.items():
        prompt, _, code = bot.stderr.readline().rpartition(" ")
        assert prompt == f"Open {host.url}/#/device and enter"
        aki.post(f"/v1/oauth/device/{answer}", userCode=code)

    assert last_words(bots["approve"], host)[0]["seats"][0]["player"]["id"] == aki.id
    assert aki.get("/v1/me/tokens")["tokens"][-1]["scopes"] == ["play"]
    assert bots["deny"].communicate(timeout=60) == ("", "The player said no.\n") and bots["deny"].returncode == 1


def test_the_python_bot_is_under_60_lines():
    assert len(PYTHON.read_text().splitlines()) < 60


@pytest.mark.parametrize("example", ["typescript", "web-app"])
def test_the_lock_file_names_no_registry(example):
    packages = json.loads((ROOT / "examples" / example / "package-lock.json").read_text())["packages"]
    assert "node_modules/graphql-ws" in packages
    assert [name for name, package in packages.items() if "resolved" in package] == []
