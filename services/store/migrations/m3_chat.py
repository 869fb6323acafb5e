"""The tables of format 3 for chat, and for the addresses of webhooks."""

STATEMENTS: tuple[str, ...] = (
    "CREATE TABLE chat (match_id TEXT, room TEXT, number INTEGER, place INTEGER NOT NULL, id TEXT, player TEXT, "
    "text TEXT, at BIGINT NOT NULL, PRIMARY KEY (match_id, room, number))",
    "CREATE UNIQUE INDEX chat_by_id ON chat (id)",
    "CREATE INDEX chat_by_player ON chat (player, match_id, room, number)",
    "CREATE TABLE webhook_urls (id TEXT PRIMARY KEY, player TEXT NOT NULL, url TEXT NOT NULL)",
    "CREATE INDEX webhook_urls_by_player ON webhook_urls (player)",
)
