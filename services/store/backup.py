"""Copies a whole store into an empty one, while the source goes on serving. A backup is itself an SQLite store."""

from services.settings import CannotStart
from services.store.database import KEPT_TABLES, Database

_BATCH = 5000


def copy_store(source: Database, target: Database) -> int:
    """Returns the number of events. Projections are left out: the target builds its own."""
    source.prepare()
    target.prepare()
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
