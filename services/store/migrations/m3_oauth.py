"""The tables of format 3 for oauth."""

STATEMENTS: tuple[str, ...] = (
    "CREATE TABLE oauth_grants (id TEXT PRIMARY KEY, user_code_hash TEXT UNIQUE, applicant TEXT NOT NULL, "
    "challenge TEXT, expires BIGINT NOT NULL, polled_at BIGINT, player TEXT NOT NULL, answer TEXT)",
    "CREATE INDEX oauth_grants_by_player ON oauth_grants (player, expires)",
    "CREATE INDEX oauth_grants_by_expiry ON oauth_grants (expires)",
)
