"""A client that knows no rule can follow a game from its payloads."""

import json
from functools import cache
from itertools import product

import msgspec
import pytest

from api.games import load_games
from domain.game import ALL_SEEING, SPECTATOR, Viewer
from domain.match.fold import fold
from domain.match.payloads import payload
from domain.match.record_file import read_record
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.verify import opened
from tests.domain.games.next_station.follower import Follower, picture_of
from tests.domain.games.next_station.table import GAMES, Table, payloads, played, purple
from tests.harness import ROOT, TOKYO, play_on

TABLES = ((1, ()), (4, (2, 1)), (2, (1,)), (1, (0,)))
TERMS = list(product(GAMES, ("NONE", "PENCILS", "SPECIAL_STATIONS"), TABLES))


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@cache
def game_number(seed):
    city, powers, (seats, leavers) = TERMS[seed]
    return played(city, seats, seed, leavers, powers=powers, objectives=seed % 5 > 0, samePencils=seed % 3 == 0)


@pytest.mark.parametrize("seed", range(len(TERMS)), ids=lambda seed: str(TERMS[seed]))
def test_a_follower_has_the_view_after_every_event(seed):
    table, (seats, leavers) = game_number(seed), TERMS[seed][2]
    game, state, viewer = table.game, table.start, (Viewer(0), SPECTATOR, ALL_SEEING)[seed % 3]
    follower = Follower(as_json(table.view().sheet))
    for event, told in zip(table.log, payloads(game, table.log, viewer), strict=True):
        state = game.evolve(state, event)
        assert (told is None) == (event.sealed and not viewer.knows(event.seat))
        if told:
            follower.apply(as_json(told))
        assert follower.picture() == picture_of(as_json(game.view(state, viewer)))

    assert follower.ending["playedOut"] == (not leavers or seats - len(leavers) > 1)
    ranks = [(each["seat"], each["rank"]) for each in follower.ending["finalScores"]]
    assert ranks == [(each.seat, each.rank) for each in table.result.standings]


def test_those_games_hold_every_kind_of_payload_power_and_gain():
    tables = map(game_number, range(len(TERMS)))
    told = [each for table in tables for each in payloads(table.game, table.log, ALL_SEEING)]
    drawings = [drawing for each in told for drawing in getattr(each, "drawings", ())]
    tallies = [each.tally for each in drawings if each.tally]

    assert set(map(type, told)) == set(GAMES["tokyo"].payload_types)
    assert len({each.answer.power for each in drawings} - {None}) == 5
    assert any(each.new_stamps for each in tallies) and any(each.new_objectives for each in tallies)
    gained = {source.key for each in tallies for source in each.sources if source.change}
    assert gained >= {"blue-line", "interchanges", "stamps", "loop-penalty", "tourist-sites", "objectives"}


def test_a_drawing_says_what_it_gained_and_why():
    table = purple("metro-joker").play("B3-C4")
    *_, resolved, _ = payloads(table.game, table.log, SPECTATOR)
    (drawing,) = as_json(resolved)["drawings"]

    assert drawing["answer"] == {
        "notation": "B3-C4",
        "pencil": "purple",
        "tunnels": [{"start": "B3", "end": "C4"}],
        "power": None,
        "doubled": None,
    }
    # A second station adds 1 to the route, and C4 is on the green loop.
    assert {each["key"]: each["change"] for each in drawing["tally"]["sources"]} == {
        "purple-line": 1,
        "interchanges": 0,
        "stamps": 0,
        "loop-penalty": 3,
    }
    assert drawing["tally"]["change"] == 4


def test_a_resignation_that_resolves_the_last_turn_still_plays_the_game_out():
    table = Table("london", 3)
    while not (table.view().round == 4 and table.view().turn.ends_round):
        table.play("pass")
    table.play("pass", "pass").resign(2)
    assert list(payloads(table.game, table.log, SPECTATOR))[-1].played_out


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_match_that_an_earlier_release_stored_can_be_followed(format):
    record = read_record((ROOT / f"tests/formats/format-{format}/next-station-tokyo.json").read_bytes())
    match = fold(*opened(record, load_games()[record.game]))
    view = as_json(match.game.view(match.play, ALL_SEEING))
    follower = Follower(view["sheet"])
    for entry in match.entries:
        if isinstance(entry.event, match.game.event_types):
            told = payload(match, entry, OPEN_SIGHT, shown(match, entry, OPEN_SIGHT, str).data)
            assert told is not None
            if entry.version not in match.cancelled:
                follower.apply(as_json(told))
    assert follower.picture() == picture_of(view)


def test_a_follower_keeps_up_with_a_server_through_undo(sqlite_server):
    referee = sqlite_server.player("Referee")
    id, players = sqlite_server.match(TOKYO, options={"objectives": True, "powers": "PENCILS"}, referees=[referee.id])

    def check():
        view, events = players[0].match(id)["view"], players[0].events(id)
        undone = {version for each in events if each["type"] == "MovesUndone" for version in each["data"]["versions"]}
        follower = Follower(view["sheet"])
        for event in events:
            if event["type"] == "AnswerSealed" and view["turn"]:
                assert (event["payload"] is None) == (event["data"] is None) == (event["seat"] == 1)
            if event["version"] not in undone and (event["payload"] or {}).get("type", "").startswith("NextStation"):
                follower.apply(event["payload"])
        assert follower.picture() == picture_of(view)
        return undone

    early = play_on(id, players, moves=6)
    play_on(id, players, moves=21, seed=1)
    assert not check()
    players[0].post(f"/v1/matches/{id}/undo")
    assert len(check()) == 1
    referee.post(f"/v1/matches/{id}/rollback", toVersion=early["version"], reason="Across a round")
    play_on(id, players, moves=5, seed=2)
    undone = check()
    assert "RoundStarted" in {each["type"] for each in players[0].events(id) if each["version"] in undone}
    assert play_on(id, players, seed=3)["status"] == "FINISHED"
    check()
