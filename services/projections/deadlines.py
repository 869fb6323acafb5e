"""The matches in which the server has something to do, so that any node can step in for one that has died."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import MATCH_PREFIX, envelope_of, match_id_of

# The node that stored the last change acts first. The others wait this many milliseconds longer.
_HEAD_START_ON_A_CLOCK = 250
_HEAD_START_ON_A_BOT = 1000


class DeadlineProjection(Projection):
    """`check_at` is when any node should look at the match."""

    name = "deadlines"
    tables: ClassVar[Mapping[str, str]] = {"match_deadlines": "match_id TEXT PRIMARY KEY, check_at BIGINT NOT NULL"}
    indexes: ClassVar[Mapping[str, str]] = {"match_deadlines_soonest": "match_deadlines (check_at)"}

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        checks: dict[str, int | None] = {}
        for event in events:
            if (id := match_id_of(event)) and (summary := (envelope := envelope_of(event)).summary):
                checks[id] = None if summary.due is None else _check_at(summary.due, envelope.at)
        if idle := [id for id, check_at in checks.items() if check_at is None]:
            sql.run(f"DELETE FROM match_deadlines WHERE match_id IN ({', '.join('?' * len(idle))})", *idle)
        sql.run_many(
            "INSERT INTO match_deadlines VALUES (?, ?) "
            "ON CONFLICT (match_id) DO UPDATE SET check_at = excluded.check_at",
            (row for row in checks.items() if row[1] is not None),
        )

    def forget(self, sql: Sql, stream: str) -> None:
        sql.run("DELETE FROM match_deadlines WHERE match_id = ?", stream.removeprefix(MATCH_PREFIX))


def _check_at(due: int, changed_at: int) -> int:
    """A bot is due from the moment of the change, and a clock some time after it."""
    return due + (_HEAD_START_ON_A_CLOCK if due > changed_at else _HEAD_START_ON_A_BOT)
