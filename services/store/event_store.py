"""The store for asyncio: appends that commit in groups, and reads of a stream or of the whole log."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

import msgspec
from eventsourcing.persistence import IntegrityError, StoredEvent

from domain.refusal import Code, Refusal
from services import limits
from services.store.database import STORE_FORMAT, Database, Direct, Predecessors
from services.store.events import Cursor, LoggedEvent, StreamEvent, Tip
from services.store.lanes import Lane, StoreHealth
from services.store.set_aside import SetAside
from services.work.batcher import Batcher
from services.work.threads import WorkThreads

# PostgreSQL takes a lock for each stream of a group, from a table of limited size.
_APPENDS_AT_ONCE = 100
# A commit costs as much CPU as a whole move, however few appends share it.
_APPENDS_WORTH_A_COMMIT = 20
# A larger append, such as a long fork, would keep the moves of its group waiting.
_EVENTS_IN_A_GROUPED_APPEND = 500
_SETTLING_WAITS = (0.002, 0.01, 0.05, 0.2, 0.5)


class _Append(msgspec.Struct):
    events: Sequence[StoredEvent]
    predecessors: Predecessors
    stored: asyncio.Future[bool] | None = None


class EventStore(Lane):
    """It is also the lane that moves use, for streams and for the small tables beside the log."""

    def __init__(self, database: Database, shared: bool) -> None:
        self.shared = shared
        """Other nodes write here too, so a cached state may be stale."""
        self.set_aside = SetAside()
        self.work = WorkThreads()
        """For long folds, and whatever else would stall the event loop."""
        health = StoreHealth(database)
        self._append_lane = Lane(database, health, name="writer", threads=1)
        self._sole_writer = self._append_lane if database.single_writer else None
        super().__init__(database, health, name="reader", threads=3, writer=self._sole_writer)
        self._lanes: list[Lane] = [self._append_lane]
        self._large_append_lane = self.new_lane("large-appends")
        self._appends: Batcher[_Append, bool] = Batcher(
            self._commit, most=_APPENDS_AT_ONCE, enough=_APPENDS_WORTH_A_COMMIT
        )
        self._large_appends: Batcher[_Append, bool] = Batcher(self._commit_large, most=1)
        self._tips: Batcher[str, Tip] = Batcher(self._find_tips)
        self._last_cursors: Batcher[None, Cursor] = Batcher(self._find_last_cursor)
        self._direct: Direct | None = None

    def new_lane(self, name: str) -> Lane:
        """A lane for work that must not delay moves, such as a projection's."""
        lane = Lane(self.database, self._health, name=name, threads=1, writer=self._sole_writer)
        self._lanes.append(lane)
        return lane

    @contextmanager
    def serving(self) -> Iterator[None]:
        """For the life of a node's event loop."""
        # Work that was given up on may still happen, which only the tip checks of a shared store would notice.
        self._health.patience = limits.STORE_SECONDS if self.shared else None
        self._direct = self.database.direct()
        try:
            yield
        finally:
            if self._direct:
                self._direct.close()
            self._health.patience = None
            self._direct = None

    def append(self, events: Sequence[StoredEvent], predecessors: Predecessors = ()) -> asyncio.Future[bool]:
        """True once the events are durable.

        False, with none of them stored, if a version is taken, a predecessor is not in the store, or another node is
        appending to one of the streams.
        """
        append = _Append(events, predecessors)
        is_large = len(events) > _EVENTS_IN_A_GROUPED_APPEND and not self.database.single_writer
        append.stored = (self._large_appends if is_large else self._appends).ask(append)
        return append.stored

    def tip(self, stream: str) -> asyncio.Future[Tip]:
        """The stream's last event. All who ask at one time share a query."""
        return self._tips.ask(stream)

    def head(self, stream: str) -> asyncio.Future[int]:
        """The stream's last version."""

        async def version(tip: asyncio.Future[Tip]) -> int:
            return (await tip).version

        return asyncio.ensure_future(version(self.tip(stream)))

    async def tips(self, streams: Collection[str]) -> dict[str, Tip]:
        """The last events of many streams, in a query that delays no move."""
        return await self.read(self.database.tips, streams)

    async def read_stream(self, stream: str, *, after: int = 0, limit: int | None = None) -> list[StreamEvent]:
        return await self.read(self.database.read_stream, stream, after, limit)

    async def read_log(self, *, after: Cursor, until: Cursor, limit: int) -> list[LoggedEvent]:
        """Events of all streams, in order. `until` must come from `end_of_log` or from a projection."""
        return await self.read(self.database.read_log, after, until, limit)

    def last_cursor(self) -> asyncio.Future[Cursor]:
        """That of the last event that is stored. Appends before it may still be open."""
        return self._last_cursors.ask(None)

    async def end_of_log(self) -> Cursor:
        """How far the whole log can be read with no event missing.

        It waits briefly for appends that are still open, so that it covers all that was stored before the call.
        """
        last = await self.last_cursor()
        for wait in _SETTLING_WAITS:
            settled = await self.read(self.database.settled_position)
            if settled >= last:
                break
            await asyncio.sleep(wait)
        return Cursor(settled)

    async def require_usable(self) -> None:
        """Refuse unless the store answers, and has a format that this node may write."""
        rows = await self.rows("SELECT value FROM meta WHERE name = 'format'")
        if [row["value"] for row in rows] != [str(STORE_FORMAT)]:
            raise Refusal(
                Code.UNAVAILABLE,
                "The store has another format than this node's. Upgrade the node.",
                key="other-store-format",
            )

    async def scrub(self) -> None:
        await self._append_lane.read(self.database.scrub)

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()
        super().close()
        self.database.close()

    async def _find_tips(self, streams: list[str]) -> list[Tip]:
        asked = set(streams)
        tips = await (self.guarded(self._direct.tips, asked) if self._direct else self.tips(asked))
        return [tips[stream] for stream in streams]

    async def _find_last_cursor(self, asks: list[None]) -> list[Cursor]:
        return [Cursor(await self.read(self.database.last_position))] * len(asks)

    async def _commit(self, appends: list[_Append]) -> list[bool]:
        events = [event for append in appends for event in append.events]
        predecessors = [each for append in appends for each in append.predecessors]
        try:
            if self._direct:
                await self._append_lane.guarded(self._direct.insert, events, predecessors)
            else:
                await self._append_lane.read(self.database.insert, events, predecessors)
        except IntegrityError:
            if len(appends) == 1:
                return [False]
            # One conflict fails the whole group, so find it by halves.
            half = len(appends) // 2
            return await self._commit(appends[:half]) + await self._commit(appends[half:])
        # At once, because readers can see these events while the group's other half is still being stored.
        for append in appends:
            if append.stored and not append.stored.done():
                append.stored.set_result(True)
        return [True] * len(appends)

    async def _commit_large(self, appends: list[_Append]) -> list[bool]:
        (append,) = appends
        try:
            await self._large_append_lane.read(self.database.insert, append.events, append.predecessors)
        except IntegrityError:
            return [False]
        return [True]
