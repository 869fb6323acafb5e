"""Format 3: tables for what people type and may erase, and for what matters only for a short time."""

from services.store.database import Database, Sql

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

_CHAT_AND_WEBHOOKS = (
    "CREATE TABLE chat (match_id TEXT, room TEXT, number INTEGER, place INTEGER NOT NULL, id TEXT, player TEXT, "
    "text TEXT, at BIGINT NOT NULL, PRIMARY KEY (match_id, room, number))",
    "CREATE UNIQUE INDEX chat_by_id ON chat (id)",
    "CREATE INDEX chat_by_player ON chat (player, match_id, room, number)",
    "CREATE TABLE webhook_urls (id TEXT PRIMARY KEY, player TEXT NOT NULL, url TEXT NOT NULL)",
    "CREATE INDEX webhook_urls_by_player ON webhook_urls (player)",
)

_PRESENCE = (
    "CREATE TABLE presence_nodes (node TEXT PRIMARY KEY, seen_at BIGINT NOT NULL, revision BIGINT NOT NULL)",
    "CREATE TABLE presence (match_id TEXT, player TEXT, node TEXT, PRIMARY KEY (match_id, player, node))",
    "CREATE INDEX presence_by_node ON presence (node)",
    "CREATE TABLE seekers (match_id TEXT, player TEXT, seen_at BIGINT NOT NULL, PRIMARY KEY (match_id, player))",
)

_OAUTH = (
    "CREATE TABLE oauth_grants (id TEXT PRIMARY KEY, user_code_hash TEXT UNIQUE, applicant TEXT NOT NULL, "
    "challenge TEXT, expires BIGINT NOT NULL, polled_at BIGINT, player TEXT NOT NULL, answer TEXT)",
    "CREATE INDEX oauth_grants_by_player ON oauth_grants (player, expires)",
    "CREATE INDEX oauth_grants_by_expiry ON oauth_grants (expires)",
)


def migrate(sql: Sql, database: Database) -> None:
    for statement in (*_ACCOUNTS, *_CHAT_AND_WEBHOOKS, *_PRESENCE, *_OAUTH):
        sql.run(statement)
