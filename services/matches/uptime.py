"""Finds outages: times when no node could write to the store. kifu adds an outage to every running clock."""

from services.ambient import SYSTEM_CLOCK, Clock, now
from services.store.event_store import EventStore
from services.work.batcher import Batcher

Outage = tuple[int, int]
"""Its start and its end, in milliseconds since 1970."""

_FRESH = 1000
_GAP = 2000
# A restart can be quicker than the usual gap. This holds only for a gap in which the node started.
_GAP_AT_START = 750
_WRITE_HEARTBEAT = (
    "INSERT INTO meta VALUES ('heartbeat', ?) "
    "ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE meta.value = ?"
)


class Uptime:
    """While any clock runs, every node writes the time to the store twice a second. A gap is an outage.

    Each write is one statement, so a node that freezes holds no lock that a move on another node would wait for.
    """

    def __init__(self, store: EventStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._beats: Batcher[None, None] = Batcher(self._beat)
        self._started_at = now()
        self._beaten_at = 0
        self._outages: list[Outage] = []

    async def beat(self) -> list[Outage]:
        """Write the time, and return the latest outages, oldest first."""
        await self._beats.ask(None)
        return self._outages

    async def outages(self) -> list[Outage]:
        """The latest ones, oldest first, with any that has only just ended."""
        return await self.beat() if now() - self._beaten_at > _FRESH else self._outages

    async def _beat(self, asks: list[None]) -> list[None]:
        written = await self._write_time()
        if now() - written > _GAP:
            # The store stalled during that very write, which is an outage too.
            written = await self._write_time()
        rows = await self._store.rows("SELECT start_at, end_at FROM outages ORDER BY start_at DESC LIMIT 20")
        self._outages = [(row["start_at"], row["end_at"]) for row in reversed(rows)]
        self._beaten_at = written
        return asks

    async def _write_time(self) -> int:
        # The time is taken first, so that a pause of this node alone never looks like a gap.
        time = now()
        rows = await self._store.rows("SELECT value FROM meta WHERE name = 'heartbeat'")
        text = str(rows[0]["value"]) if rows else ""
        last = int(text) if text.isdecimal() else 0
        if last and time - last > (_GAP_AT_START if last < self._started_at else _GAP):
            # Heartbeats go by the system's time, so that moving a test's clock makes no outage.
            ahead = 0 if self._clock is SYSTEM_CLOCK else self._clock.now() - now()
            await self._store.run(
                "INSERT INTO outages VALUES (?, ?) ON CONFLICT DO NOTHING", last + ahead, time + ahead
            )
        if time > last:
            await self._store.run(_WRITE_HEARTBEAT, str(time), text)
        return time
