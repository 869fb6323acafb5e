"""Any mix of moves and undos ends in the same game as the surviving moves alone."""

from collections import Counter
from functools import reduce

import msgspec
import pytest

from domain.match import events, referee
from domain.match.fold import blank, fold
from domain.match.record import Record
from domain.match.terms import ClockKind, ClockRule, OnTimeout
from domain.match.verify import verify
from tests.domain.match.mix import act_at_random
from tests.domain.match.table import GAMES, LONDON, REFEREE, TOKYO, YOKOHAMA, Table


def surviving_moves_alone(match):
    """From the log and the rules, with none of the fold's bookkeeping."""
    game, undone = match.game, set()
    for entry in match.entries:
        if isinstance(entry.event, events.MovesUndone):
            undone.update(entry.event.versions)
    play = reduce(game.evolve, game.setup(match.initial, match.chance()), match.initial)
    for entry in match.entries:
        if entry.version in undone:
            continue
        if entry.move:
            play = reduce(game.evolve, game.decide(play, entry.seat, entry.move, match.chance()), play)
        elif isinstance(entry.event, events.SeatResigned):
            play = reduce(game.evolve, game.resign(play, entry.event.seat, match.chance()), play)
    return play


def check(match):
    play = surviving_moves_alone(match)
    assert match.play == play
    assert match.to_act == match.game.to_act(play)
    assert match.result == match.game.result(play)
    assert match.over == (match.result is not None)
    assert fold(blank(match.game, match.terms, match.secret, match.components), match.entries) == match


@pytest.mark.parametrize(
    ("game", "options"),
    [(TOKYO, {"powers": "SPECIAL_STATIONS"}), (LONDON, {"powers": "PENCILS", "objectives": True}), (YOKOHAMA, None)],
    ids=["tokyo", "london", "yokohama"],
)
def test_any_mix_of_moves_and_undos_equals_the_surviving_moves_and_a_cold_fold_and_verifies(game, options):
    met = Counter()
    for seed in range(8):
        outcome = [None, *OnTimeout][seed % 4]
        clock = outcome and ClockRule(ClockKind.BANK, 300, 2, outcome)
        table = Table(game, game.min_seats + seed % (5 - game.min_seats), seed, options, clock=clock)
        for _ in range(130):
            version = table.match.version
            act_at_random(table)
            if table.match.version > version and isinstance(table.match.entries[-1].event, events.MovesUndone):
                check(table.match)
        check(table.match)
        if not table.match.over:
            table.do(REFEREE, referee.abort, "Time to go home")
        assert not verify(msgspec.convert(table.record(), Record), GAMES).skipped
        for event in (entry.event for entry in table.match.entries):
            met.update([event.topic, getattr(event, "kind", None), getattr(event, "reopens", None) and "reopens"])

    assert all(met[each] >= 2 for each in (*events.UndoKind, "SeatResigned", "SeatTimedOut", "MatchPaused")), met
    assert met["reopens"]
