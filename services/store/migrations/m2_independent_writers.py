"""Format 2: each projection has a checkpoint of its own, and on PostgreSQL appends take no table lock."""

from services.store.database import Database, Sql

# Without `positions`, a node of format 1 can run no projection, clock, bot, tournament or webhook.
_FORMAT_1_PROJECTIONS = {
    "positions": "name position",
    "matches": "id position game private terms created_at status players version waiting_for due",
    "seatings": "match_id seat player position status",
    "ratings": "player game mu sigma rating matches",
    "rated_seats": "match_id seat game position at player place old_mu old_sigma mu sigma",
    "attempts": "match_id game day player ends_at invite_code position score",
    "tournaments": "id position game organiser private created starts_at status round touched attended",
    "entrants": "tournament player",
    "table_news": "tournament position match_id",
    "webhooks": "id player events since",
}

_REFUSE_OLDER_NODES = """
CREATE TRIGGER kifu_format BEFORE INSERT ON stored_events FOR EACH STATEMENT EXECUTE FUNCTION kifu_refuse_older_nodes();
CREATE TRIGGER kifu_format BEFORE INSERT ON names FOR EACH STATEMENT EXECUTE FUNCTION kifu_refuse_older_nodes();
CREATE TRIGGER kifu_format BEFORE UPDATE ON meta FOR EACH ROW
WHEN (NEW.name = 'heartbeat' OR NEW.name LIKE 'projection:%') EXECUTE FUNCTION kifu_refuse_older_nodes()
"""

# Positions commit out of order. So each append first takes a lock that blocks nobody, and whose key tells readers of
# the whole log that its positions will be above that one. The lock ends with the transaction, however that ends.
_MARK_OPEN_APPENDS = """
CREATE FUNCTION kifu_mark_open_append() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(TG_RELID::int, (CASE WHEN is_called THEN last_value ELSE 0 END)::bit(32)::int)
    FROM stored_events_notification_id_seq;
    RETURN NULL;
END $$;
CREATE TRIGGER kifu_open_append BEFORE INSERT ON stored_events FOR EACH STATEMENT
EXECUTE FUNCTION kifu_mark_open_append()
"""

# It gives up at once on a stream that another append has open. The unique index would make it wait for that commit,
# and every other move in its batch with it. The settings keep its plans on the index, even while the table is
# new. Without `jit = off`, PostgreSQL would compile the trigger's scan of the sequence for each append.
_APPEND = """
CREATE FUNCTION kifu_append(sent jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT FROM jsonb_array_elements(sent->'events') AS event
        WHERE NOT pg_try_advisory_xact_lock(hashtext(current_schema())::bigint # hashtextextended(event->>0, 0))
    ) OR EXISTS (
        SELECT FROM jsonb_array_elements(sent->'predecessors') AS expected
        WHERE expected->>2 IS DISTINCT FROM (
            SELECT encode(sha256(state), 'hex') FROM stored_events
            WHERE originator_id = expected->>0 AND originator_version = (expected->>1)::bigint
        )
    ) THEN
        RETURN false;
    END IF;
    INSERT INTO stored_events (originator_id, originator_version, topic, state)
    SELECT event->>0, (event->>1)::bigint, event->>2, decode(event->>3, 'base64')
    FROM jsonb_array_elements(sent->'events') WITH ORDINALITY AS listed(event, place) ORDER BY place;
    RETURN true;
END $$ SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off
"""


def migrate(sql: Sql, database: Database) -> None:
    # Nodes of format 1 hold this row while they project.
    sql.run("UPDATE meta SET value = value WHERE name = 'format'")
    found = {table: " ".join(columns) for table, columns in database.columns(sql.rows).items()}
    was_served = found.get("positions") == _FORMAT_1_PROJECTIONS["positions"]
    for table, columns in _FORMAT_1_PROJECTIONS.items():
        # In a store that no release has served, a table of this name may be another program's.
        if table in found and (was_served or found[table] == columns):
            sql.run(f"DROP TABLE {table}")
    if not database.single_writer:
        for statements in (_REFUSE_OLDER_NODES, _MARK_OPEN_APPENDS, _APPEND):
            sql.run(statements)
