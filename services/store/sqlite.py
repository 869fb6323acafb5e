"""The store in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteDatastore

from services.settings import CannotStart
from services.store.database import STORE_ERRORS, Database, Row, Sql

# Some builds default to a weaker `synchronous` in WAL mode. secure_delete really erases a name. The size limit lets
# the write-ahead log shrink again after a long read.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", f"journal_size_limit={64 << 20}")
_BUSY_SECONDS = 10


class _DurablePool(SQLiteConnectionPool):
    def __init__(self, path: Path, writes: bool) -> None:
        super().__init__(db_name=str(path), pool_size=8, pool_timeout=60)
        self._path = path
        self._writes = writes

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(self._path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        try:
            tables = {row["name"] for row in connection.execute("SELECT name FROM sqlite_master")}
            if tables and "stored_events" not in tables:
                raise sqlite3.DatabaseError("it holds another program's tables")
            # SQLite would read the missing end of a page as zeros.
            if not self._writes and self._path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
                raise sqlite3.DatabaseError("the file is cut short")
            for pragma in _PRAGMAS if self._writes else ("query_only=ON",):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error as error:
            connection.close()
            raise PersistenceError(error) from error
        return SQLiteConnection(connection, max_age=None)


class SQLite(Database):
    position = "rowid"
    single_writer = True
    _each_of = "json_each(?) AS asked"

    def __init__(self, location: str, create: bool) -> None:
        path = Path(location).expanduser().resolve()
        self._store = SQLiteDatastore(str(path), originator_id_type="text")
        self._store.pool = _DurablePool(path, writes=create)
        self.recorder = recorder = SQLiteApplicationRecorder(self._store)
        if not create:
            return
        try:
            if not path.exists():
                # The file holds the seeds of live matches.
                path.touch(0o600)
            recorder.create_table()
        except (OSError, *STORE_ERRORS) as error:
            self.close()
            raise CannotStart(
                f"Cannot use {location} as an SQLite store ({error}). Name a kifu store, or a new file in a folder "
                "that you may write to."
            ) from None

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self._store.transaction(commit=True) as cursor:
            yield Sql(cursor, "?")

    def rows(self, statement: str, *values: Any) -> list[Row]:
        with self._store.get_connection(commit=False) as connection, connection.cursor() as cursor:
            return cursor.execute(statement, values).fetchall()

    def lock_schema(self, sql: Sql) -> None:
        # Any write takes the file's lock. Without it, a transaction that reads first fails instead of waiting.
        sql.run("DELETE FROM stored_events WHERE 0")

    def resume_positions(self, sql: Sql) -> None:
        """A rowid always follows the largest."""

    def scrub(self) -> None:
        if self.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]:
            raise PersistenceError("a long read holds the write-ahead log")

    def reconnect(self) -> None:
        """A connection to a file outlives a full disk."""

    def close(self) -> None:
        self._store.close()
