"""Format 1: the log, in the shape that eventsourcing's recorders use, and the three tables that are kept beside it."""

import secrets

from services.store.database import Database, Sql

_SQLITE_LOG = """
CREATE TABLE IF NOT EXISTS stored_events (
    originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
    PRIMARY KEY (originator_id, originator_version)
)
"""

_POSTGRES_LOG = """
CREATE TABLE IF NOT EXISTS stored_events (
    originator_id text NOT NULL, originator_version bigint NOT NULL, topic text, state bytea, notification_id bigserial,
    PRIMARY KEY (originator_id, originator_version)
) WITH (autovacuum_analyze_threshold = 1000, autovacuum_analyze_scale_factor = 0.01);
CREATE UNIQUE INDEX IF NOT EXISTS stored_events_notification_id_idx ON stored_events (notification_id)
"""


def migrate(sql: Sql, database: Database) -> None:
    sql.run(_SQLITE_LOG if database.single_writer else _POSTGRES_LOG)
    sql.run("CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
    # Outside the log, because a name must be erasable.
    sql.run("CREATE TABLE IF NOT EXISTS names (player TEXT PRIMARY KEY, name TEXT NOT NULL)")
    sql.run("CREATE TABLE IF NOT EXISTS outages (start_at BIGINT PRIMARY KEY, end_at BIGINT NOT NULL)")
    settings = {"format": "1", "secret": secrets.token_hex(32), "heartbeat": "0"}
    sql.run_many("INSERT INTO meta (name, value) VALUES (?, ?)", settings.items())
