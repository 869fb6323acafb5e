"""One match, and the ways in which it could have ended. Each record is sound, and none is signed."""

from domain.match import referee
from tests.domain.match.forger import new_key
from tests.domain.match.table import REFEREE, TOKYO, Table

KEY, NEWER_KEY, STRANGER = new_key(), new_key(), new_key()
NAMES = {"p0": "Aki", "p1": "Zoé"}


def _resigned_by(seat, more_moves=0):
    table = Table(TOKYO).play_on(4 + more_moves)
    table.resign(seat)
    return table


def _corrected():
    table = _resigned_by(1)
    table.do(REFEREE, referee.set_result, [referee.Placing(0, 2), referee.Placing(1, 1)], "Cheating")
    return table


WON, LOST, LOST_LATER, CORRECTED = (
    table.record() | {"names": NAMES} for table in (_resigned_by(1), _resigned_by(0), _resigned_by(0, 4), _corrected())
)
END = len(WON["events"])
SHARED = Table(TOKYO).play_on(4).match.version
"""The last version that all of them have in common."""
