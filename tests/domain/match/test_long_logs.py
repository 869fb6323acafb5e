"""The work for one event, command or view does not grow with the log. It is counted, never timed."""

import copy
from collections import Counter

import msgspec
import pytest

from domain.game import SPECTATOR
from domain.match import events, moves, referee, undo
from domain.match.draft import Draft
from domain.match.fold import apply, blank
from domain.match.record import Record
from domain.match.state import MatchState
from domain.match.terms import ADMIN, ClockKind, ClockRule, OnTimeout
from domain.match.verify import verify
from domain.refusal import Refusal
from tests.domain.match.mix import act_at_random
from tests.domain.match.table import GAMES, REFEREE, TOKYO, Table, each_game


def free_undo(table):
    seat = table.turn
    table.play(seat, table.match.game.default_move(table.match.play, seat))
    table.undo(seat)


def takeback(table):
    version = table.match.version
    table.play_on(7)
    table.do("p0", undo.request_takeback, version, None)
    table.do("p1", undo.answer_takeback, True)


def rollback(table):
    version = table.match.version
    table.play_on(7)
    table.do(REFEREE, referee.roll_back, version, "Again")


def long_match(game, again, times, **terms):
    table = Table(game, options={"maxRounds": 30} if game is not TOKYO else None, **terms).play_on(44)
    for _ in range(times):
        again(table)
    return table


class Watched(list):
    """A log that counts the entries that are read from it."""

    read = 0

    def __getitem__(self, index):
        found = super().__getitem__(index)
        self.read += len(found) if isinstance(index, slice) else 1
        return found

    def __iter__(self):
        self.read += len(self)
        return super().__iter__()

    def __reversed__(self):
        return (self[index] for index in reversed(range(len(self))))


@each_game
@pytest.mark.parametrize(("again", "most"), [(free_undo, 1), (takeback, 40), (rollback, 40)])
def test_no_event_of_a_long_log_evolves_or_reads_more_than_a_few_others(game, again, most):
    match = long_match(game, again, 60).match
    counting, evolved = copy.copy(game), []
    counting.evolve = lambda state, event: evolved.append(event) or game.evolve(state, event)
    cold = blank(counting, match.terms, match.secret, match.components)
    cold.entries = Watched()

    for entry in match.entries:
        evolved.clear()
        cold.entries.read = 0
        apply(cold, entry)
        assert len(evolved) <= most and cold.entries.read <= most + 10

    assert game.view(cold.play, SPECTATOR) == game.view(match.play, SPECTATOR)
    assert sum(step.snapshot is not None for step in cold.steps) <= 7


def test_a_plain_match_keeps_few_snapshots_and_pays_for_that_in_its_first_rollback_alone():
    counting, evolved = copy.copy(TOKYO), []
    counting.evolve = lambda state, event: evolved.append(event) or TOKYO.evolve(state, event)
    table = Table(counting, 4, takebacks=False, referees=()).play_on(100)
    target = table.match
    assert sum(step.snapshot is not None for step in target.steps) == 5

    costs = []
    for _ in range(3):
        version = table.match.version
        table.play_on(7)
        evolved.clear()
        table.do(ADMIN, referee.roll_back, version, "Again")
        costs.append(len(evolved))
        assert table.match.play == target.play

    assert costs[0] < 200 and max(costs[1:]) <= 40


def test_commands_and_views_read_little_of_a_long_log():
    match = long_match(TOKYO, free_undo, 200, clock=ClockRule(ClockKind.BANK, 100)).match
    log = match.entries = Watched(match.entries)

    def do(actor, command, *arguments):
        command(Draft(match, actor, 0, lambda: "", in_place=True), *arguments)

    assert match.rated and match.has_moved(1) and not match.out_of_time and not undo.can_undo(match, 0)
    do("p0", undo.request_takeback, None, None)
    do("p1", undo.answer_takeback, True)
    do(REFEREE, referee.roll_back, 20, "From the start")
    with pytest.raises(Refusal, match="nothing is redone"):
        do(REFEREE, referee.roll_back, 30, "Into undone play")
    do("p0", moves.resign, 0)

    # The rollback visits each undo that it reaches back over, once for all.
    assert match.over and log.read < 200 + 120 < len(log)


def test_verify_never_copies_the_match(monkeypatch):
    table = long_match(TOKYO, free_undo, 5)
    table.resign(0)
    monkeypatch.delattr(MatchState, "copy")

    assert not verify(msgspec.convert(table.record(), Record), GAMES).skipped


@pytest.mark.parametrize("outcome", OnTimeout)
def test_what_the_fold_keeps_count_of_equals_a_search_of_the_log(outcome):
    met = Counter()
    for seed in range(3):
        table = Table(TOKYO, 3, seed, clock=ClockRule(ClockKind.BANK, 300, 2, outcome))
        for _ in range(200):
            earlier, cancelled_earlier = table.match, set(table.match.cancelled)
            act_at_random(table)
            match, log = table.match, table.match.entries
            undos = [entry for entry in log if isinstance(entry.event, events.MovesUndone)]
            cancelled = {version for entry in undos for version in entry.event.versions}
            standing = [entry for entry in log if entry.version not in cancelled]
            time_outs = [entry for entry in standing if isinstance(entry.event, events.SeatTimedOut)]
            resignations = [entry for entry in log if isinstance(entry.event, events.SeatResigned)]

            assert match.cancelled == cancelled and earlier.cancelled == cancelled_earlier
            assert list(match.time_outs) == [entry.version for entry in time_outs]
            assert set(match.timed_out) == {entry.event.seat for entry in time_outs}
            assert list(match.endings) == [e.version for e in standing if isinstance(e.event, events.MatchFinished)]
            assert match.undone_resignations == {
                e.event.seat: e.version for e in resignations if e.version in cancelled
            }
            assert match.movers == {entry.seat for entry in log if entry.move and entry.actor}
            assert match.rulings == sum(entry.actor == REFEREE for entry in log)
            met.update(time_outs=len(time_outs), given_back=len(match.undone_resignations), rulings=match.rulings)

        def inside(undos, match=match):
            return {version for undo in undos for version in range(match.undone_from(undo), undo)}

        assert inside(match.undos) == inside(entry.version for entry in undos)

    assert all(met.values()), met
