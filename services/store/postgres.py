"""The store in PostgreSQL."""

import json
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import psycopg
from eventsourcing.postgres import PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row

from services.settings import CannotStart
from services.store.database import Database, Direct, Query, Row, Sql, cause_of
from services.store.events import NO_TIP, Tip
from services.store.postgres_direct import DirectPostgres
from services.store.postgres_recorder import PostgresRecorder
from services.store.postgres_statements import TIPS, WRITE_SETTINGS

_SCHEMA_LOCK = 0x6B696675
_MOST_CONNECTIONS = 10
# A node that freezes inside a transaction keeps its locks for this long.
_IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '2s'"
_NO_IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = 0"
_NOTICE_A_LOST_HOST = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 5, "keepalives_interval": 5}
_VARIABLES = {"connect_timeout": "PGCONNECT_TIMEOUT", "target_session_attrs": "PGTARGETSESSIONATTRS"}
# A broken connection, a server that is shutting down, and a server that has become a standby.
_LOST_CONNECTION_STATES = ("08", "57P", "25006")

# Before it takes positions, each append takes a shared advisory lock whose second key is the last position taken so
# far (see migration 2). The statement's snapshot is older than its look at the locks, so an append that is missing
# from the snapshot and holds no lock has either ended, or will take a position above `last`.
_OPEN_APPENDS = """
SELECT (SELECT COALESCE(MAX(notification_id), 0) FROM stored_events) AS last, ARRAY(
    SELECT objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid = 'stored_events'::regclass
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
) AS floors
"""

_REFUSE_OLDER_NODES = """
CREATE OR REPLACE FUNCTION kifu_refuse_older_nodes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF COALESCE(NULLIF(current_setting('kifu.format', true), ''), '1')::int < {format} THEN
        RAISE object_not_in_prerequisite_state
        USING MESSAGE = 'this store has format {format}, from a newer release of kifu: upgrade this node';
    END IF;
    RETURN NEW;
END $$
"""


class _PostgresSql:
    """Each call is one message with its parameters filled in, so a frozen node leaves no statement half sent."""

    def __init__(self, cursor: Any) -> None:
        self._cursor = cursor

    def run(self, statement: str, *values: Any) -> None:
        self._cursor.execute(_with_marks(statement), values)

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        marked = _with_marks(statement)
        if statements := [self._cursor.mogrify(marked, row) for row in rows]:
            self._cursor.execute(";".join(statements))

    def rows(self, statement: str, *values: Any) -> list[Row]:
        self.run(statement, *values)
        return list(self._cursor.fetchall())


def _with_marks(statement: str) -> str:
    return statement.replace("%", "%%").replace("?", "%s")


class _Datastore(PostgresDatastore):
    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        """The library would set a time-out for the session, which a pooler passes on to its other clients."""
        return lambda connection: None


def _connection_settings(url: str, writes: bool) -> dict[str, Any]:
    """kifu's defaults for libpq, without those that the URL or the environment sets."""
    defaults: dict[str, Any] = dict(_NOTICE_A_LOST_HOST)
    if writes:
        # Of several hosts in the URL, use the primary. A standby would also show a store that has gone back in time.
        defaults["target_session_attrs"] = "read-write"
    given = conninfo_to_dict(url).keys() | {name for name, variable in _VARIABLES.items() if variable in os.environ}
    settings = {name: value for name, value in defaults.items() if name not in given}
    return settings | {"client_encoding": "UTF8", "autocommit": True, "prepare_threshold": None}


def _require_usable(connection: psycopg.Connection[Any]) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise CannotStart(f"The database is in {encoding}. Create one with ENCODING 'UTF8', for any name.")
    if connection.execute("SELECT current_schema()").fetchone() == (None,):
        raise CannotStart("The search_path names no schema that exists and that kifu may use. Create the schema.")


class Postgres(Database):
    position = "notification_id"
    single_writer = False

    def __init__(self, url: str, *, writes: bool) -> None:
        self._url = url
        self._store = _Datastore(
            dbname="",
            host="",
            port="",
            user="",
            password="",
            originator_id_type="text",
            pool_size=2,
            max_overflow=_MOST_CONNECTIONS - 2,
        )
        self.recorder = PostgresRecorder(self._store)
        try:
            self._settings = _connection_settings(url, writes)
            with psycopg.connect(url, **self._settings) as connection:
                _require_usable(connection)
            self._open_pool()
        except psycopg.ProgrammingError:
            # Its message may quote the password.
            raise CannotStart("Cannot read the PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST/NAME.") from None
        except psycopg.Error as error:
            self.close()
            advice = "Start it, or correct --database"
            if "read-only" in str(error):
                advice = "Name the primary server, and give kifu the right to write"
            raise CannotStart(f"Cannot use PostgreSQL ({cause_of(error)}). {advice}.") from None

    def _open_pool(self) -> None:
        pool = self._store.pool
        # The URL as given, so that sslmode and the rest of libpq's settings count.
        pool.conninfo = self._url
        pool.kwargs = self._settings | {"row_factory": dict_row, "cursor_factory": psycopg.ClientCursor}
        pool.reconnect_timeout = 1
        # A request waits for a connection as long as the host says that one may take, and otherwise only briefly.
        pool.timeout = max(1, float(str(conninfo_to_dict(self._url).get("connect_timeout", 1))))
        pool.open(wait=True, timeout=30 + pool.timeout)

    @contextmanager
    def transaction(self, *, patient: bool = False) -> Iterator[Sql]:
        with self._begun(f"BEGIN; {WRITE_SETTINGS} {_NO_IDLE_LIMIT if patient else _IDLE_LIMIT}") as sql:
            yield sql

    @contextmanager
    def snapshot(self) -> Iterator[tuple[Query, int]]:
        with self._begun(f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_NO_IDLE_LIMIT}") as sql:
            yield sql.rows, sql.rows(self.select_last_position)[0]["last"]

    @contextmanager
    def _begun(self, begin: str) -> Iterator[Sql]:
        # The pool commits what is open when it gets the connection back, or rolls it back after an error.
        with self._store.cursor() as cursor:
            cursor.execute(begin)
            yield _PostgresSql(cursor)

    def run(self, statement: str, *values: Any) -> None:
        with self._store.cursor() as cursor:
            _PostgresSql(cursor).run(WRITE_SETTINGS + statement, *values)

    def rows(self, statement: str, *values: Any) -> list[Row]:
        with self._store.cursor() as cursor:
            return _PostgresSql(cursor).rows(statement, *values)

    def tips(self, streams: Collection[str]) -> dict[str, Tip]:
        rows = self.rows(TIPS % "?", json.dumps(list(streams)))
        found = {row["stream"]: Tip(row["originator_version"], row["digest"]) for row in rows}
        return dict.fromkeys(streams, NO_TIP) | found

    def settled_position(self) -> int:
        (row,) = self.rows(_OPEN_APPENDS)
        last: int = row["last"]
        # A lock's key holds the low 32 bits of a position. The rest are those that bring it nearest to `last`.
        floors = [last + (low_bits - last + 2**31) % 2**32 - 2**31 for low_bits in row["floors"]]
        return min([last, *floors])

    def columns(self, query: Query) -> dict[str, list[str]]:
        rows = query(
            "SELECT relname, array_agg(attname::text ORDER BY attnum) AS names "
            "FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid "
            "WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema()) "
            "AND relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped GROUP BY relname"
        )
        return {row["relname"]: row["names"] for row in rows}

    def direct(self) -> Direct | None:
        # The event loop of Windows cannot watch another library's socket.
        return None if sys.platform == "win32" else DirectPostgres(self._url, self._settings)

    def drop_index(self, sql: Sql, name: str) -> None:
        (row,) = sql.rows("SELECT quote_ident(current_schema()) AS schema")
        sql.run(f"DROP INDEX IF EXISTS {row['schema']}.{name}")

    def lock_schema(self, sql: Sql) -> None:
        sql.run("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    def without_older_nodes(self) -> AbstractContextManager[object]:
        return nullcontext()

    def refuse_older_nodes(self, sql: Sql, store_format: int) -> None:
        sql.run(_REFUSE_OLDER_NODES.format(format=store_format))

    def resume_positions(self, sql: Sql) -> None:
        sql.run(
            "SELECT setval(pg_get_serial_sequence('stored_events', 'notification_id'), MAX(notification_id)) "
            "FROM stored_events"
        )

    def file_faults(self) -> list[str]:
        """Left to the host's checksums and amcheck."""
        return []

    def scrub(self) -> None:
        """Left to autovacuum and to the host's retention of the write-ahead log."""

    def is_lost_connection(self, error: BaseException) -> bool:
        cause = error.__cause__
        if not isinstance(cause, psycopg.Error):
            return False
        return cause.sqlstate is None or cause.sqlstate.startswith(_LOST_CONNECTION_STATES)

    def reconnect(self) -> None:
        # A connection to a former primary may still answer, so testing them would not do.
        self._store.pool.drain()

    def close(self) -> None:
        self._store.close()
