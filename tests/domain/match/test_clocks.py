"""Clocks to the millisecond. tests/services/matches/test_clocks.py shows that a server runs them."""

import pytest

from domain.match import moves, referee, undo
from domain.match.terms import Bot, ClockKind, ClockRule, OnTimeout
from tests.domain.match.table import REFEREE, TOKYO, YOKOHAMA, Table, each_game, refused

BANK, PER_MOVE = ClockRule(ClockKind.BANK, 100, 10), ClockRule(ClockKind.PER_MOVE, 100)
each_kind = pytest.mark.parametrize("clock", [BANK, PER_MOVE], ids=["bank", "per move"])


def left(table, seat):
    """Seconds until the seat's deadline."""
    return (table.match.deadline(seat) - table.now) / 1000


def time_out(table):
    table.now = table.match.due
    table.do(None, moves.time_out_overdue)


@pytest.mark.parametrize(("clock", "then"), [(BANK, [80, 60]), (PER_MOVE, [100, 100])])
def test_a_clock_runs_only_while_its_seat_is_to_act(clock, then):
    table = Table(TOKYO, clock=clock)
    table.wait(30)
    table.play(0)
    assert table.match.deadline(0) is None and left(table, 1) == 70
    table.wait(20)
    table.play(1)

    assert [left(table, 0), left(table, 1)] == then


@pytest.mark.parametrize(("clock", "after"), [(BANK, 110 - 7 + 10), (PER_MOVE, 100)])
def test_a_yokohama_turn_of_many_steps_is_one_move(clock, after):
    table = Table(YOKOHAMA, clock=clock).play_on(2)
    seat, deadline = table.turn, table.match.deadline(table.turn)
    table.wait(7)
    table.play(seat, YOKOHAMA.default_move(table.match.play, seat))
    assert table.match.deadline(seat) == deadline

    table.play_turn()
    table.play_turn()

    assert left(table, seat) == after


@each_game
@each_kind
def test_undoing_a_sealed_move_gains_no_time(game, clock):
    table = Table(game, clock=clock)
    for spent in (5, 10, 15):
        table.wait(5)
        table.play(0)
        table.undo(0)
        assert left(table, 0) == left(table, 1) == 100 - spent


@each_kind
def test_undoing_the_end_of_a_turn_gains_no_time_and_costs_the_next_seat_none(clock):
    table = Table(YOKOHAMA, clock=clock).play_on(2)
    seat, full = table.turn, left(table, table.turn)
    for spent in (5, 10, 15):
        table.wait(5)
        table.play_turn()
        assert left(table, 1 - seat) == full
        table.wait(20)
        while undo.can_undo(table.match, seat):
            table.undo(seat)
        assert left(table, seat) == full - spent and table.match.deadline(1 - seat) is None


@each_game
@each_kind
def test_nobody_loses_time_to_a_pause(game, clock):
    table = Table(game, clock=clock)
    table.wait(30)
    table.do(REFEREE, referee.pause, "Fire drill")
    assert table.match.due is None
    table.wait(1000)
    table.do(None, moves.time_out_overdue)
    table.do(REFEREE, referee.resume, "All clear")

    assert [left(table, 0), left(table, 1)] == [70, 70]


def test_a_turn_that_a_resignation_ends_during_a_pause_starts_the_next_on_time():
    table = Table(TOKYO, 3, clock=PER_MOVE)
    table.play(0)
    table.play(1)
    table.do(REFEREE, referee.pause, "Seat 2 is unwell")
    table.resign(2)
    table.wait(500)
    table.do(REFEREE, referee.resume, "Go on")

    assert [left(table, 0), left(table, 1)] == [100, 100]


def test_an_outage_is_given_back_once_and_only_for_as_long_as_the_clock_ran():
    table = Table(TOKYO, clock=BANK)
    start = table.now
    table.wait(500)
    for outage in [(start - 9000, start - 1), (start - 5000, start + 20_000), (start + 30_000, table.now)] * 2:
        table.do(None, moves.credit_outage, *outage)

    assert left(table, 0) == 90
    assert [entry.event.topic for entry in table.match.entries].count("ClocksExtended") == 2


@each_game
@each_kind
def test_default_moves_let_the_other_seat_finish(game, clock):
    table = Table(game, clock=clock)
    assert "not up" in refused(table.do, None, moves.time_out, 1)
    while not table.match.over:
        if 0 in table.match.waiting_for:
            table.play(0)
        else:
            time_out(table)
            assert not undo.can_undo(table.match, 1)

    assert {entry.actor for entry in table.match.entries if entry.seat == 1} == {None}
    assert table.match.result and not table.match.resigned


def test_the_seat_whose_time_ran_out_first_forfeits_first():
    table = Table(TOKYO, clock=ClockRule(ClockKind.BANK, 100, 0, OnTimeout.FORFEIT))
    table.play(0)
    table.wait(1)
    table.play(1)
    table.wait(200)

    table.do(None, moves.time_out_overdue)

    assert list(table.match.resigned) == [1]
    assert table.match.result.standings[0].seat == 0


@each_game
@pytest.mark.parametrize("outcome", OnTimeout)
def test_a_rollback_undoes_a_time_out_and_leaves_time_to_move(game, outcome):
    table = Table(game, 3, clock=ClockRule(ClockKind.BANK, 100, 0, outcome))
    table.play(0)
    table.play(1)
    before, version = table.match.play, table.match.version
    time_out(table)
    assert (table.match.bot_at(2) is Bot.STRONG) == (outcome is OnTimeout.BOT)
    assert (2 in table.match.resigned) == (outcome is OnTimeout.FORFEIT)

    table.do(REFEREE, referee.roll_back, version, "The wifi was down")

    assert table.match.play == before and left(table, 2) == 60
    table.play(2)
