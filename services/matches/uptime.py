"""Finds outages: times when no node could write to the store. Clocks get that time back."""

from services.ambient import now
from services.batcher import Batcher
from services.store.database import Sql
from services.store.log import Log

Outage = tuple[int, int]

_FRESH = 1000
_GAP = 2000
# A restart can be quicker than the usual gap.
_GAP_AT_START = 750


class Uptime:
    """While any clock runs, every node writes the time to the store twice a second. A gap is an outage."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._beats: Batcher[None, None] = Batcher(self._beat)
        self._beaten_at = 0
        self._outages: list[Outage] = []

    async def beat(self) -> list[Outage]:
        await self._beats.ask(None)
        return self._outages

    async def outages(self) -> list[Outage]:
        """The latest ones, oldest first, with any that has only just ended."""
        return await self.beat() if now() - self._beaten_at > _FRESH else self._outages

    async def _beat(self, asks: list[None]) -> list[None]:
        self._beaten_at, self._outages = await self._log.write(self._write)
        return asks

    def _write(self, sql: Sql) -> tuple[int, list[Outage]]:
        last = int(sql.rows("UPDATE meta SET value = value WHERE name = 'heartbeat' RETURNING value")[0]["value"])
        time = max(now(), last)
        if last and time - last > (_GAP if self._beaten_at else _GAP_AT_START):
            sql.run("INSERT INTO outages VALUES (?, ?)", last, time)
        sql.run("UPDATE meta SET value = ? WHERE name = 'heartbeat'", str(time))
        rows = sql.rows("SELECT start_at, end_at FROM outages ORDER BY start_at DESC LIMIT 20")
        return time, [(row["start_at"], row["end_at"]) for row in reversed(rows)]
