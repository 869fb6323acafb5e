"""A game whose code is at fault harms only its own matches."""

import threading

import pytest

from services import limits
from tests.backends import eventually
from tests.harness import TOKYO, refusal
from tests.services.matches.bad_games import BotHangs, EventViewHangs, OmitsASeat, RulesHang, SeatOneHasNoMoves, names
from tests.services.matches.rule_change import AFTER, BEFORE

FORFEIT = {"kind": "PER_MOVE", "seconds": 60, "onTimeout": "FORFEIT"}


def test_a_result_that_omits_a_seat_is_never_stored(start_node):
    node = start_node(games=names(OmitsASeat))
    id, (aki, _) = node.match(OmitsASeat.id)
    before = aki.match(id)

    assert refusal(aki.post, f"/v1/matches/{id}/resign").code == "INTERNAL"

    assert aki.match(id) == before
    assert [edge["node"]["status"] for edge in aki.get("/v1/matches")["edges"]] == ["ACTIVE"]
    assert aki.get(f"/v1/games/{OmitsASeat.id}/leaderboard")["edges"] == []


def test_a_bot_that_hangs_is_stopped_and_the_default_move_is_played(start_node, monkeypatch, caplog):
    monkeypatch.setattr(limits, "BOT_SECONDS", 0.1)
    node = start_node(games=names(BotHangs))
    aki = node.player()
    id = aki.post("/v1/matches", game=BotHangs.id, seats=2, bots=["STRONG"])["id"]

    aki.play(id, "take 3")

    eventually(lambda: aki.legal(id), 60)
    assert [event["move"] for event in aki.events(id) if event["move"]] == ["take 3", "take 1"]
    assert "The bot of bot-hangs took over 0.1 s" in caplog.text


def test_bots_that_hang_leave_clocks_and_other_owners_bots_alone(start_node, monkeypatch):
    # They hang for longer than the test may last, so the others get on only if they never wait for them.
    monkeypatch.setattr(limits, "BOT_SECONDS", 3600)
    node = start_node(games=names(BotHangs))
    hog, aki = node.player(), node.player()
    for _ in range(40):
        hog.play(hog.post("/v1/matches", game=BotHangs.id, seats=2, bots=["STRONG"])["id"], "take 1")
    against_a_bot = aki.post("/v1/matches", game=TOKYO, seats=2, bots=["STRONG"])["id"]
    timed = hog.post("/v1/matches", game=TOKYO, seats=1, clock=FORFEIT)["id"]

    node.clock.advance(61)

    eventually(lambda: hog.match(timed)["status"] == "FINISHED")
    eventually(lambda: not aki.match(against_a_bot)["seats"][1]["toAct"], 60)


@pytest.mark.long
def test_rules_that_hang_are_interrupted_and_their_match_is_set_aside(start_server):
    server = start_server(games=names(RulesHang))
    id, (aki, _) = server.match(RulesHang.id)
    other, (bo,) = server.match(seats=1)

    assert "set aside" in refusal(aki.play, id, "take 1").detail

    assert "set aside" in refusal(aki.play, id, "take 1").detail
    assert bo.play(other, "pass")["receipt"]
    assert server.log().count(f"match:{id} is set aside: its game's code hangs") == 1


def test_hangs_in_threads_free_the_threads_and_set_the_game_aside(start_node, monkeypatch, caplog):
    monkeypatch.setattr(limits, "LONG_GAME_SECONDS", 0.1)
    monkeypatch.setattr("services.matches.presenter._EVENTS_ON_THE_LOOP", 0)
    node = start_node(games=names(EventViewHangs))
    *hanging, (untouched, _) = [node.match(EventViewHangs.id) for _ in range(limits.GAME_HANGS + 1)]
    other, (aki,) = node.match(seats=1)

    for id, (player, _) in hanging:
        assert "This match cannot be read" in refusal(player.events, id).detail

    # Each hang is counted in its own thread, as that ends.
    eventually(lambda: "kifu-work" not in [thread.name for thread in threading.enumerate()])
    monkeypatch.setattr(limits, "LONG_GAME_SECONDS", 60)
    assert "The game event-view-hangs is set aside" in refusal(aki.events, untouched).detail
    assert "is set aside" in refusal(aki.post, "/v1/matches", game=EventViewHangs.id, seats=2).detail
    assert caplog.text.count("its code keeps hanging") == 1
    assert aki.events(other)


@pytest.mark.long
def test_a_match_that_cannot_be_shown_leaves_a_players_other_turns_alone(start_server):
    server = start_server(games=names(SeatOneHasNoMoves))
    bad, (aki, bo) = server.match(SeatOneHasNoMoves.id)
    aki.play(bad, "take 1")

    with bo.socket() as socket:
        socket.subscribe("subscription { myTurn { id } }")
        eventually(lambda: f"match:{bad} is set aside" in server.log())
        good = bo.post("/v1/matches", game=TOKYO, seats=1)["id"]

        assert socket.next()["id"] == good


def test_a_node_with_older_rules_does_not_take_a_match_back_to_them(postgres, start_node):
    database = postgres.new_database()
    older, newer = start_node(database, games=BEFORE), start_node(database, games=AFTER)
    id, (aki,) = older.match(f"house-{TOKYO}", seats=1)
    assert aki.on(newer).play(id, "pass")["rulesVersion"] == 2

    refused = refusal(aki.play, id, "pass")

    assert refused.code == "UNAVAILABLE" and "newer rules" in refused.detail
    assert aki.on(newer).play(id, "pass")["rulesVersion"] == 2
    assert [event["type"] for event in aki.events(id)].count("MatchRulesChanged") == 1
