"""`kifu serve --dev` shows a game's exception, and without it nothing does."""

import subprocess

import httpx
import pytest

from tests.harness import KIFU, ROOT, environment
from tests.services.authoring.sticks import Sticks


class Brittle(Sticks):
    def decide(self, state, seat, move, chance):
        raise ZeroDivisionError("the top card is the queen")


@pytest.mark.parametrize(("flags", "shown"), [([], False), (["--dev"], True)])
def test_an_exception_is_shown_in_full_only_with_dev(tmp_path, flags, shown):
    game = "tests.api.cli.test_dev:Brittle"
    command = [*KIFU, "serve", *flags, "--port", "0", "--database", tmp_path / "kifu.db", "--games", game]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=environment(), **pipes) as server:
        try:
            with httpx.Client(base_url=server.stdout.readline().split()[-1], trust_env=False, timeout=30) as http:
                token = http.post("/v1/players", json={"name": "Aki"}).json()["token"]
                http.headers["Authorization"] = f"Bearer {token}"
                id = http.post("/v1/matches", json={"game": "sticks", "seats": 2, "bots": ["RANDOM"]}).json()["id"]
                rest = http.post(f"/v1/matches/{id}/moves", json={"move": "take 1"}).json()
                query = f'mutation {{ play(matchId: "{id}", move: "take 1") {{ refusal {{ code detail }} }} }}'
                graphql = http.post("/graphql", json={"query": query}).json()["data"]["play"]["refusal"]
        finally:
            server.terminate()
        _, log = server.communicate()

    assert rest["code"] == graphql["code"] == "INTERNAL" and "ZeroDivisionError" in log
    for text in (rest["detail"], graphql["detail"], log):
        assert ("ZeroDivisionError: the top card is the queen" in text) is shown
        assert ("Traceback" in text and "in decide" in text) is shown
