"""A match at one version and in one sight. It has no `id`, so no client's cache takes it for the live match."""

from typing import TYPE_CHECKING

import msgspec

from domain.shape import Shape
from services.matches.shapes import Match

_ABOUT = """A match at one version. It has the fields of Match, with `matchId` in place of `id`.

So a client's cache keeps it apart from the live match.
"""

if TYPE_CHECKING:
    MatchSnapshot = Shape
else:
    MatchSnapshot = msgspec.defstruct(
        "MatchSnapshot",
        [("match_id" if field.name == "id" else field.name, field.type) for field in msgspec.structs.fields(Match)],
        bases=(Shape,),
        frozen=True,
        module=__name__,
        namespace={"__doc__": _ABOUT},
    )


def snapshot_of(match: Match) -> MatchSnapshot:
    return MatchSnapshot(*msgspec.structs.astuple(match))
