"""What a game or a referee may store as a result, and what a game may store as an event."""

from functools import partial

import pytest
from msgspec.structs import replace

from domain.canonical import encode
from domain.game import Event, GameFault, Result, ScoreLine, Standing
from domain.match import moves, referee
from domain.match.draft import BadEvent, Draft
from domain.refusal import Refusal
from domain.results import BadResult, check_result
from tests.domain.match.forger import changed, fault_of, rechained, verdict_of
from tests.domain.match.table import REFEREE, TOKYO, Table
from tests.services.authoring.sticks import Sticks, SticksTaken

FIRST, SECOND = Standing(0, 1, 3, (ScoreLine("Win", 3),)), Standing(1, 2, 0, ())


def with_first(**changes):
    return Result((replace(FIRST, **changes), SECOND))


def ending_with(result):
    game = Sticks()
    game.result = lambda state: None if state.winner is None else result
    return Table(game)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (Result((FIRST,)), r"exactly once, but it places \[0\]"),
        (Result(()), "exactly once"),
        (Result((FIRST, FIRST)), "exactly once"),
        (with_first(seat=2), "exactly once"),
        (with_first(seat="0"), "A seat in the result"),
        (with_first(rank=-1), "The rank of seat 0"),
        (with_first(rank=True), "The rank of seat 0"),
        (with_first(score=2**31), "The score of seat 0"),
        (with_first(score=3.0), "The score of seat 0"),
        (with_first(breakdown=None), "tuple of ScoreLine"),
        (with_first(breakdown=(ScoreLine(1, 3),)), "not text"),
        (with_first(breakdown=(ScoreLine("Win", 1.5),)), "The line 'Win'"),
        ((FIRST, SECOND), "must be a Result"),
    ],
)
def test_a_harmful_result_stops_the_move(result, cause):
    table = ending_with(result)

    with pytest.raises(BadResult, match=cause) as caught:
        table.resign(1)

    assert isinstance(caught.value, GameFault) and not isinstance(caught.value, Refusal)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (with_first(breakdown=()), "sums to 0"),
        (with_first(rank=0), "ranks must run from 1"),
        (Result([SECOND, FIRST]), "best first"),
    ],
)
def test_a_sloppy_result_ends_the_match_and_fails_only_the_strict_check(result, cause):
    table = ending_with(result)

    table.resign(1)

    assert encode(table.match.result) == encode(result)
    with pytest.raises(BadResult, match=cause):
        check_result(result, 2, strict=True)


def test_a_tie_passes_the_strict_check_and_a_huge_score_from_before_the_check_is_sound():
    check_result(Result((FIRST, replace(SECOND, rank=1), replace(SECOND, seat=2, rank=3))), 3, strict=True)
    table = ending_with(with_first(score=2**40, breakdown=(ScoreLine("Win", 2**40),)))

    moves.resign(Draft(table.match, "p1", table.now, str, in_place=True, checked=False), 1)

    assert not verdict_of(table.record(), games={"sticks": table.match.game}).skipped


class Unlisted(Event, frozen=True):
    topic = "Unlisted"


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Unlisted(), "Unlisted is not among the `event_types` of sticks"),
        (SticksTaken(0, "2"), "Expected `int`, got `str`"),
        (SticksTaken(0, object()), "cannot be stored"),
    ],
)
def test_an_event_that_could_not_be_read_back_stops_the_move(event, cause):
    table = Table(Sticks())
    table.match.game.decide = lambda *arguments: [event]

    with pytest.raises(BadEvent, match=cause):
        table.play()


def corrected(times, table=None, command=referee.set_result):
    table = table or Table(TOKYO).play_on(6)
    for count in range(times):
        table.do(REFEREE, command, [referee.Placing(0, 1, 100 + count), referee.Placing(1, 2)], "A miscount")
    return table


def referee_lines(result):
    return [sum(line.name == "referee" for line in each.breakdown) for each in result.standings]


def test_corrections_show_as_one_line_and_their_events_stop_growing():
    table = corrected(100)
    match, winner = table.match, table.match.result.standings[0]

    assert referee_lines(match.result) == [1, 0] and match.rulings == 100
    assert winner.score == sum(line.points for line in winner.breakdown) == 199
    assert [referee_lines(entry.event.result)[0] for entry in match.entries[-100:]] == list(range(1, 11)) * 10
    assert not verdict_of(table.record()).skipped


def test_a_record_leaves_format_1_only_once_corrections_are_summed():
    table = corrected(10)
    assert table.record()["formatVersion"] == 1
    table.do(REFEREE, referee.roll_back, 0, "Play again")
    assert corrected(10, table).record()["formatVersion"] == 1

    assert corrected(1, table).record()["formatVersion"] == 2
    table.do(REFEREE, referee.roll_back, 0, "Play again")
    record = corrected(1, table).record()
    assert record["formatVersion"] == 2 and not verdict_of(record).skipped
    assert "formatVersion" in fault_of(record | {"formatVersion": 1})


def test_a_record_with_any_number_of_stacked_lines_is_sound_also_after_a_further_correction():
    table = corrected(25, command=partial(referee.set_result, stack_all=True))
    record = table.record()
    last = len(record["events"]) - 1

    assert record["formatVersion"] == 1
    assert len(record["result"]["standings"][0]["breakdown"]) == 26 and not verdict_of(record).skipped
    forged = changed(record, last, "data", "result", "standings", 0, "breakdown", 12, "points", to=7)
    assert "breakdown[12].points" in fault_of(rechained(forged))
    assert referee_lines(corrected(1, table).match.stored_result) == [1, 0]
    assert not verdict_of(table.record()).skipped
