"""Remembers the JSON of a selection on a match or a part of it, so that each is encoded once.

The key is the object's identity, never a match or a version. Shapes are frozen, and the presenter builds a separate
object for each sight, so a remembered frame can only reach someone who was just handed that very object.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Raw

from api.wire import encode

Select = Callable[[Any], Any]

_MOST_BYTES = 32 * 1024 * 1024
_PART_BYTES = 500
_MATCH_BYTES = 32 * 1024


class Frames:
    def __init__(self) -> None:
        self._tables: list[dict[int, tuple[Raw, object]]] = []
        self._bytes = 0

    def remembering(self, select: Select, is_match: bool) -> Select:
        """A frame keeps its object alive, and a match weighs the same however few of its fields are selected."""
        weight = _MATCH_BYTES if is_match else _PART_BYTES
        table: dict[int, tuple[Raw, object]] = {}

        def remembered(source: object) -> Raw:
            if (known := table.get(id(source))) is not None:
                return known[0]
            data = encode(select(source))
            self._bytes += len(data) + weight
            if self._bytes > _MOST_BYTES:
                self._forget()
            if not table:
                self._tables.append(table)
            # Holding the object keeps its id from being reused.
            frame = Raw(data)
            table[id(source)] = (frame, source)
            return frame

        return remembered

    def _forget(self) -> None:
        for table in self._tables:
            table.clear()
        self._tables, self._bytes = [], 0
