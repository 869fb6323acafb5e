"""Numbered migrations. Number N takes a store from format N - 1 to format N, and a new store starts at 0.

Each one commits together with its number, so a node that is killed leaves the store wholly in one format. A released
migration never changes. None may change an event, or the columns of a kept table: a restore copies those as they are.
"""

from eventsourcing.persistence import OperationalError

from services.settings import CannotStart
from services.store.database import STORE_ERRORS, Database, Query, cause_of, readable_meta
from services.store.migrations import (
    m1_first_tables,
    m2_independent_writers,
    m3_accounts_and_meeting,
    m4_keys,
    m5_policies,
)

MIGRATIONS = (
    m1_first_tables.migrate,
    m2_independent_writers.migrate,
    m3_accounts_and_meeting.migrate,
    m4_keys.migrate,
    m5_policies.migrate,
)

_ATTEMPTS = 3


def migrate(database: Database, target: int) -> None:
    """Bring the store up to the target format. Several nodes may do so at once."""
    try:
        found = _format_of(database, database.rows)
        if not found:
            _migrate_with_retries(database, target)
        elif found < target:
            with database.without_older_nodes():
                _migrate_with_retries(database, target)
    except STORE_ERRORS as error:
        raise CannotStart(
            f"Cannot write to the store ({cause_of(error)}). Give kifu a database of its own, with room and the "
            "right to write."
        ) from None


def migrate_if_empty(database: Database, target: int) -> None:
    """For the target of a restore, whose file the caller has locked. One with events was named by mistake."""
    if not database.last_position():
        _migrate_with_retries(database, target)


def _migrate_with_retries(database: Database, target: int) -> None:
    """Older nodes may still be serving, and the database may end a deadlock with them at this node's cost."""
    failures = 0
    while True:
        try:
            if not _migrate_once(database, target):
                return
        except OperationalError:
            failures += 1
            if failures == _ATTEMPTS:
                raise


def _migrate_once(database: Database, target: int) -> bool:
    """Run the next migration. False if there was none to run."""
    with database.transaction() as sql:
        database.lock_schema(sql)
        number = _format_of(database, sql.rows) + 1
        if number > target:
            return False
        database.refuse_older_nodes(sql, number)
        MIGRATIONS[number - 1](sql, database)
        sql.run("UPDATE meta SET value = ? WHERE name = 'format'", str(number))
        return True


def _format_of(database: Database, query: Query) -> int:
    tables = database.columns(query)
    meta = query("SELECT name, value FROM meta") if "meta" in tables else []
    has_events = "stored_events" in tables and query("SELECT 1 FROM stored_events LIMIT 1")
    return int(readable_meta(meta)["format"]) if meta or has_events else 0
