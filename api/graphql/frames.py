"""Remembers the JSON of a selection on a match or a part of it, so that each is encoded once.

The key is the object's identity, never a match or a version. Shapes are frozen, and the presenter builds a separate
object for each sight, so a remembered frame can only reach someone who was just handed that very object.
"""

from collections import deque
from collections.abc import Callable
from typing import Any

from msgspec import Raw, Struct

from api.wire import encode

Select = Callable[[Any], Any]


Table = dict[int, Raw]
"""The frames of one selection, by the id of their object."""


class _Frame(Struct, gc=False):
    source: object
    """Holding the object keeps its id from being reused."""
    table: Table
    weight: int


class _Shelf:
    """The oldest frames go one by one. Freeing or collecting many at once would be the longest pause of a node."""

    def __init__(self, room: int, overhead: int) -> None:
        """A frame keeps its object alive, which weighs about `overhead` however few of its fields are selected."""
        self._room, self._overhead = room, overhead
        self._frames: deque[_Frame] = deque()

    def remembering(self, select: Select) -> tuple[Table, Select]:
        table: Table = {}

        def remember(source: object) -> Raw:
            json = table[id(source)] = Raw(encode(select(source)))
            frame = _Frame(source, table, len(json) + self._overhead)
            self._frames.append(frame)
            self._room -= frame.weight
            while self._room < 0:
                oldest = self._frames.popleft()
                del oldest.table[id(oldest.source)]
                self._room += oldest.weight
            return json

        return table, remember


class Frames:
    def __init__(self) -> None:
        # A whole match is shared only within one version. Its parts outlast several.
        self._matches = _Shelf(4 * 1024 * 1024, 32 * 1024)
        self._parts = _Shelf(4 * 1024 * 1024, 500)

    def remembering(self, select: Select, is_match: bool) -> tuple[Table, Select]:
        """An empty table, and the function that gives and enters the frame of an object that the table lacks."""
        return (self._matches if is_match else self._parts).remembering(select)
