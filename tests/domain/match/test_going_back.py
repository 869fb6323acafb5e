"""What an undo, a takeback and a rollback do to the clocks from policy 2 on."""

from collections import Counter
from contextlib import suppress

import pytest

from domain.match import calls, events, moves, referee, undo
from domain.match.fold import as_of
from domain.match.terms import ClockKind, ClockRule, OnTimeout
from domain.policy import FIRST_POLICY, POLICY
from domain.refusal import Refusal
from tests.domain.match.forger import verdict_of
from tests.domain.match.mix import act_at_random
from tests.domain.match.table import REFEREE, TOKYO, YOKOHAMA, Table, each_game, refused
from tests.domain.match.test_clocks import BANK, PER_MOVE, each_kind, time_out


def timed(game, clock, seats=2, seed=0):
    return Table(game, seats, seed, clock=clock, policy=POLICY)


def readings(table):
    return [clock.left_at(table.now) / 1000 for clock in table.match.clocks]


def take_back(table, seat, to_version=None, answer_after=0):
    table.do(f"p{seat}", undo.request_takeback, to_version, None)
    table.wait(answer_after)
    for other in undo.yet_to_accept(table.match):
        table.do(f"p{other}", undo.answer_takeback, True)


@pytest.mark.parametrize(("policy", "after"), [(FIRST_POLICY, [280, 60]), (POLICY, [80, 80])])
def test_twenty_takebacks_gain_nothing_and_cost_the_rival_no_waiting(policy, after):
    table = Table(TOKYO, clock=BANK, policy=policy)
    for _ in range(20):
        table.wait(1)
        table.play(0)
        take_back(table, 0, answer_after=3)

    assert readings(table) == after


@each_kind
def test_the_rival_gets_back_a_turn_that_is_undone_and_the_asker_pays_for_their_own(clock):
    table = timed(YOKOHAMA, clock).play_on(2)
    seat, before, version = table.turn, readings(table), table.match.version
    table.wait(30)
    table.play_turn()
    table.wait(20)
    table.play_turn()
    table.wait(5)

    take_back(table, seat, version, answer_after=3)

    spent = 38 if clock is BANK else 30
    assert (readings(table)[seat], readings(table)[1 - seat]) == (before[seat] - spent, before[1 - seat])


@each_kind
def test_a_low_clock_stays_low_against_a_bot(clock):
    table = timed(TOKYO, ClockRule(clock.kind, 100, 0, OnTimeout.BOT))
    table.play(0)
    time_out(table)
    table.do(None, moves.play, 1, "pass")
    table.wait(95)
    table.play(0)

    take_back(table, 0)

    assert readings(table)[0] == 5 and table.match.takeback is None


@each_kind
def test_a_rollback_sets_the_clocks_as_they_were_and_keeps_added_time(clock):
    table = timed(TOKYO, clock)
    version = table.match.version
    table.wait(70)
    table.play(0)
    table.wait(10)
    table.play(1)
    table.do(REFEREE, referee.add_time, 7, 1, "A spilt drink")
    table.wait(10)

    table.do(REFEREE, referee.roll_back, version, "A dispute")

    assert readings(table) == [30, 37]


@pytest.mark.parametrize("outcome", OnTimeout)
@pytest.mark.parametrize("keeps_the_time_out", [False, True])
def test_only_the_seat_that_ran_out_is_topped_up(outcome, keeps_the_time_out):
    table = timed(TOKYO, ClockRule(ClockKind.BANK, 100, 0, outcome), seats=3)
    table.wait(90)
    table.play(0)
    table.play(1)
    version = table.match.version
    time_out(table)
    if keeps_the_time_out and outcome is not OnTimeout.BOT:
        version += 1

    table.do(REFEREE, referee.roll_back, version, "The wifi was down")

    assert readings(table) == [10, 10, 60]


def test_a_late_move_is_not_a_time_out_and_cannot_be_taken_back_for_a_refill():
    table = timed(TOKYO, PER_MOVE)
    table.play(1)
    table.now += 100_200
    table.play(0)

    assert "no time on your clock" in refused(take_back, table, 0)


def test_going_back_to_a_sealed_move_does_not_revive_a_refill_that_was_undone():
    table = timed(TOKYO, BANK, seats=3)
    table.play(0)
    table.play(1)
    table.undo(0)

    take_back(table, 1)

    assert readings(table) == [100, 100, 100]


def interfere(table):
    """Anything at all, with a referee's added time and calls among it."""
    random = table.random
    seat = random.randrange(table.match.terms.seats)
    with suppress(Refusal):
        match random.randrange(25):
            case 0:
                table.do(REFEREE, referee.add_time, random.randint(1, 20), random.choice([seat, None]), "Noise")
            case 1:
                table.do(f"p{seat}", calls.call)
            case 2:
                table.do(random.choice([REFEREE, f"p{seat}"]), calls.close)
            case 3 | 4:
                table.do(f"p{seat}", undo.request_takeback, None, None)
                table.wait(2)
                for other in undo.yet_to_accept(table.match):
                    table.do(f"p{other}", undo.answer_takeback, True)
            case _:
                act_at_random(table)
    table.do(None, moves.time_out_overdue)


def reading(match, version, at, seat):
    """What the seat's clock read at that time, with the log folded anew up to that version."""
    return as_of(match, version).clocks[seat].left_at(at)


def check_undo(match, entry, met):
    undone, first = entry.event, entry.event.versions[0]
    since = match.entries[first - 1 : entry.version]
    before, after, then = (as_of(match, version) for version in (entry.version - 1, entry.version, first - 1))
    for seat, clock in enumerate(after.clocks):
        if after.bot_at(seat) or seat in after.resigned:
            continue
        left, had = clock.left_at(entry.at), before.clocks[seat].left_at(entry.at)
        added = sum(
            1000 * each.event.seconds
            for each in since
            if isinstance(each.event, events.MatchTimeAdded) and each.event.seat in (seat, None)
        )
        had_then = then.clocks[seat].left_at(since[0].at)
        for each in since[:-1]:
            # A sealed move from before then may have been undone since, which gave the seat that turn's clock again.
            if (
                isinstance(each.event, events.MovesUndone)
                and each.event.seat == seat
                and each.event.versions[0] < first
            ):
                had_then = reading(match, each.version, each.at, seat)
        timed_out = any(isinstance(each.event, events.SeatTimedOut) and each.event.seat == seat for each in since)
        if undone.kind is not events.UndoKind.FREE and (timed_out or not had_then):
            met["time-out"] += 1
        elif seat == undone.seat:
            assert left <= had_then + added, entry
            assert left <= had or match.terms.clock.kind is ClockKind.PER_MOVE, entry
            met[undone.kind] += 1
        elif undone.kind is not events.UndoKind.FREE:
            assert left <= had_then + added, entry
            asked = next((e for e in reversed(since) if isinstance(e.event, events.TakebackRequested)), entry)
            if undone.kind is events.UndoKind.TAKEBACK and not then.cancelled:
                assert left >= min(had_then, reading(match, asked.version, asked.at, seat)), entry
            met["rival"] += 1


@each_game
@pytest.mark.parametrize("kind", ClockKind)
@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param([*range(1, 6), 32], marks=pytest.mark.long)], ids=["one", "more"]
)
def test_nobody_ever_gains_time_by_going_back(game, kind, seeds):
    met = Counter()
    for seed in seeds:
        rule = ClockRule(kind, 90, 10 if kind is ClockKind.BANK else 0, list(OnTimeout)[seed % 3])
        table = timed(game, rule, seats=3, seed=seed)
        for _ in range(150):
            interfere(table)

        for entry in table.match.entries:
            if isinstance(entry.event, events.MovesUndone):
                check_undo(table.match, entry, met)
        with suppress(Refusal):
            table.do(REFEREE, referee.abort, "Enough")
        assert verdict_of(table.record()).skipped == []

    assert met[events.UndoKind.FREE] and met[events.UndoKind.TAKEBACK] and met["rival"]
