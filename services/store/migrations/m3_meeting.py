"""The tables of format 3 for meeting."""

STATEMENTS: tuple[str, ...] = (
    "CREATE TABLE presence_nodes (node TEXT PRIMARY KEY, seen_at BIGINT NOT NULL, revision BIGINT NOT NULL)",
    "CREATE TABLE presence (match_id TEXT, player TEXT, node TEXT, PRIMARY KEY (match_id, player, node))",
    "CREATE INDEX presence_by_node ON presence (node)",
    "CREATE TABLE seekers (match_id TEXT, player TEXT, seen_at BIGINT NOT NULL, PRIMARY KEY (match_id, player))",
)
