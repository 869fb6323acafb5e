"""The store in PostgreSQL."""

import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import Notification
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.rows import dict_row

from services.settings import CannotStart
from services.store.database import Database, Direct, Row, Sql, cause_of
from services.store.postgres_direct import DirectPostgres

_SCHEMA_LOCK = 0x6B696675
_NOTICE_A_LOST_HOST = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 5, "keepalives_interval": 5}


class _Recorder(PostgresApplicationRecorder):
    """Without the library's ten retries: a client is better served by a quick 503."""

    def insert_events(self, *args: Any, **kwargs: Any) -> Sequence[int] | None:
        once = inspect.unwrap(PostgresApplicationRecorder.insert_events)
        return once(self, *args, **kwargs)  # type: ignore[no-any-return]

    def select_notifications(self, *args: Any, **kwargs: Any) -> Sequence[Notification]:
        once = inspect.unwrap(PostgresApplicationRecorder.select_notifications)
        return once(self, *args, **kwargs)  # type: ignore[no-any-return]


class Postgres(Database):
    position = "notification_id"
    single_writer = False
    _each_of = "json_array_elements_text(?::json) AS asked(value)"

    def __init__(self, url: str, create: bool) -> None:
        self._url = url
        # A node that hangs while it holds the table lock must not stop the others for long.
        self._store = PostgresDatastore(
            *("", "", "", "", ""),
            originator_id_type="text",
            connect_timeout=1,
            idle_in_transaction_session_timeout=30,
            lock_timeout=10,
            pool_size=2,
            max_overflow=4,
        )
        # The URL as given, so that sslmode and the rest of libpq's settings count.
        pool = self._store.pool
        pool.conninfo, pool.reconnect_timeout = url, 1
        pool.kwargs = {"row_factory": dict_row, **_NOTICE_A_LOST_HOST}
        try:
            with psycopg.connect(url, autocommit=True, connect_timeout=5) as connection:
                if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
                    raise CannotStart(f"The database is in {encoding}. Create one with ENCODING 'UTF8', for any name.")
                connection.execute("SELECT pg_advisory_lock(%s)", [_SCHEMA_LOCK])
                pool.open(wait=True, timeout=30)
                self.recorder = recorder = _Recorder(self._store)
                found = connection.execute("SELECT 1 FROM pg_tables WHERE tablename = 'stored_events'").fetchone()
                if create and not found:
                    recorder.create_table()
        except CannotStart:
            raise
        except psycopg.ProgrammingError:
            # Its message may quote the password.
            raise CannotStart("Cannot read the PostgreSQL URL. Write postgresql://USER:PASSWORD@HOST/NAME.") from None
        except Exception as error:
            self.close()
            raise CannotStart(f"Cannot use PostgreSQL ({cause_of(error)}). Start it, or correct --database.") from None

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        with self._store.transaction(commit=True) as cursor:
            yield Sql(cursor, "%s")

    def rows(self, statement: str, *values: Any) -> list[Row]:
        with self._store.cursor() as cursor:
            return Sql(cursor, "%s").rows(statement, *values)

    def direct(self) -> Direct | None:
        # The event loop of Windows cannot watch another library's socket.
        return None if sys.platform == "win32" else DirectPostgres(self._url, _NOTICE_A_LOST_HOST)

    def lock_schema(self, sql: Sql) -> None:
        sql.run("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    def resume_positions(self, sql: Sql) -> None:
        sql.run(
            "SELECT setval(pg_get_serial_sequence('stored_events', 'notification_id'), MAX(notification_id)) "
            "FROM stored_events"
        )

    def scrub(self) -> None:
        """Left to autovacuum and to the host's retention of the write-ahead log."""

    def reconnect(self) -> None:
        self._store.pool.check()

    def close(self) -> None:
        self._store.close()
