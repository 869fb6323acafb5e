"""Lets a leaderboard's projection keep a table of the banned players, under the same checkpoint as its scores."""

from collections.abc import Sequence

from services.players.account import ACCOUNT_STREAMS, PlayerBanned, PlayerUnbanned
from services.store.database import Sql
from services.store.events import LoggedEvent

TOPICS = (PlayerBanned.topic, PlayerUnbanned.topic)
COLUMNS = "player TEXT PRIMARY KEY"


def take_in(sql: Sql, table: str, events: Sequence[LoggedEvent]) -> list[LoggedEvent]:
    """Bring the table up to date, and return the events that have other topics."""
    for event in events:
        # A game may have an event of the same topic.
        if event.topic in TOPICS and (player := ACCOUNT_STREAMS.id_of(event)):
            if event.topic == PlayerBanned.topic:
                sql.run(f"INSERT INTO {table} VALUES (?) ON CONFLICT DO NOTHING", player)
            else:
                sql.run(f"DELETE FROM {table} WHERE player = ?", player)
    return [event for event in events if event.topic not in TOPICS]


def not_banned(table: str, column: str) -> str:
    """The SQL condition that the player in this column, named with its table, is not banned."""
    return f"NOT EXISTS (SELECT 1 FROM {table} WHERE {table}.player = {column})"
