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
