"""What is said before a move about undoing it."""

import pytest

from domain.match import undo
from domain.match.finality import MatchFinality, finality
from kifu.engine import Match
from tests.domain.match.table import TOKYO, YOKOHAMA, Table
from tests.services.authoring.small_games import Guess, Moved


def test_in_yokohama_it_foretells_what_each_move_leaves_open():
    table, seen = Table(YOKOHAMA, 2, options={"maxRounds": 12}), set()
    while not table.match.over:
        seat = table.match.waiting_for[0]
        move = table.random.choice(table.legal(seat))
        said = finality(table.match.game, table.match.play, seat, move)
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
        said = {finality(table.match.game, table.match.play, seat, move) for move in table.legal(seat)}
        assert said == {MatchFinality.SEALED}
        table.play(seat)


class Accusation(Guess):
    """A right guess wins at once. Its preview withholds the answer."""

    def outcome(self, state, seat, move, chance):
        return [Moved(seat, int(move == f"guess {state['hands'][1 - seat][0]}"))]

    def to_act(self, state):
        return () if any(state["points"]) else super().to_act(state)

    def preview(self, state, seat, move):
        return []


def test_it_does_not_answer_a_guess_that_the_games_preview_withholds():
    match = Match(Accusation())
    said = {finality(match.game, match.state, 0, move.notation) for move in match.legal_moves(0)}
    assert said == {MatchFinality.REVEALS}
