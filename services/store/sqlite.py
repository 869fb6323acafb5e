"""The store in one SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.persistence import DataError, IntegrityError, OperationalError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from services.settings import CannotStart
from services.store.database import STORE_ERRORS, Database, Predecessors, Query, Row, Sql
from services.store.events import NO_TIP, Tip, as_bytes, tip_of
from services.store.file_lock import locked

_PRAGMAS = (
    "journal_mode=WAL",
    # Some builds default to a weaker setting in WAL mode.
    "synchronous=FULL",
    # On macOS, a plain fsync leaves the data in the drive's cache.
    "fullfsync=ON",
    "checkpoint_fullfsync=ON",
    # It really erases a name.
    "secure_delete=ON",
    # It lets the write-ahead log shrink again after a long read.
    f"journal_size_limit={64 << 20}",
)
_BUSY_SECONDS = 10
# Old builds of SQLite take 999 values in a statement.
_EVENTS_PER_STATEMENT = 240

_TIPS = """
SELECT originator_id, originator_version, state FROM json_each(?) AS asked CROSS JOIN stored_events
WHERE originator_id = asked.value
AND originator_version = (SELECT MAX(originator_version) FROM stored_events WHERE originator_id = asked.value)
"""
_NAMED_EVENTS = """
SELECT originator_id, originator_version, state FROM json_each(?) AS asked CROSS JOIN stored_events
WHERE originator_id = json_extract(asked.value, '$[0]') AND originator_version = json_extract(asked.value, '$[1]')
"""


class _SQLiteSql:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, *values: Any) -> None:
        self.rows(statement, *values)

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        if rows := list(rows):
            self._connection.executemany(statement, rows)

    def rows(self, statement: str, *values: Any) -> list[Row]:
        return self._connection.execute(statement, values).fetchall()


def _connect(path: Path, *, writes: bool) -> sqlite3.Connection:
    """A connection that waits for the disk, and leaves other programs' files alone."""
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # By default, one damaged byte of text fails the whole query, as if the store were away.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    try:
        tables = {row["name"] for row in connection.execute("SELECT name FROM sqlite_master")}
        if tables and "stored_events" not in tables:
            raise sqlite3.DatabaseError("it holds another program's tables")
        # SQLite would read the missing end of a page as zeros.
        if not writes and path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
            raise sqlite3.DatabaseError("the file is cut short")
        for pragma in _PRAGMAS if writes else ("query_only=ON",):
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error as error:
        connection.close()
        raise PersistenceError(error) from error
    return connection


class _Pool(SQLiteConnectionPool):
    """eventsourcing's pool, with kifu's connections. It serves the reads."""

    def __init__(self, path: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(db_name=str(path), pool_size=12, pool_timeout=60)
        self._connect = connect

    def _create_connection(self) -> SQLiteConnection:
        return SQLiteConnection(self._connect(), max_age=None)


class _Writer:
    """The one connection that writes.

    A pool would hand out its connections in turn, and each drops its cache of pages when another has written.
    """

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        self._connect = connect
        self._connection: sqlite3.Connection | None = None
        self._turn = threading.Lock()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """The errors that callers tell apart are raised as the library's, as on PostgreSQL."""
        with self._turn:
            connection = self._connection = self._connection or self._connect()
            try:
                with connection:
                    connection.execute("BEGIN")
                    yield connection
            except sqlite3.IntegrityError as error:
                raise IntegrityError(error) from error
            except sqlite3.DataError as error:
                raise DataError(error) from error
            except sqlite3.OperationalError as error:
                raise OperationalError(error) from error

    def close(self) -> None:
        with self._turn:
            if self._connection:
                self._connection.close()


class _Recorder(SQLiteApplicationRecorder):
    def __init__(self, datastore: SQLiteDatastore, writer: _Writer) -> None:
        super().__init__(datastore)
        self._writer = writer

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """The library's insert, with a check of the keyword `predecessors` in the same transaction."""
        rows = [(each.originator_id, each.originator_version, each.topic, each.state) for each in stored_events]
        with self._writer.transaction() as connection:
            # The write comes first: a transaction that reads first fails, instead of waiting, if another one writes.
            _insert_rows(connection, rows)
            if predecessors := kwargs.get("predecessors"):
                _require_stored(connection, predecessors)


def _require_stored(connection: sqlite3.Connection, predecessors: Predecessors) -> None:
    names = msgspec.json.encode([(stream, tip.version) for stream, tip in predecessors]).decode()
    rows = connection.execute(_NAMED_EVENTS, [names])
    found = {(stream, tip_of(version, as_bytes(state))) for stream, version, state in rows}
    if not found.issuperset(predecessors):
        raise IntegrityError("an event does not follow the one that it was written for")


def _insert_rows(connection: sqlite3.Connection, rows: Sequence[Sequence[Any]]) -> None:
    """Not `executemany`, which waits for the GIL after each row while every other writer waits for it."""
    for start in range(0, len(rows), _EVENTS_PER_STATEMENT):
        some = rows[start : start + _EVENTS_PER_STATEMENT]
        marks = ", ".join(["(?, ?, ?, ?)"] * len(some))
        connection.execute(f"INSERT INTO stored_events VALUES {marks}", [value for row in some for value in row])


class SQLite(Database):
    position = "rowid"
    single_writer = True

    def __init__(self, location: str, *, writes: bool) -> None:
        self._location = location
        path = Path(location).expanduser().resolve()
        connect = partial(_connect, path, writes=writes)
        self._store = SQLiteDatastore(str(path), originator_id_type="text")
        self._store.pool = _Pool(path, connect)
        self._writer = _Writer(connect)
        self.recorder = _Recorder(self._store, self._writer)
        if not writes:
            return
        try:
            if not path.exists():
                # The file holds the seeds of live matches.
                path.touch(0o600)
            self.rows("SELECT 1")
        except (OSError, *STORE_ERRORS) as error:
            self.close()
            raise CannotStart(
                f"Cannot use {location} as an SQLite store ({error}). Name a kifu store, or a new file in a folder "
                "that you may write to."
            ) from None

    @contextmanager
    def transaction(self, *, patient: bool = False) -> Iterator[Sql]:
        with self._writer.transaction() as connection:
            yield _SQLiteSql(connection)

    def run(self, statement: str, *values: Any) -> None:
        with self.transaction() as sql:
            sql.run(statement, *values)

    def rows(self, statement: str, *values: Any) -> list[Row]:
        with self._store.get_connection(commit=False) as connection, connection.cursor() as cursor:
            return cursor.execute(statement, values).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[tuple[Query, int]]:
        # Appends commit whole and in order, so no long transaction is needed. One would block the erasure of names.
        yield self.rows, self.last_position()

    def tips(self, streams: Collection[str]) -> dict[str, Tip]:
        tips = dict.fromkeys(streams, NO_TIP)
        for row in self.rows(_TIPS, json.dumps(list(streams))):
            tips[row["originator_id"]] = tip_of(row["originator_version"], as_bytes(row["state"]))
        return tips

    def settled_position(self) -> int:
        return self.last_position()

    def columns(self, query: Query) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for row in query(
            "SELECT t.name AS owner, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' ORDER BY c.cid"
        ):
            found.setdefault(row["owner"], []).append(row["name"])
        return found

    def drop_index(self, sql: Sql, name: str) -> None:
        sql.run(f"DROP INDEX IF EXISTS {name}")

    def lock_schema(self, sql: Sql) -> None:
        # Any write takes the file's lock, and this one needs no table.
        sql.run("PRAGMA user_version = 0")

    def without_older_nodes(self) -> AbstractContextManager[object]:
        return locked(self._location, advice="This release must migrate the store. Stop the older one first.")

    def refuse_older_nodes(self, sql: Sql, store_format: int) -> None:
        """No older server runs during a migration, and none starts on a newer format."""

    def resume_positions(self, sql: Sql) -> None:
        """A rowid always follows the largest."""

    def file_faults(self) -> list[str]:
        return [
            row["integrity_check"] for row in self.rows("PRAGMA integrity_check(3)") if row["integrity_check"] != "ok"
        ]

    def scrub(self) -> None:
        if self.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]:
            raise PersistenceError("a long read holds the write-ahead log")

    def is_lost_connection(self, error: BaseException) -> bool:
        return False

    def reconnect(self) -> None:
        """A connection to a file outlives a full disk."""

    def close(self) -> None:
        self._writer.close()
        self._store.close()
