"""One catch-up loop that folds the log into every read model, on both stores and on any node."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from eventsourcing.persistence import Notification

from services import metrics
from services.batcher import Batcher
from services.settings import CannotStart
from services.store.database import STORE_ERRORS, Sql, cause_of
from services.store.log import Log

_BATCH = 2000


class Projection(Protocol):
    @property
    def name(self) -> str:
        """Rename a projection and its tables when their shape changes. It is then built anew from the log."""

    @property
    def tables(self) -> Mapping[str, str]:
        """The columns of each table."""

    @property
    def indexes(self) -> Mapping[str, str]:
        """What follows `ON` for each index."""

    def project(self, sql: Sql, events: Sequence[Notification]) -> None:
        """Take in the next events of all streams. It runs in a thread, and commits together with its position."""


class Projector:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._last = f"(SELECT MAX({log.database.position}) FROM stored_events)"
        self._projections: dict[str, Projection] = {}
        self._passes: Batcher[None, None] = Batcher(self._pass)

    def add(self, projection: Projection) -> None:
        try:
            self._create(projection)
        except STORE_ERRORS as error:
            raise CannotStart(f"Cannot make a table ({cause_of(error)}). Give kifu a database of its own.") from None
        self._projections[projection.name] = projection

    def _create(self, projection: Projection) -> None:
        with self._log.database.transaction() as sql:
            self._log.database.lock_schema(sql)
            sql.run("CREATE TABLE IF NOT EXISTS positions (name TEXT PRIMARY KEY, position BIGINT NOT NULL)")
            if not sql.rows("SELECT 1 FROM positions WHERE name = ?", projection.name):
                for table, columns in projection.tables.items():
                    sql.run(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
                for index, columns in projection.indexes.items():
                    sql.run(f"CREATE INDEX IF NOT EXISTS {index} ON {columns}")
                sql.run("INSERT INTO positions VALUES (?, 0)", projection.name)

    async def catch_up(self) -> None:
        """Afterwards every projection holds each event stored before the call, so a client reads its own writes."""
        await self._passes.ask(None)

    def lag_of(self, name: str) -> str:
        """An SQL expression for the most events that a projection may have yet to take in."""
        return f"(SELECT COALESCE({self._last}, 0) - position FROM positions WHERE name = '{name}')"

    async def rebuild(self) -> None:
        def empty(sql: Sql) -> None:
            self._lock(sql)
            for projection in self._projections.values():
                for table in projection.tables:
                    sql.run(f"DELETE FROM {table}")
                sql.run("UPDATE positions SET position = 0 WHERE name = ?", projection.name)

        await self._log.write(empty)
        await self.catch_up()

    async def _pass(self, asks: list[None]) -> list[None]:
        rows = await self._log.rows(f"SELECT name, position, {self._last} AS last FROM positions")
        target = rows[0]["last"] or 0
        reached = min(row["position"] for row in rows if row["name"] in self._projections)
        metrics.PROJECTION_LAG.set(max(0, target - reached))
        while reached < target:
            reached = await self._log.write(self._advance)
        return asks

    def _lock(self, sql: Sql) -> dict[str, int]:
        """Nodes take turns here, so each event is projected once."""
        sql.run("UPDATE meta SET value = value WHERE name = 'format'")
        rows = sql.rows("SELECT name, position FROM positions")
        return {row["name"]: row["position"] for row in rows if row["name"] in self._projections}

    def _advance(self, sql: Sql) -> int:
        positions = self._lock(sql)
        start = min(positions.values())
        events = self._log.database.recorder.select_notifications(start + 1, _BATCH)
        if not events:
            return start
        for name, projection in self._projections.items():
            if unseen := [event for event in events if event.id > positions[name]]:
                projection.project(sql, unseen)
        reached, ours = events[-1].id, ", ".join("?" * len(positions))
        behind = f"position < ? AND name IN ({ours})"
        sql.run(f"UPDATE positions SET position = ? WHERE {behind}", reached, reached, *positions)
        return reached
