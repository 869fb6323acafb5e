"""The tables of format 3 for chat."""

STATEMENTS: tuple[str, ...] = (
    "CREATE TABLE chat (id TEXT PRIMARY KEY)",
    "CREATE TABLE webhook_urls (id TEXT PRIMARY KEY, player TEXT NOT NULL, url TEXT NOT NULL)",
)
