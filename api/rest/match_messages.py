"""Encodes a streamed Match, or the patch between two, once for all who were handed the same objects.

The key is identity, never a match's id or version. The presenter builds a separate Match for each sight and language,
so a message can only reach a reader who holds the very objects that it was made from.
"""

from collections.abc import Callable

from api.rest.json_patch import json_patch
from api.wire import encode
from services.matches.shapes import Match
from services.recent import Recent

_ROOM_BYTES = 8 * 1024 * 1024
# About what the views weigh that a message keeps alive.
_VIEW_BYTES = 32 * 1024


class MatchMessages:
    def __init__(self, room: int = _ROOM_BYTES) -> None:
        # Holding the two matches keeps their ids from being reused.
        self._known: Recent[tuple[int, int], tuple[bytes, Match | None, Match]]
        self._known = Recent(room, lambda known: len(known[0]) + _VIEW_BYTES)

    def whole(self, match: Match) -> bytes:
        return self._message(None, match)

    def patching(self) -> Callable[[Match], bytes]:
        """An encoder for one stream: the first Match whole, and each later one as a patch to the one before."""
        last: Match | None = None

        def encoded(match: Match) -> bytes:
            nonlocal last
            earlier, last = last, match
            return self._message(earlier, match)

        return encoded

    def _message(self, earlier: Match | None, match: Match) -> bytes:
        key = (id(earlier), id(match))
        if known := self._known.peek(key):
            return known[0]
        message = encode(match) if earlier is None else json_patch(earlier, match)
        self._known.keep(key, (message, earlier, match))
        return message
