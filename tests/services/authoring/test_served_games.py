"""Games with dice, bags and a shared win, through a running server."""

import json
from contextlib import closing

import pytest

from kifu.engine import load_record
from kifu.game import ALL_SEEING
from tests.harness import Server, play_on
from tests.services.authoring.small_games import Blind, Harvest


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    games = "tests.services.authoring.small_games:Blind,tests.services.authoring.small_games:Harvest"
    with closing(Server(tmp_path_factory.mktemp("kit") / "kifu.db", games=games)) as started:
        yield started


@pytest.mark.parametrize(("game", "topic"), [("blind", "Dealt"), ("harvest", "Turned")])
def test_a_fork_meets_the_tokens_and_faces_of_its_past(host, game, topic):
    id, players = host.match(game)
    version = play_on(id, players, moves=4)["version"]
    players[0].post(f"/v1/matches/{id}/resign")
    fork = players[0].post(f"/v1/matches/{id}/fork", at=version)
    players[1].post(f"/v1/matches/{fork['id']}/join", inviteCode=fork["inviteCode"])
    players[0].post(f"/v1/matches/{fork['id']}/resign")
    past, again = ([e["data"] for e in players[0].events(each) if e["type"] == topic] for each in (id, fork["id"]))
    assert past and again == past


@pytest.mark.parametrize(("game", "rated"), [(Blind(), False), (Harvest(), True)])
def test_only_a_cooperative_game_is_unrated(host, game, rated):
    id, players = host.match(game.id)
    end = play_on(id, players)
    assert (end["status"], end["rated"]) == ("FINISHED", rated)
    assert len(players[0].get(f"/v1/players/{players[0].id}/ratings/{game.id}")["edges"]) == rated
    loaded = load_record(json.dumps(players[0].get(f"/v1/matches/{id}/record")), game)
    assert list(loaded.view(ALL_SEEING).words) == end["view"]["words"]
