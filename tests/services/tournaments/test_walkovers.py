"""What a walkover is, with a real match at the table, and how it counts in the next seating."""

import pytest
from msgspec.structs import replace

from domain.match.moves import play
from domain.match.terms import Bot, OnTimeout
from domain.policy import POLICY
from domain.tournament import entries, rounds
from domain.tournament.results import ending
from domain.tournament.terms import Format
from tests.domain.tournament.club import HOST, Club
from tests.services.tournaments.test_rulings import Hall

LEAVING = {
    "no-show": lambda hall, player: hall.no_show(player),
    "withdrawal": lambda hall, player: hall.withdraw(player),
    "disqualification": lambda hall, player: hall.do(entries.disqualify, HOST, player, "Abuse"),
    "resignation": lambda hall, player: hall.table.resign(int(player[1:])),
}


def hall_of(seats=2, **terms):
    return Hall(seats, **{"policy": POLICY, "bye_points": 4.0, "rounds": 2} | terms)


def leave(hall, player, how="withdrawal"):
    LEAVING[how](hall, player)
    hall.direct()


def walkovers(hall):
    return [player for player, line in hall.lines.items() if line.records[0].walkover]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("how", LEAVING)
def test_it_is_a_walkover_when_every_opponent_goes_before_moving(how, seats):
    hall = hall_of(seats)
    hall.table.play(0)
    for seat in range(1, seats):
        leave(hall, f"p{seat}", how)
    winner = hall.lines["p0"]
    assert (walkovers(hall), ending(hall.state, hall.state.rounds[0], 0)) == (["p0"], "WALKOVER")
    assert (winner.points, winner.score_share, winner.opponent_strength) == (4, 0, 0)


@pytest.mark.parametrize(("movers", "walkover"), [((), ["p0"]), ((1,), ["p0"]), ((0, 1), [])])
def test_a_resignation_ends_a_game_only_if_both_have_moved(movers, walkover):
    hall = hall_of()
    for seat in movers:
        hall.table.play(seat)
    leave(hall, "p1", "resignation")
    assert (walkovers(hall), hall.points) == (walkover, {"p0": 4 if walkover else 5, "p1": 1})


def test_a_game_against_the_bot_in_a_no_shows_seat_is_a_walkover_whoever_wins_it():
    hall = hall_of(on_timeout=OnTimeout.DEFAULT_MOVE, duplicate=True, others=["a b", "c d"])
    hall.score(1, 900, 900)
    hall.score(2, 800, 800)
    while not hall.table.match.over:
        while 0 in hall.table.match.waiting_for:
            hall.table.play(0)
        hall.time_out()
    assert hall.points == {"a": 5, "b": 5, "p0": 4, "c": 1, "d": 1, "p1": 0}


def test_those_who_stay_at_a_larger_table_play_a_game_without_the_one_who_went():
    hall = hall_of(3)
    leave(hall, "p1")
    hall.rule(1, 3, 2, scores=(130, None, 70))
    assert walkovers(hall) == []
    assert {player: line.score_share for player, line in hall.lines.items()} == {"p0": 1.3, "p2": 0.7, "p1": 0}
    hall.finish_round()
    assert rounds.next_field(hall.state).played[0].tables == (("p0", "p2"),)


@pytest.mark.parametrize(
    ("ranks", "scores", "walkover"),
    [((1, 2), (None, None), ["p0"]), ((1, 2), (130, 70), []), ((2, 1), (None, None), []), ((1, 1), (None, None), [])],
)
def test_a_referee_can_say_that_the_game_was_played(ranks, scores, walkover):
    hall = hall_of()
    leave(hall, "p1")
    hall.rule(*ranks, scores=scores)
    assert walkovers(hall) == walkover


def test_the_winner_goes_on_in_a_knockout_even_if_a_bye_earns_nothing():
    hall = hall_of(format=Format.KNOCKOUT, rounds=None, bye_points=0.0, others=["a b"])
    leave(hall, "p0", "resignation")
    hall.score(1, 2, 1)
    hall.finish_round()
    assert hall.open_round().seating.players == {"p1", "a"}


def after_a_walkover(count, *tables, **terms):
    club = Club(count, table_size=2, rounds=2, policy=POLICY, **terms)
    club.open_round(*tables)
    club.score(0, 0, 0, ranks=(1, 2), resigned=(1,), idle=(0, 1))
    club.finish_round()
    return club


@pytest.mark.parametrize("id", "abcdef")
def test_the_winner_has_had_their_bye(id):
    club = after_a_walkover(4, "p1 p2", "p3 p4", bye_points=0.0, id=id)
    club.withdraw("p2")
    assert club.open_round().seating.byes in (("p3",), ("p4",))


def test_the_two_have_not_met_and_have_had_no_turn_order():
    clubs = [after_a_walkover(4, "p1 p2", "p3 p4", bye_points=0.0, id=id) for id in "abcdefgh"]
    for club in clubs:
        club.withdraw("p3")
        club.withdraw("p4")
    assert {club.open_round().seating.tables[0] for club in clubs} == {("p1", "p2"), ("p2", "p1")}

    club = after_a_walkover(6, "p1 p2", "p3 p4", "p5 p6", bye_points=0.0)
    assert {"p1", "p2"} in map(set, club.open_round().seating.tables)


@pytest.mark.parametrize("moves", [False, True])
def test_a_bot_has_played_once_it_has_moved(moves):
    hall = hall_of()
    match = hall.table.match
    match.seats = (match.seats[0], replace(match.seats[1], bot=Bot.STRONG))
    hall.table.play(0)
    if moves:
        hall.table.do(None, play, 1, match.game.default_move(hall.table.match.play, 1))
    leave(hall, "p1")
    assert walkovers(hall) == ([] if moves else ["p0"])
