"""Lets a game keep working when the server has since taken the name of one of its types."""

import re
from contextlib import suppress
from typing import Any

from api.logs import logger
from domain.game import EventPayload, Game
from domain.match.payloads import MATCH_PAYLOAD_TYPES
from domain.shape import named_types

TAKEN_LATER = frozenset(
    {
        *(kind.__name__ for kind in (EventPayload, *MATCH_PAYLOAD_TYPES)),
        *("JsonPatchOperation", "MatchEndReason", "MatchPresence", "MatchSnapshot", "PatchOption"),
        *("SeatLeftReason", "UndoKind"),
    }
)
"""The server's type names that a game was once free to use."""


def give_way(game: Game[Any]) -> None:
    """Put the game's id before each such name in its views and details. It renames the game's own classes."""
    prefix = re.sub(r"[\W_]|^\d+", "", game.id.title()) or "Game"
    # `require_servable` names a type that cannot be inspected.
    with suppress(TypeError, NameError):
        for kind in named_types([game.view_type, game.details_type]):
            name = kind.__name__
            if name in TAKEN_LATER and kind.__module__.partition(".")[0] not in ("api", "domain", "services"):
                kind.__name__ = prefix + name
                logger.warning(
                    "kifu has a type called %s, so that of %s is served as %s.", name, game.id, prefix + name
                )
