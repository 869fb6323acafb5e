"""SQLite or PostgreSQL behind one blocking interface: eventsourcing's recorder for events, and plain SQL beside it."""

import json
import secrets
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from eventsourcing.persistence import ApplicationRecorder, PersistenceError, StoredEvent

from services.settings import CannotStart

STORE_FORMAT = 1

KEPT_TABLES = {
    "meta": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    # Outside the log, because a name must be erasable.
    "names": "player TEXT PRIMARY KEY, name TEXT NOT NULL",
    "outages": "start_at BIGINT PRIMARY KEY, end_at BIGINT NOT NULL",
}
"""What a backup holds beside the log. Every other table is a projection, or the queue of webhooks."""

STORE_ERRORS = (PersistenceError, sqlite3.Error)

Row = Mapping[str, Any]


def cause_of(error: Exception) -> str:
    """Only the first line: the rest may quote stored data."""
    return str(error).strip().partition("\n")[0]


class Sql:
    """A transaction. Statements mark their parameters with `?` on both stores."""

    def __init__(self, cursor: Any, mark: str) -> None:
        self._cursor = cursor
        self._mark = mark

    def run(self, statement: str, *values: Any) -> None:
        self._cursor.execute(statement.replace("?", self._mark), values)

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        if rows := list(rows):
            self._cursor.executemany(statement.replace("?", self._mark), rows)

    def rows(self, statement: str, *values: Any) -> list[Row]:
        self.run(statement, *values)
        return list(self._cursor.fetchall())


class Direct(Protocol):
    """`heads` and `insert` for an event loop, with no thread between. Each takes one call at a time."""

    async def heads(self, streams: Collection[str]) -> dict[str, int]: ...

    async def insert(self, events: Sequence[StoredEvent]) -> None: ...

    def close(self) -> None: ...


class Database(ABC):
    recorder: ApplicationRecorder
    position: str
    """The column of `stored_events` that orders the whole log."""
    single_writer: bool
    _each_of: str

    @abstractmethod
    @contextmanager
    def transaction(self) -> Iterator[Sql]: ...

    @abstractmethod
    def rows(self, statement: str, *values: Any) -> list[Row]: ...

    @abstractmethod
    def lock_schema(self, sql: Sql) -> None:
        """Keep out other nodes that start at the same moment."""

    @abstractmethod
    def resume_positions(self, sql: Sql) -> None:
        """Go on counting after events that were copied in with their positions."""

    @abstractmethod
    def scrub(self) -> None:
        """Drop the old copies of deleted rows, as far as a client of the store can."""

    @abstractmethod
    def reconnect(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def prepare(self) -> str:
        """Create what is missing, and return the store's own secret."""
        try:
            with self.transaction() as sql:
                self.lock_schema(sql)
                for table, columns in KEPT_TABLES.items():
                    sql.run(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
                defaults = {"format": str(STORE_FORMAT), "secret": secrets.token_hex(32), "heartbeat": "0"}
                sql.run_many("INSERT INTO meta VALUES (?, ?) ON CONFLICT DO NOTHING", defaults.items())
                return readable_meta(sql.rows("SELECT name, value FROM meta"))["secret"]
        except STORE_ERRORS as error:
            raise CannotStart(
                f"Cannot write to the store ({cause_of(error)}). Give kifu a database of its own, with room and the "
                "right to write."
            ) from None

    def direct(self) -> Direct | None:
        return None

    def insert(self, events: Sequence[StoredEvent]) -> None:
        self.recorder.insert_events(events)

    def heads(self, streams: Iterable[str]) -> dict[str, int]:
        head = "SELECT MAX(originator_version) FROM stored_events WHERE originator_id = asked.value"
        rows = self.rows(f"SELECT asked.value, ({head}) AS head FROM {self._each_of}", json.dumps(list(streams)))
        return {row["value"]: row["head"] or 0 for row in rows}

    def stream(self, stream: str, after: int = 0) -> list[Row]:
        """`topic` and `state` of each event."""
        return self.rows(
            "SELECT topic, state FROM stored_events WHERE originator_id = ? AND originator_version > ? "
            "ORDER BY originator_version",
            stream,
            after,
        )

    def last_position(self) -> int:
        return int(self.rows(f"SELECT MAX({self.position}) AS last FROM stored_events")[0]["last"] or 0)


def readable_meta(rows: Iterable[Row]) -> dict[str, str]:
    meta = {row["name"]: row["value"] for row in rows}
    if int(meta["format"]) > STORE_FORMAT:
        raise CannotStart(
            f"This store has format {meta['format']}, from a newer release of kifu. "
            f"This one reads format {STORE_FORMAT}: upgrade kifu."
        )
    return meta


def open_database(location: str, create: bool = True) -> Database:
    """Without `create`, it is only for reading, and must be a store already."""
    # Imported here, so that an SQLite node never pays for loading psycopg.
    if is_postgres(location):
        from services.store.postgres import Postgres

        return Postgres(location, create)
    if "://" in location or location.strip() in ("", ":memory:"):
        raise CannotStart("The database must be the path of an SQLite file, or a postgresql:// URL.")
    from services.store.sqlite import SQLite

    return SQLite(location, create)


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))
