"""Whether a move could be undone again, told before it is made."""

from enum import StrEnum
from functools import reduce

from domain.chance import Chance
from domain.match.state import MatchState


class MatchFinality(StrEnum):
    """Why a free undo cannot be counted on after a move. After SEALED or PASSES_TURN, it lasts until others move."""

    REVEALS = "REVEALS"
    SEALED = "SEALED"
    PASSES_TURN = "PASSES_TURN"
    ENDS_GAME = "ENDS_GAME"


def finality(match: MatchState, seat: int, move: str) -> MatchFinality | None:
    """None if no move by another seat can come between this legal move and its undo.

    It tells no secret: it does not use the match's seed, nor what follows a sealed move or a reveal.
    """
    game = match.game
    happened = game.decide(match.play, seat, move, Chance(""))
    if happened[0].sealed:
        return MatchFinality.SEALED
    if any(event.reveals for event in happened):
        return MatchFinality.REVEALS
    to_act = game.to_act(reduce(game.evolve, happened, match.play))
    if not to_act:
        return MatchFinality.ENDS_GAME
    return MatchFinality.PASSES_TURN if set(to_act) != {seat} else None
