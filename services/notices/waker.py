"""Wakes this node's subscribers to notices. One query serves them all, and no move does any work for it."""

from services.hub import LOCAL, Hub
from services.projections.notices import last_number
from services.projections.runner import ProjectionRunner
from services.store.event_store import EventStore
from services.store.events import Cursor

NOTICE_POLL_SECONDS = 0.2

EVERYONE = f"{LOCAL}notices"
"""Every subscriber watches this topic, beside their own."""

_ROWS_AT_ONCE = 2000


def notices_of(player: str) -> str:
    return f"{EVERYONE}:{player}"


class NoticeWaker:
    def __init__(self, projection: ProjectionRunner, store: EventStore, hub: Hub) -> None:
        self._projection = projection
        self._store = store
        self._hub = hub
        self._reached: Cursor | None = None

    async def poll(self) -> None:
        """Wake each player who has a new notice. While nobody is subscribed, it asks the store nothing."""
        if not self._hub.is_watched(EVERYONE):
            self._reached = None
            return
        end = await self._store.last_cursor()
        if self._reached is None or end < self._reached:
            # Nothing is known of what came before, or the store has gone back.
            self._hub.wake(EVERYONE)
        elif end > self._reached:
            await self._wake_between(last_number(self._reached), last_number(end))
        self._reached = end

    async def _wake_between(self, after: int, until: int) -> None:
        statement = "SELECT player, number FROM notices WHERE number > ? AND number <= ? ORDER BY number LIMIT ?"
        while True:
            rows = await self._projection.rows(statement, after, until, _ROWS_AT_ONCE)
            for row in rows:
                self._hub.wake(notices_of(row["player"]))
            if len(rows) < _ROWS_AT_ONCE:
                return
            # The players of one table share a number, and the limit may have cut between them.
            after = rows[-1]["number"] - 1
