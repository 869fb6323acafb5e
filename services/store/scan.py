"""Reads all of a store's events at one moment, for a backup or a check. Every function here blocks."""

from collections.abc import Iterator
from hashlib import sha256

import msgspec

from services.store.database import Database, Query, logged_event
from services.store.events import LoggedEvent

SEAL = "seal"
"""The row of `meta` that holds a backup's seal."""

_PAGE = 5000


class Seal(msgspec.Struct):
    """Sums up the events that a backup was made with, so that none can go missing or change unnoticed."""

    last: int
    """The position of the last event. A backup that has been served since has more."""
    events: int = 0
    checksum: str = "0"

    def add(self, event: LoggedEvent) -> None:
        """The order of the events does not matter."""
        if event.cursor <= self.last:
            named = f"{event.cursor} {event.stream} {event.version} {event.topic} ".encode()
            self.events += 1
            self.checksum = f"{int(self.checksum, 16) ^ int.from_bytes(sha256(named + event.data).digest()):x}"


class Scan:
    """Use it inside `Database.snapshot`."""

    def __init__(self, database: Database, query: Query, last: int) -> None:
        self._query = query
        self._position = database.position
        self._select = database.select_events
        self._last = last

    def in_log_order(self) -> Iterator[list[LoggedEvent]]:
        """Page by page."""
        position, after = self._position, 0
        statement = f"{self._select} WHERE {position} > ? AND {position} <= ? ORDER BY {position} LIMIT {_PAGE}"
        while rows := self._query(statement, after, self._last):
            yield list(map(logged_event, rows))
            after = rows[-1]["place"]

    def by_stream(self) -> Iterator[LoggedEvent]:
        """Each stream's events in order, one stream after another."""
        key = "originator_id, originator_version"
        rows = self._query(f"{self._select} ORDER BY {key} LIMIT {_PAGE}")
        while rows:
            yield from (logged_event(row) for row in rows if row["place"] <= self._last)
            # By its position, because a damaged name would not come back as the bytes that it was read from.
            after = f"SELECT {key} FROM stored_events WHERE {self._position} = ?"
            rows = self._query(
                f"{self._select} WHERE ({key}) > ({after}) ORDER BY {key} LIMIT {_PAGE}", rows[-1]["place"]
            )
