"""Format 3: tables for what people type and may erase, and for what matters only for a short time."""

from services.store.database import Database, Sql
from services.store.migrations import m3_chat, m3_meeting, m3_oauth

_ACCOUNTS = (
    "CREATE TABLE entered_names (player TEXT PRIMARY KEY, name TEXT NOT NULL)",
    "CREATE TABLE logins (id TEXT PRIMARY KEY, player TEXT NOT NULL, handle TEXT NOT NULL, handle_key TEXT NOT NULL, "
    "password_hash TEXT NOT NULL, recovery_hash TEXT NOT NULL)",
    "CREATE INDEX logins_by_player ON logins (player)",
    "CREATE TABLE handles (handle_key TEXT PRIMARY KEY, player TEXT NOT NULL)",
    "CREATE INDEX handles_by_player ON handles (player)",
    "CREATE TABLE token_notes (player TEXT, token TEXT, name TEXT, used_at BIGINT, PRIMARY KEY (player, token))",
    "CREATE TABLE closings (player TEXT PRIMARY KEY)",
    "CREATE TABLE guesses (id TEXT PRIMARY KEY, target TEXT NOT NULL, address TEXT NOT NULL, at BIGINT NOT NULL)",
    "CREATE INDEX guesses_by_target ON guesses (target, at)",
    "CREATE INDEX guesses_by_address ON guesses (address, at)",
)


def migrate(sql: Sql, database: Database) -> None:
    for statement in (*_ACCOUNTS, *m3_chat.STATEMENTS, *m3_meeting.STATEMENTS, *m3_oauth.STATEMENTS):
        sql.run(statement)
