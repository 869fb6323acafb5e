"""Keeps one projection up to date, and reads from it."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec

from domain.refusal import Code, Refusal
from services import limits, metrics
from services.projections.projection import Projection
from services.store.checkpoints import Checkpoint, Checkpoints, Layout
from services.store.database import Row, Sql
from services.store.event_store import EventStore
from services.store.events import Cursor, LoggedEvent
from services.store.lanes import queries_among
from services.work.batcher import Batcher
from services.work.fair_queue import FairQueue

T = TypeVar("T")

_FIRST_WAIT_SECONDS = 0.001
_LONGEST_WAIT_SECONDS = 0.1
_FINISHING_SECONDS = 5
# A stretch with no event for the projection is cheaper to read again than to write down, up to this length.
_UNRECORDED_STRETCH = 1000


class _BatchSize:
    """How much to do in one transaction. On SQLite every move waits for that transaction, so it is kept short."""

    _SMALLEST, _LARGEST = 10, 1000

    def __init__(self, seconds: float) -> None:
        self.value = 100
        self._seconds = seconds

    def adjust(self, done: int, took: float) -> None:
        if took > self._seconds:
            self.value = max(self._SMALLEST, self.value // 2)
        elif done >= self.value and took < self._seconds / 2:
            self.value = min(self._LARGEST, self.value * 2)


class _Progress(msgspec.Struct, frozen=True):
    reached: Cursor
    """Every event up to here has been taken in."""
    recorded: Cursor
    """The checkpoint. It is below `reached` when no event between them concerned the projection."""


class ProjectionRunner:
    """It has its own checkpoint, transactions and thread, so a slow or broken projection delays no other.

    Any node may take in the next events. The checkpoint moves in the same transaction, so only one succeeds.
    """

    def __init__(self, store: EventStore, projection: Projection, write_turns: FairQueue) -> None:
        """Each transaction holds a slot of `write_turns`."""
        self._projection = projection
        self._store = store
        self._write_turns = write_turns
        self._lane = store.new_lane(projection.name)
        self._set_aside_table = f"{projection.name}_set_aside"
        tables = {**projection.tables, self._set_aside_table: "stream TEXT PRIMARY KEY, cause TEXT NOT NULL"}
        layout = Layout(projection.revision, tables, projection.indexes)
        self._checkpoints = Checkpoints(store.database, projection.name, layout)
        seconds = 0.015 if store.database.single_writer else 0.1
        self._event_batch = _BatchSize(seconds)
        self._finishing_batch = _BatchSize(seconds)
        self._passes: Batcher[None, _Progress] = Batcher(self._pass)
        self._finishes: Batcher[None, None] = Batcher(self._finish)
        self._read_at = -math.inf
        self._lag = metrics.PROJECTION_LAG.labels(projection.name)

    def prepare(self) -> None:
        """Make the tables anew if they are missing or have another shape. They fill later. This blocks."""
        if self._checkpoints.needs_reset(starting=True):
            with self._store.database.transaction() as sql:
                self._checkpoints.reset_if_needed(sql, starting=True)

    async def rows(self, statement: str, *values: Any) -> list[Row]:
        """Query the projection once it has every event that was stored before this call."""
        return await self._read(partial(self._store.database.rows, statement, *values))

    async def rows_among(self, statement: str, values: Iterable[str]) -> list[Row]:
        """Like `rows`, for a statement with `IN (?)` and any number of values."""
        return await self._read(partial(self._rows_among, statement, list(values)))

    async def rows_so_far(self, statement: str, *values: Any, wait: float) -> list[Row]:
        """Like `rows`, but after `wait` seconds it answers from what the projection has."""
        if wait:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._passes.ask(None), wait)
                self._read_at = time.monotonic()
        return await self._mending(partial(self._lane.rows, statement, *values)) or []

    async def rows_and_lag(self, statement: str, *values: Any) -> tuple[list[Row], int]:
        """Query what the projection has now. At most the given number of streams have events that the rows lack."""

        def read() -> tuple[list[Row], int]:
            # In this order, because the projection may move on between the two.
            lag = self._checkpoints.streams_behind()
            return self._store.database.rows(statement, *values), lag

        return await self._mending(partial(self._lane.read, read)) or await self._lane.read(read)

    async def run(self, statement: str, *values: Any) -> None:
        """Write a note of the reader's own into the projection's tables. A rebuild loses it."""
        await self._lane.run(statement, *values)

    async def catch_up(self) -> Cursor:
        """Take in every event stored before this call, however long that takes. Returns how far that is."""
        progress = await self._passes.ask(None)
        if self._projection.unfinished:
            await self._finishes.ask(None)
        return progress.reached

    def kept_up_within(self, seconds: float) -> bool:
        """Whether a read has lately done all that `catch_up` would."""
        return not self._projection.unfinished and time.monotonic() < self._read_at + seconds

    async def rebuild(self) -> None:
        """Drop the tables, make them anew, and fill them from the log."""
        await self._write(self._checkpoints.reset)
        await self.catch_up()

    async def report_set_aside(self) -> None:
        """Name in this node's log the streams that any node has set aside."""
        for row in await self._lane.rows(f"SELECT stream, cause FROM {self._set_aside_table}"):
            self._store.set_aside.report(row["stream"], row["cause"])

    async def stop(self) -> None:
        await self._passes.stop()
        await self._finishes.stop()

    def _rows_among(self, statement: str, values: list[str]) -> list[Row]:
        return [row for query in queries_among(statement, values) for row in self._store.database.rows(*query)]

    def _query_if_reached(self, query: Callable[[], list[Row]], cursor: Cursor) -> list[Row] | None:
        """None if a rebuild has emptied the tables since the checkpoint was at `cursor`."""
        rows = query()
        checkpoint = self._checkpoints.read()
        return rows if checkpoint and checkpoint.cursor >= cursor else None

    async def _read(self, query: Callable[[], list[Row]]) -> list[Row]:
        try:
            async with asyncio.timeout(limits.STORE_SECONDS):
                while True:
                    progress = await self._passes.ask(None)
                    if self._projection.unfinished:
                        with suppress(TimeoutError):
                            await asyncio.wait_for(self._finishes.ask(None), _FINISHING_SECONDS)
                    rows = await self._mending(
                        partial(self._lane.read, self._query_if_reached, query, progress.recorded)
                    )
                    if rows is not None:
                        self._read_at = time.monotonic()
                        return rows
        except TimeoutError:
            raise Refusal(
                Code.UNAVAILABLE, "This list is still catching up with the log. Try again.", key="list-catching-up"
            ) from None

    async def _mending(self, work: Callable[[], Awaitable[T]]) -> T | None:
        """The work's result. None if it failed on tables that were dropped or altered, which are then made anew."""
        try:
            return await work()
        except Exception:
            if await self._mend():
                return None
            raise

    async def _mend(self) -> bool:
        if not await self._lane.read(partial(self._checkpoints.needs_reset, starting=False)):
            return False
        await self._write(partial(self._checkpoints.reset_if_needed, starting=False))
        return True

    async def _pass(self, asks: list[None]) -> list[_Progress]:
        target: Cursor | None = None
        wait = _FIRST_WAIT_SECONDS
        while True:
            stretch = await self._lane.read(
                self._checkpoints.next_stretch, self._event_batch.value, self._projection.topics
            )
            start = stretch.checkpoint
            if start is None or not self._checkpoints.fits(start):
                if not await self._mend():
                    raise Refusal(
                        Code.UNAVAILABLE,
                        "A newer release keeps this list. Try again on an upgraded node.",
                        key="newer-list",
                    )
                continue
            # After a failover the log may end before the first target.
            target = stretch.last if target is None else min(target, stretch.last)
            idle = not stretch.events and stretch.lag < _UNRECORDED_STRETCH
            self._lag.set(0 if idle else stretch.lag)
            if start.cursor >= target or (idle and stretch.reached >= target):
                return [_Progress(reached=stretch.reached, recorded=start.cursor)] * len(asks)
            if idle or stretch.reached == start.cursor:
                # An append is still open, and later events must wait for it.
                await asyncio.sleep(wait)
                wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
            elif await self._take_in(start, stretch.events, stretch.reached) and stretch.reached >= target:
                return [_Progress(reached=stretch.reached, recorded=stretch.reached)] * len(asks)

    async def _take_in(self, start: Checkpoint, events: Sequence[LoggedEvent], end: Cursor) -> bool:
        """True if the checkpoint is now at `end`. Otherwise the caller must look at the checkpoint again."""
        try:
            return bool(await self._mending(lambda: self._write(partial(self._project, start, events, end))))
        except Exception as error:
            if (isinstance(error, Refusal) and error.code is Code.UNAVAILABLE) or not events:
                raise
            if len(events) > 1:
                # The next stretch starts after the good half, and so comes closer to the event at fault.
                half = events[: len(events) // 2]
                await self._take_in(start, half, half[-1].cursor)
            else:
                await self._write(partial(self._set_aside, start, events[0], error))
                await self.report_set_aside()
            return False

    def _project(self, start: Checkpoint, events: Sequence[LoggedEvent], end: Cursor, sql: Sql) -> bool:
        if not self._checkpoints.advance(sql, start, end):
            return False
        started = time.monotonic()
        if events:
            skipped = {row["stream"] for row in sql.rows(f"SELECT stream FROM {self._set_aside_table}")}
            self._projection.project(sql, [event for event in events if event.stream not in skipped])
        self._event_batch.adjust(len(events), time.monotonic() - started)
        return True

    def _set_aside(self, start: Checkpoint, event: LoggedEvent, error: Exception, sql: Sql) -> None:
        if self._checkpoints.advance(sql, start, event.cursor):
            cause = (
                f"the projection {self._projection.name} fails on version {event.version} with {type(error).__name__}"
            )
            sql.run(f"INSERT INTO {self._set_aside_table} VALUES (?, ?) ON CONFLICT DO NOTHING", event.stream, cause)
            self._projection.forget(sql, event.stream)

    async def _finish(self, asks: list[None]) -> list[None]:
        assert self._projection.unfinished
        find_work = partial(self._lane.rows, self._projection.unfinished)
        while await self._mending(find_work):
            if not await self._write(self._finish_some):
                break
        return asks

    def _finish_some(self, sql: Sql) -> bool:
        if not self._checkpoints.hold(sql):
            return False
        started, amount = time.monotonic(), self._finishing_batch.value
        self._projection.finish_some(sql, amount)
        self._finishing_batch.adjust(amount, time.monotonic() - started)
        return True

    async def _write(self, work: Callable[[Sql], T]) -> T:
        async with self._write_turns.slot(self._projection.name):
            return await self._lane.write(work)
