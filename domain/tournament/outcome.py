"""A table's result, as a tournament stores it."""

from domain.match.terms import Stored


class Outcome(Stored, frozen=True):
    """How a table ended. Ranks and scores go by seat."""

    version: int
    """The match's event that says so. A correction has a higher one."""
    ranks: tuple[int, ...]
    scores: tuple[int, ...]
    resigned: tuple[int, ...] = ()
    aborted: bool = False
    by_ruling: bool = False
    """A referee gave places that the scores of a whole game do not bear out."""
    ruled: bool = False
    """A referee set the result, whatever it is. The first policy does not store this."""
    idle: tuple[int, ...] = ()
    """Seats that came, but whose game ended before their first move. The first policy does not store these."""
