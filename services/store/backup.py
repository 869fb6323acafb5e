"""Copies a whole store into an empty one, while the source goes on serving. A backup is itself an SQLite store."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from services.settings import CannotStart
from services.store.database import (
    KEPT_TABLES,
    STORE_ERRORS,
    Database,
    cause_of,
    is_postgres,
    open_database,
    readable_meta,
)

_BATCH = 5000


def require_store(location: str) -> None:
    """Opening a mistyped path or database would quietly make an empty store."""
    if "://" not in location and not Path(location).expanduser().is_file():
        raise CannotStart(f"There is no store at {location}. Name one with --database.")
    with closing(open_database(location, create=False)) as database:
        try:
            database.last_position()
            readable_meta(database.rows("SELECT name, value FROM meta"))
        except STORE_ERRORS as error:
            name = "That database" if is_postgres(location) else location
            raise CannotStart(f"{name} is not a kifu store, or it is damaged ({cause_of(error)}).") from None


def back_up(source: str, file: str) -> int:
    """The file gets its name only when it is whole, so a backup that was cut short never passes for one."""
    path = Path(file).expanduser()
    if "://" in file:
        raise CannotStart("A backup goes into a file. To fill PostgreSQL from one, use `kifu restore`.")
    if path.exists():
        raise CannotStart(f"{file} exists already. Name a new file.")
    try:
        with tempfile.TemporaryDirectory(prefix=".kifu-backup-", dir=path.parent) as folder:
            partial = os.path.join(folder, "partial.db")
            copied = copy_store(source, partial)
            # One plain file, which can be read from a read-only disk too.
            with closing(sqlite3.connect(partial)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
            os.rename(partial, path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"Cannot write {file} ({cause}). Name a file in a folder with room.") from None
    return copied


def copy_store(source: str, target: str) -> int:
    """Returns the number of events. Projections are left out: the target builds its own."""
    require_store(source)
    with closing(open_database(source, create=False)) as origin, closing(open_database(target)) as copy:
        copy.prepare()
        try:
            return _copy(origin, copy)
        except STORE_ERRORS as error:
            raise CannotStart(f"The copy failed, and the target holds no event: {cause_of(error)}") from None


def _copy(source: Database, target: Database) -> int:
    # Appends commit whole and in order, so the log up to here is a state that the store really had.
    last, position, copied = source.last_position(), 0, 0
    insert = (
        f"INSERT INTO stored_events ({target.position}, originator_id, originator_version, topic, state) "
        "VALUES (?, ?, ?, ?, ?)"
    )
    with target.transaction() as sql:
        target.lock_schema(sql)
        if sql.rows("SELECT 1 FROM stored_events LIMIT 1"):
            raise CannotStart("The target store already holds events. Name a new file or an empty database.")
        while events := source.recorder.select_notifications(position + 1, _BATCH, stop=last):
            sql.run_many(insert, ((e.id, e.originator_id, e.originator_version, e.topic, e.state) for e in events))
            position, copied = events[-1].id, copied + len(events)
        target.resume_positions(sql)
        for table in KEPT_TABLES:
            sql.run(f"DELETE FROM {table}")
            if rows := [dict(row) for row in source.rows(f"SELECT * FROM {table}")]:
                columns, marks = ", ".join(rows[0]), ", ".join("?" * len(rows[0]))
                sql.run_many(f"INSERT INTO {table} ({columns}) VALUES ({marks})", (list(row.values()) for row in rows))
    return copied
