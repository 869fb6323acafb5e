"""Finds events in the whole log, in either direction, with a bound on the work of one search."""

from collections.abc import Sequence
from typing import Any

import msgspec

from services.store.database import logged_event
from services.store.event_store import EventStore
from services.store.events import Cursor, LoggedEvent

LONGEST_SCAN = 50_000
"""One search passes over at most this many places in the log."""


class Criteria(msgspec.Struct, frozen=True):
    """An event must meet each one that is given."""

    prefix: str | None = None
    streams: Sequence[str] = ()
    topics: Sequence[str] = ()
    """In lower case."""
    without_prefixes: Sequence[str] = ()


class LogSearch:
    """It has a lane of its own, so a long search delays no move."""

    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._lane = store.new_lane("log-search")

    async def find(
        self, criteria: Criteria, start: Cursor, most: int, backwards: bool
    ) -> tuple[list[LoggedEvent], Cursor | None]:
        """Up to `most` events beyond `start`, and the next search's start, which is None at the end of the log."""
        end = await self._store.end_of_log()
        # Events lie above `low`, up to and including `high`.
        low, high = (0, min(start - 1, end)) if backwards else (start, end)
        stopped = None
        # Named streams are read through their own index, which bounds the work by their length.
        if high - low > LONGEST_SCAN and not criteria.streams:
            low, high = (high - LONGEST_SCAN, high) if backwards else (low, low + LONGEST_SCAN)
            stopped = Cursor(low + 1 if backwards else high)
        events = await self._events(criteria, low, high, most + 1, backwards)
        return events[:most], events[most - 1].cursor if len(events) > most else stopped

    async def _events(self, criteria: Criteria, low: int, high: int, limit: int, backwards: bool) -> list[LoggedEvent]:
        position = self._store.database.position
        # The sum keeps the planner from walking the whole log in order, in search of one short stream.
        place = f"{position} + 0" if criteria.streams else position
        conditions: list[tuple[str, Sequence[Any]]] = [(f"{place} > ? AND {place} <= ?", [low, high])]
        conditions += [("SUBSTR(originator_id, 1, ?) <> ?", [len(each), each]) for each in criteria.without_prefixes]
        if criteria.prefix:
            conditions.append(("SUBSTR(originator_id, 1, ?) = ?", [len(criteria.prefix), criteria.prefix]))
        for column, choices in (("originator_id", criteria.streams), ("LOWER(topic)", criteria.topics)):
            if choices:
                conditions.append((f"{column} IN ({', '.join('?' * len(choices))})", choices))
        rows = await self._lane.rows(
            f"{self._store.database.select_events} "
            f"WHERE {' AND '.join(text for text, _ in conditions)} ORDER BY {place} {'DESC' * backwards} LIMIT ?",
            *(value for _, values in conditions for value in values),
            limit,
        )
        return [logged_event(row) for row in rows]
