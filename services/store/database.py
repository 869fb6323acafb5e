"""SQLite or PostgreSQL behind one blocking interface: an eventsourcing recorder for events, and plain SQL beside it."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from eventsourcing.persistence import ApplicationRecorder, PersistenceError, StoredEvent

from services.settings import CannotStart
from services.store.events import LoggedEvent, StreamEvent, Tip, as_bytes

STORE_FORMAT = 5

_KEPT_FROM_FORMAT = {
    1: ("meta", "names", "outages"),
    3: ("entered_names", "logins", "handles", "token_notes", "closings", "chat", "webhook_urls"),
    4: ("signing_keys", "later_secrets"),
}


def kept_tables(store_format: int) -> tuple[str, ...]:
    return tuple(table for first, tables in _KEPT_FROM_FORMAT.items() if first <= store_format for table in tables)


KEPT_TABLES = kept_tables(STORE_FORMAT)
"""What a backup holds beside the log. Every other table can be worked out again, or matters only for a short time."""

STORE_ERRORS = (PersistenceError, sqlite3.Error)

Row = Mapping[str, Any]
Query = Callable[..., list[Row]]
Predecessors = Sequence[tuple[str, Tip]]
"""Streams, each with an event that it must hold for an append to be stored."""


def cause_of(error: BaseException) -> str:
    """Only the first line: the rest may quote stored data."""
    return str(error).strip().partition("\n")[0]


class Sql(Protocol):
    """A transaction. Statements mark their parameters with `?` on both stores."""

    def run(self, statement: str, *values: Any) -> None: ...

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None: ...

    def rows(self, statement: str, *values: Any) -> list[Row]: ...


class Direct(Protocol):
    """`tips` and `insert` for an event loop, with no thread between. Each takes one call at a time."""

    async def tips(self, streams: Collection[str]) -> dict[str, Tip]: ...

    async def insert(self, events: Sequence[StoredEvent], predecessors: Predecessors = ()) -> None: ...

    def close(self) -> None: ...


class Database(ABC):
    recorder: ApplicationRecorder
    position: str
    """The column of `stored_events` that orders the whole log."""
    single_writer: bool
    """True for SQLite, where one transaction writes at a time."""

    @abstractmethod
    def transaction(self, *, patient: bool = False) -> AbstractContextManager[Sql]:
        """A durable write. PostgreSQL ends one that stands idle for two seconds, unless it is `patient`."""

    @abstractmethod
    def run(self, statement: str, *values: Any) -> None:
        """One durable write, which holds no lock while it waits for this process."""

    @abstractmethod
    def rows(self, statement: str, *values: Any) -> list[Row]: ...

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[tuple[Query, int]]:
        """A way to read, and a last position. The events up to it are a state that the store really had."""

    @abstractmethod
    def tips(self, streams: Collection[str]) -> dict[str, Tip]:
        """The last event of each stream, or NO_TIP."""

    @abstractmethod
    def settled_position(self) -> int:
        """The highest position up to which no append is still open. A reader of the whole log stops there."""

    @abstractmethod
    def columns(self, query: Query) -> dict[str, list[str]]:
        """The tables in the store's own schema, each with the names of its columns."""

    @abstractmethod
    def drop_index(self, sql: Sql, name: str) -> None:
        """Drop an index, if the store's own schema has it."""

    @abstractmethod
    def lock_schema(self, sql: Sql) -> None:
        """Keep out other nodes that change tables at the same moment."""

    @abstractmethod
    def without_older_nodes(self) -> AbstractContextManager[object]:
        """Held during a migration, on a store that could not refuse an older node's writes afterwards."""

    @abstractmethod
    def refuse_older_nodes(self, sql: Sql, store_format: int) -> None:
        """From this transaction on, refuse writes by nodes that know only earlier formats."""

    @abstractmethod
    def resume_positions(self, sql: Sql) -> None:
        """Go on counting after events that were copied in with their positions."""

    @abstractmethod
    def file_faults(self) -> list[str]:
        """What the database's own check finds wrong below the level of rows."""

    @abstractmethod
    def scrub(self) -> None:
        """Drop the old copies of deleted rows, as far as a client of the store can."""

    @abstractmethod
    def is_lost_connection(self, error: BaseException) -> bool:
        """Whether an error says that the whole store is away, and not only that one statement failed."""

    @abstractmethod
    def reconnect(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def prepare(self) -> str:
        """The store's first secret."""
        try:
            return self.meta()["secret"]
        except STORE_ERRORS as error:
            raise CannotStart(f"Cannot read the store ({cause_of(error)}).") from None

    def meta(self) -> dict[str, str]:
        """The store's settings. Raises CannotStart if they are damaged, or from a newer release."""
        return readable_meta(self.rows("SELECT name, value FROM meta"))

    def direct(self) -> Direct | None:
        return None

    def insert(self, events: Sequence[StoredEvent], predecessors: Predecessors = ()) -> None:
        """Store all the events or none. Raises IntegrityError if a version is taken or a predecessor is missing."""
        self.recorder.insert_events(events, predecessors=predecessors)

    def read_stream(self, stream: str, after: int = 0, limit: int | None = None) -> list[StreamEvent]:
        stored = self.recorder.select_events(stream, gt=after, limit=limit)
        return [StreamEvent(stream, each.originator_version, each.topic, as_bytes(each.state)) for each in stored]

    def stream(self, stream: str, after: int = 0) -> list[Row]:
        """`topic` and `state` of each event."""
        return [{"topic": each.topic, "state": each.data} for each in self.read_stream(stream, after)]

    def read_log(self, after: int, until: int, limit: int, topics: Sequence[str] = ()) -> list[LoggedEvent]:
        """Events of all streams in order, or only those of some topics. `until` must be settled."""
        # Not through the recorder, which would make an object of its own for each row. Projections read every move.
        position = self.position
        of_topics = f"AND topic IN ({', '.join('?' * len(topics))})" if topics else ""
        statement = (
            f"{self.select_events} WHERE {position} > ? AND {position} <= ? {of_topics} ORDER BY {position} LIMIT ?"
        )
        return [logged_event(row) for row in self.rows(statement, after, until, *topics, limit)]

    def last_position(self) -> int:
        last: int = self.rows(self.select_last_position)[0]["last"]
        return last

    @property
    def select_events(self) -> str:
        """The start of a query whose rows `logged_event` takes."""
        return f"SELECT {self.position} AS place, originator_id, originator_version, topic, state FROM stored_events"

    @property
    def select_last_position(self) -> str:
        return f"SELECT COALESCE(MAX({self.position}), 0) AS last FROM stored_events"


def logged_event(row: Row) -> LoggedEvent:
    stream, topic = str(row["originator_id"]), str(row["topic"])
    return LoggedEvent(stream, row["originator_version"], topic, as_bytes(row["state"]), row["place"])


def readable_meta(rows: Iterable[Row]) -> dict[str, str]:
    meta = {row["name"]: str(row["value"]) for row in rows}
    if not (meta.get("format", "").isdecimal() and int(meta["format"]) and meta.get("secret")):
        raise CannotStart("This store is damaged: its table `meta` has no format or no secret. Use a backup.")
    if int(meta["format"]) > STORE_FORMAT:
        raise CannotStart(
            f"This store has format {meta['format']}, from a newer release of kifu. "
            f"This one reads format {STORE_FORMAT}: upgrade kifu."
        )
    return meta


def open_database(location: str, create: bool = True, store_format: int = STORE_FORMAT) -> Database:
    """Open a store, and create it or migrate it to `store_format`.

    Without `create` it is only for reading, must be a store already, and keeps the format that it has.
    """
    # Imported here, because they import this module, and so that an SQLite node never pays for loading psycopg.
    from services.store.migrations import migrate

    database: Database
    if is_postgres(location):
        from services.store.postgres import Postgres

        database = Postgres(location, writes=create)
    elif "://" in location or location.strip() in ("", ":memory:"):
        raise CannotStart("The database must be the path of an SQLite file, or a postgresql:// URL.")
    else:
        from services.store.sqlite import SQLite

        database = SQLite(location, writes=create)
    try:
        if create:
            migrate(database, store_format)
    except BaseException:
        database.close()
        raise
    return database


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))
