"""A round's tables, as its organiser and referees see them."""

import pytest
from msgspec.structs import replace

from domain.games.yokohama.game import Yokohama
from kifu.engine import Match
from services.matches.repository import MatchRepository
from tests.backends import eventually
from tests.harness import refusal
from tests.services import damage
from tests.services.authoring.sticks import Sticks
from tests.services.tournaments.event import Event

BANK = {"kind": "BANK", "seconds": 600}


class FailsToTell(Sticks):
    id = "fails-to-tell"

    def progress_text(self, view):
        raise KeyError("heap")


def desk(event, caller=None, **parameters):
    return (caller or event.host).get(f"{event.path}/desk", **parameters)


def tables(event, caller=None, **parameters):
    return [edge["node"] for edge in desk(event, caller, **parameters)["tables"]["edges"]]


def order(event, **parameters):
    return [(table["number"], table["attention"]) for table in tables(event, **parameters)]


def counts(event):
    seen = desk(event)
    return {name: seen[name] for name in ("playing", "paused", "called", "away")}


def of_seats(table, field):
    return [seat[field] for seat in table["seats"]]


def test_a_table_shows_its_progress_its_clocks_and_who_is_to_act(start_node):
    node = start_node()
    event = Event(node, players=2, clock=BANK)
    [(match, (quick, slow))] = event.tables()
    quick.play(match, "pass")
    node.clock.advance(100)

    [table] = tables(event)

    assert (table["matchId"], table["status"], table["progress"], table["moves"]) == (match, "ACTIVE", "Line 1 of 4", 1)
    assert of_seats(table, "playerId") == [quick.id, slow.id]
    assert of_seats(table, "toAct") == [False, True]
    assert of_seats(table, "hasMoved") == [True, False]
    assert of_seats(table, "deadline") == [seat["deadline"] for seat in event.host.match(match)["seats"]]
    stopped, running = of_seats(table, "secondsLeft")
    assert running <= 500 < stopped

    slow.post(f"/v1/matches/{match}/resign")
    [table] = tables(event, round=1)
    assert (table["status"], table["progress"], table["moves"]) == ("FINISHED", None, 1)
    assert of_seats(table, "leftReason") == [None, "RESIGNED"]


@pytest.mark.long
def test_a_table_is_away_only_while_it_waits_for_someone_who_is_not_connected(server):
    event = Event(server, players=2)
    [(match, (here, gone))] = event.tables()

    with here.stream(f"/v1/matches/{match}/watch"):
        eventually(lambda: of_seats(tables(event)[0], "connected") == [True, False])
        assert order(event) == [(1, "AWAY")]
        gone.play(match, "pass")
        assert order(event) == [(1, None)]

    eventually(lambda: order(event) == [(1, "AWAY")])


def test_a_bot_is_never_away(sqlite_server):
    event = Event(sqlite_server, players=1, start=False)
    event.do("bots", count=1)
    event.do("start")
    [(match, seated)] = event.tables()
    person = next(filter(None, seated))

    with person.stream(f"/v1/matches/{match}/watch"):
        [table] = tables(event)

    assert table["attention"] is None
    assert of_seats(table, "connected") == [True if each else None for each in seated]


def test_tables_come_in_order_of_need_across_pages(server):
    event = Event(server, players=10)
    over, _, paused, late, early = event.tables()
    over[1][0].post(f"/v1/matches/{over[0]}/call")
    event.rule(over[0], 1, 2)
    event.host.post(f"/v1/matches/{paused[0]}/pause", reason="A dispute")
    for match, players in (early, late):
        players[1].post(f"/v1/matches/{match}/call")
    eventually(lambda: counts(event) == {"playing": 4, "paused": 1, "called": 2, "away": 3})

    one = desk(event, first=3)["tables"]["pageInfo"]
    assert order(event, first=3) == [(5, "CALLED"), (4, "CALLED"), (3, "PAUSED")]
    assert order(event, after=one["endCursor"]) == [(2, "AWAY"), (1, None)]
    assert (one["hasNextPage"], desk(event, first=5)["tables"]["pageInfo"]["hasNextPage"]) == (True, False)
    assert [bool(at) for at in of_seats(tables(event, table=4)[0], "calledAt")] == [False, True]

    event.host.post(f"/v1/matches/{early[0]}/call/close")
    assert order(event, first=2) == [(4, "CALLED"), (3, "PAUSED")]


def test_one_players_call_outlasts_the_closing_of_anothers(sqlite_server):
    event = Event(sqlite_server, players=2)
    [(match, players)] = event.tables()
    for player in players:
        player.post(f"/v1/matches/{match}/call")

    players[0].post(f"/v1/matches/{match}/call/close")

    assert order(event) == [(1, "CALLED")]


@pytest.mark.long
def test_a_page_folds_only_its_own_tables(start_node, monkeypatch):
    event = Event(start_node(), players=0, start=False)
    event.do("invites", names=[f"Player {number}" for number in range(40)])
    event.do("start")
    desk(event)
    read, readable = [], MatchRepository.readable
    monkeypatch.setattr(
        MatchRepository, "readable", lambda self, id, **how: read.append(id) or readable(self, id, **how)
    )

    shown = tables(event, first=2)

    assert read == [table["matchId"] for table in shown]
    assert counts(event)["away"] == 20


@pytest.mark.parametrize("closed", ["duplicate", "private"])
def test_an_organiser_who_plays_learns_nothing_of_play_at_a_closed_table(sqlite_server, closed):
    event = Event(sqlite_server, players=3, start=False, clock=BANK, **{closed: True})
    referee = sqlite_server.player("Referee")
    event.do("referees", playerIds=[referee.id])
    event.enter(event.host)
    event.do("start")

    def play_shown(caller):
        shown = {}
        for table in tables(event, caller):
            clocks = [value for name in ("toAct", "deadline", "secondsLeft") for value in of_seats(table, name)]
            is_own = event.host.id in of_seats(table, "playerId")
            shown[is_own] = {value is not None for value in (table["progress"], table["moves"], *clocks)}
        return shown

    assert play_shown(event.host) == {True: {True}, False: {False}}
    assert play_shown(referee) == play_shown(sqlite_server.admin) == {True: {True}, False: {True}}
    assert refusal(event.do, "pause", reason="Lunch").problem["key"] == "not-a-referee"


def test_yokohama_names_its_round(sqlite_server):
    event = Event(sqlite_server, players=2, game="yokohama")
    [(match, players)] = event.tables()
    assert tables(event)[0]["progress"] == "Choosing the first orders"

    for player in players:
        player.play(match, player.legal(match)[0])

    assert tables(event)[0]["progress"] == "Game round 1"


def test_yokohama_names_its_last_round_once_it_is_known():
    game = Yokohama()
    view = replace(Match(game, seats=2).view(), round=11, last_round=12)

    assert game.progress_text(view) == "Game round 11 of 12"


@pytest.mark.parametrize("game", [Sticks, FailsToTell])
def test_a_game_that_cannot_say_how_far_it_is_shows_its_moves(start_node, game):
    event = Event(start_node(games=f"{game.__module__}:{game.__name__}"), players=2, game=game.id)
    [(match, (first, _))] = event.tables()
    first.play(match, "take 1")

    [table] = tables(event)

    assert (table["progress"], table["moves"]) == (None, 1)


@pytest.mark.long
def test_a_table_that_cannot_be_read_hides_no_other_and_stops_no_break(start_node):
    first = start_node()
    event = Event(first)
    (bad, _), _ = event.tables()
    first.close()
    damage.rewrite(first.database, f"match:{bad}", 2, lambda data: b"!" + data)
    event.host = event.host.on(start_node())

    assert {table["number"]: table["readable"] for table in tables(event)} == {1: False, 2: True}
    assert event.do("pause", reason="Lunch") == {"changed": 1, "refused": 1}


@pytest.mark.parametrize("round", [None, 0, -1, 1])
def test_a_round_that_has_not_started_has_no_desk(sqlite_server, round):
    event = Event(sqlite_server, players=2, manualRounds=True)
    parameters = {} if round is None else {"round": round}

    assert refusal(desk, event, **parameters).problem["key"] == "round-not-started"
    assert event.do("pause", reason="Lunch") == {"changed": 0, "refused": 0}


def test_a_break_pauses_and_resumes_what_needs_it_and_a_repeat_does_nothing(server):
    event = Event(server, players=6)
    over, paused, playing = (match for match, _ in event.tables())
    event.rule(over, 1, 2)
    event.host.post(f"/v1/matches/{paused}/pause", reason="A dispute")

    assert event.do("pause", key="lunch", reason="Lunch") == {"changed": 1, "refused": 0}
    assert "Lunch" in event.host.events(playing)[-1]["text"]
    eventually(lambda: counts(event)["paused"] == 2)
    assert event.host.post(f"/v1/matches/{playing}/resume", reason="They play on")["paused"] is False
    event.do("pause", key="lunch", reason="Lunch")
    assert event.host.match(playing)["paused"] is False

    assert event.do("resume", reason="Back") == {"changed": 1, "refused": 0}
    assert not any(table["paused"] for table in tables(event))
