"""Format 5: policies, and the events of calls, added time, referees, check-in and announcements."""

from services.store.database import Database, Sql


def migrate(sql: Sql, database: Database) -> None:
    """No table changes. The new number keeps out older nodes, which would rate and seat by the first policy."""
