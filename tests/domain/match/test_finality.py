"""What is said before a move about undoing it."""

import pytest

from domain.match import undo
from domain.match.finality import MatchFinality, finality
from tests.domain.match.table import TOKYO, YOKOHAMA, Table


def test_in_yokohama_it_foretells_what_each_move_leaves_open():
    table, seen = Table(YOKOHAMA, 2, options={"maxRounds": 12}), set()
    while not table.match.over:
        seat = table.match.waiting_for[0]
        move = table.random.choice(table.legal(seat))
        said = finality(table.match, seat, move)
        table.play(seat, move)
        match, step = table.match, table.match.steps[-1]
        seen.add(said)
        if said is not MatchFinality.SEALED:
            assert undo.can_undo(match, seat) == (said in (None, MatchFinality.PASSES_TURN))
            assert (said is MatchFinality.REVEALS) == step.reveals
        if said is None:
            assert match.waiting_for == (seat,)
    assert seen >= {None, MatchFinality.SEALED, MatchFinality.PASSES_TURN, MatchFinality.ENDS_GAME}


@pytest.mark.parametrize("seats", [1, 3])
def test_a_sealed_answer_is_sealed_for_the_first_seat_and_the_last(seats):
    table = Table(TOKYO, seats)
    for seat in range(seats):
        assert {finality(table.match, seat, move) for move in table.legal(seat)} == {MatchFinality.SEALED}
        table.play(seat)
