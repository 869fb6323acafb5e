"""A match's scores over time, as clients see them."""

from typing import Annotated

from domain.shape import Shape, doc


class MatchScores(Shape, frozen=True):
    """The running scores from one version on."""

    version: Annotated[int, doc("The event that brought them about.")]
    scores: Annotated[tuple[int, ...], doc("By seat.")]


class MatchScoreHistory(Shape, frozen=True):
    """How the scores came about. Undone moves are left out."""

    changes: Annotated[
        tuple[MatchScores, ...],
        doc("The start, each change, and any result that differs. Empty while the caller's `view` is null."),
    ]
