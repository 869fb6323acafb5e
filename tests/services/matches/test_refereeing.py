"""Calls for a referee, added time and a referee's view, through the server."""

from datetime import datetime, timedelta

from domain.match.referee import add_time
from services import limits
from services.matches.quotas import rulings_within_limit
from tests.backends import eventually
from tests.domain.match.table import REFEREE, TOKYO, Table
from tests.domain.match.test_clocks import BANK
from tests.harness import play_on, refusal
from tests.services.tournaments.event import Event

HOUR = {"kind": "BANK", "seconds": 3600}


def pending(player):
    edges = player.get("/v1/me/notices", pending=True)["edges"]
    return [(e["node"]["matchId"], e["node"]["sender"]["id"]) for e in edges if e["node"]["kind"] == "REFEREE_CALLED"]


def test_a_player_calls_and_the_referee_comes_adds_time_and_closes_the_call(server):
    referee = server.player("Ref")
    id, (aki, ben) = server.match(referees=[referee.id], clock=HOUR)
    path, before = f"/v1/matches/{id}", aki.match(id)
    assert before["you"]["canCallReferee"] and before["rulings"] == []

    called = aki.post(f"{path}/call")

    assert [call["seat"] for call in ben.match(id)["calls"]] == [0] and not called["you"]["canCallReferee"]
    assert pending(referee) == [(id, aki.id)] and pending(ben) == []
    assert referee.match(id)["rulings"] == ["PAUSE", "ADD_TIME", "INSPECT", "SET_RESULT", "ABORT", "CLOSE_CALL"]
    assert referee.match(id, at=before["version"])["rulings"] == server.anonymous.match(id)["rulings"] == []
    added = referee.post(f"{path}/time", seconds=90, seat=0, reason="A spilt drink")
    deadlines = [[datetime.fromisoformat(seat["deadline"]) for seat in match["seats"]] for match in (before, added)]
    assert [new - old for old, new in zip(*deadlines, strict=True)] == [timedelta(seconds=90), timedelta()]
    assert referee.post(f"{path}/call/close")["calls"] == [] == pending(referee)
    assert refusal(referee.post, f"{path}/call/close").problem["key"] == "no-open-call"
    aki.play(id, "pass", decision=before["you"]["decision"])


def test_the_admin_is_called_to_a_table_with_no_referee_until_the_match_ends(sqlite_server):
    event = Event(sqlite_server, players=1, start=False)
    event.enter(event.host)
    event.do("start")
    ((id, (aki, _)),) = event.tables()

    aki.post(f"/v1/matches/{id}/call")

    assert (id, aki.id) in pending(sqlite_server.admin)
    assert aki.post(f"/v1/matches/{id}/resign")["calls"] == [] and (id, aki.id) not in pending(sqlite_server.admin)


def test_a_referee_sees_a_duplicate_table_as_a_spectator_sees_a_plain_one(sqlite_server):
    event = Event(sqlite_server, duplicate=True)
    (id, players), (_, (rival, _)) = event.tables()
    version = play_on(id, players, 3)["version"]

    seen, moves = event.host.match(id), [each["move"] for each in event.host.events(id) if each["move"]]

    assert seen["view"] and seen["seed"] is None and event.host.match(id, at=version - 1)["view"]
    assert moves == [] and any(each["type"] == "TurnRevealed" and each["data"] for each in event.host.events(id))
    assert rival.match(id)["view"] is None and rival.match(id, at=version - 1)["view"] is None
    assert event.host.get(f"/v1/matches/{id}/looks")["edges"] == []


def test_each_line_of_play_names_the_version_that_a_rollback_needs(sqlite_server):
    id, players = sqlite_server.match()
    start = players[0].match(id)["version"]
    play_on(id, players, 2)

    def lines():
        return [edge["node"]["goesBackTo"] for edge in players[0].get(f"/v1/matches/{id}/log")["edges"]]

    assert lines()[: start + 2] == [None] * start + [start, start + 1] and lines()[-1] == start + 1
    sqlite_server.admin.post(f"/v1/matches/{id}/rollback", toVersion=lines()[-1], reason="A slip")
    assert [version for version in lines() if version] == [start]


def test_past_the_limit_only_the_rulings_that_need_no_room_are_offered():
    table = Table(TOKYO, clock=BANK)
    table.do(REFEREE, add_time, 1, None, "Noise")
    assert table.match.rulings == 1
    table.match.rulings = limits.RULINGS

    assert rulings_within_limit(table.match) == ("INSPECT", "SET_RESULT", "ABORT")
    table.resign(0)
    assert rulings_within_limit(table.match) == ("INSPECT",)


def test_a_private_tables_record_is_listed_for_the_referees_of_today(sqlite_server):
    event, helper = Event(sqlite_server, players=0, start=False, rounds=1, private=True), sqlite_server.player()
    players = [sqlite_server.player() for _ in range(2)]
    event.do("admit", playerIds=[player.id for player in players])
    for player in players:
        event.enter(player)
    event.do("start")
    ((id, _),) = event.tables()
    event.finish_round()

    def listed():
        return id in helper.send("GET", f"/v1/players/{players[0].id}/records").text

    assert not listed()
    event.do("referees", playerIds=[helper.id])
    eventually(listed)
    event.do("referees", playerIds=[])
    eventually(lambda: not listed())
