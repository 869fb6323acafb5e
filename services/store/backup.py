"""Copies a whole store into an empty one, while the source goes on serving. A backup is itself an SQLite store."""

import os
import sqlite3
import tempfile
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

import msgspec

from services.settings import CannotStart
from services.store.checkpoints import CHECKPOINT_PREFIX
from services.store.database import (
    STORE_ERRORS,
    Database,
    Query,
    Sql,
    cause_of,
    is_postgres,
    kept_tables,
    open_database,
)
from services.store.migrations import migrate_if_empty
from services.store.scan import SEAL, Scan, Seal

_FIRST_FORMAT = 1


def require_store(location: str) -> None:
    """Opening a mistyped path or database would quietly make an empty store."""
    if "://" not in location and not Path(location).expanduser().is_file():
        raise CannotStart(f"There is no store at {location}. Name one with --database.")
    with closing(open_database(location, create=False)) as database:
        try:
            database.last_position()
            database.meta()
        except STORE_ERRORS as error:
            name = "That database" if is_postgres(location) else location
            raise CannotStart(f"{name} is not a kifu store, or it is damaged ({cause_of(error)}).") from None


def back_up(source: str, file: str) -> int:
    """Copy a store into a new SQLite file of the same format. Returns the number of events.

    The file gets its name only when it is whole, so a backup that was cut short never passes for one.
    """
    path = Path(file).expanduser()
    if "://" in file:
        raise CannotStart("A backup goes into a file. To fill PostgreSQL from one, use `kifu restore`.")
    if path.exists():
        raise CannotStart(f"{file} exists already. Name a new file.")
    try:
        with tempfile.TemporaryDirectory(prefix=".kifu-backup-", dir=path.parent) as folder:
            partial = os.path.join(folder, "partial.db")
            copied = _copy_store(source, partial, is_backup=True)
            # One plain file, which can be read from a read-only disk too.
            with closing(sqlite3.connect(partial)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
            os.rename(partial, path)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"Cannot write {file} ({cause}). Name a file in a folder with room.") from None
    return copied


def copy_store(source: str, target: str) -> int:
    """Copy a store, unchecked, into an empty one. Returns the number of events. The target builds its projections."""
    return _copy_store(source, target, is_backup=False)


def _copy_store(source: str, target: str, *, is_backup: bool) -> int:
    require_store(source)
    with (
        closing(open_database(source, create=False)) as origin,
        closing(open_database(target, store_format=_FIRST_FORMAT)) as copy,
    ):
        try:
            migrate_if_empty(copy, int(origin.meta()["format"]))
            return _copy(origin, copy, sealed=is_backup)
        except STORE_ERRORS as error:
            raise CannotStart(f"The copy failed, and the target holds no event: {cause_of(error)}") from None


def _copy(source: Database, target: Database, *, sealed: bool) -> int:
    insert = (
        f"INSERT INTO stored_events ({target.position}, originator_id, originator_version, topic, state) "
        "VALUES (?, ?, ?, ?, ?)"
    )
    with source.snapshot() as (query, last), target.transaction(patient=True) as sql:
        target.lock_schema(sql)
        if sql.rows("SELECT 1 FROM stored_events LIMIT 1"):
            raise CannotStart("The target store already holds events. Name a new file or an empty database.")
        seal = Seal(last)
        for events in Scan(source, query, last).in_log_order():
            sql.run_many(insert, ((each.cursor, each.stream, each.version, each.topic, each.data) for each in events))
            for event in events:
                seal.add(event)
        target.resume_positions(sql)
        _copy_kept_tables(query, sql, kept_tables(int(source.meta()["format"])))
        if sealed:
            sql.run("INSERT INTO meta VALUES (?, ?)", SEAL, msgspec.json.encode(seal).decode())
    return seal.events


def _copy_kept_tables(source: Query, target: Sql, tables: Collection[str]) -> None:
    # These rows of `meta` describe the store that they are in, and not its events.
    travels = f"name NOT IN ('format', '{SEAL}') AND name NOT LIKE '{CHECKPOINT_PREFIX}%'"
    for table in tables:
        rows_of_table = f"FROM {table} WHERE {travels}" if table == "meta" else f"FROM {table}"
        target.run(f"DELETE {rows_of_table}")
        if rows := [dict(row) for row in source(f"SELECT * {rows_of_table}")]:
            columns, marks = ", ".join(rows[0]), ", ".join("?" * len(rows[0]))
            target.run_many(f"INSERT INTO {table} ({columns}) VALUES ({marks})", (list(row.values()) for row in rows))
