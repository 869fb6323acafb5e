"""Whether a move could be undone again, told before it is made."""

from enum import StrEnum
from functools import reduce
from typing import Any

from domain.chance import Chance
from domain.game import Game


class MatchFinality(StrEnum):
    """Why a free undo cannot be counted on after a move. After SEALED or PASSES_TURN, it lasts until others move."""

    REVEALS = "REVEALS"
    SEALED = "SEALED"
    PASSES_TURN = "PASSES_TURN"
    ENDS_GAME = "ENDS_GAME"


def finality(game: Game[Any], state: Any, seat: int, move: str) -> MatchFinality | None:
    """None if no move by another seat can come between this legal move and its undo.

    It uses neither the match's seed, nor what follows a sealed move or a reveal, nor what the game's preview withholds.
    """
    happened = list(game.decide(state, seat, move, Chance("")))
    if happened[0].sealed:
        return MatchFinality.SEALED
    if any(event.reveals for event in happened):
        return MatchFinality.REVEALS
    # Withheld events may answer a guess, and so may the seat that acts after them.
    if list(game.preview(state, seat, move))[: len(happened)] != happened:
        return MatchFinality.REVEALS
    to_act = game.to_act(reduce(game.evolve, happened, state))
    if not to_act:
        return MatchFinality.ENDS_GAME
    return MatchFinality.PASSES_TURN if set(to_act) != {seat} else None
