"""The admin's list of streams that were set aside. Each node notes its own in the store, so any node can list all."""

import asyncio
from functools import partial
from typing import Annotated

from cachetools import TTLCache

from domain.shape import Shape, doc, timestamp
from services import paging
from services.ambient import Clock, iso
from services.players.caller import Caller
from services.projections.runner import ProjectionRunner
from services.store.database import Sql
from services.store.event_store import EventStore
from services.work.background import Background

_LISTED_MILLISECONDS = 7 * 24 * 3600 * 1000
_RENEWED_AFTER_SECONDS = 60
_MOST_WAITING = 100_000
_NOTES_AT_ONCE = 200
_BETWEEN_WRITES_SECONDS = 0.1
_NOTE = (
    "INSERT INTO set_aside_notes VALUES (?, ?, ?, ?) "
    "ON CONFLICT (stream) DO UPDATE SET cause = excluded.cause, last_at = excluded.last_at"
)


class SetAsideStream(Shape, frozen=True):
    """A stream that some node could not read."""

    stream: Annotated[str, doc("The stream, as KIND:ID.")]
    cause: Annotated[str, doc("What failed last. It quotes no stored data.")]
    first_failed_at: Annotated[str, timestamp("When a node first met the fault, in ISO 8601.")]
    last_failed_at: Annotated[str, timestamp("When a node last met it, to about a minute.")]


class SetAsideList:
    """A stream stays listed for a week after it last failed, or until the projections are rebuilt."""

    def __init__(self, history: ProjectionRunner, store: EventStore, background: Background, clock: Clock) -> None:
        self._history = history
        self._store = store
        self._background = background
        self._clock = clock
        self._recent: TTLCache[str, bool] = TTLCache(_MOST_WAITING, _RENEWED_AFTER_SECONDS, lambda: clock.now() / 1000)
        self._waiting: dict[str, tuple[str, str, int, int]] = {}
        self._writing = asyncio.Lock()
        store.set_aside.listeners.append(self._note)

    async def page(self, caller: Caller, first: int, after: str | None) -> Shape:
        """In the order of the streams' names, which are the cursors."""
        caller.require_admin()
        await self._write_notes()
        # The notes do not come from the log, so there is nothing to catch up with.
        rows = await self._history.rows_so_far(
            "SELECT * FROM set_aside_notes WHERE stream > ? AND last_at > ? ORDER BY stream LIMIT ?",
            (after or "").strip(),
            self._clock.now() - _LISTED_MILLISECONDS,
            first + 1,
            wait=0,
        )
        items = [
            (row["stream"], SetAsideStream(row["stream"], row["cause"], iso(row["first_at"]), iso(row["last_at"])))
            for row in rows
        ]
        return paging.page(SetAsideStream, items, first, after)

    def _note(self, stream: str, cause: str) -> None:
        if stream in self._recent or len(self._waiting) >= _MOST_WAITING:
            return
        self._recent[stream] = True
        if not self._waiting:
            self._background.start(self._write_notes())
        now = self._clock.now()
        self._waiting[stream] = (stream, cause, now, now)

    async def _write_notes(self) -> None:
        """Notes that the store does not take are dropped. A later failure of the stream makes a new one."""
        async with self._writing:
            notes, self._waiting = sorted(self._waiting.values()), {}
            for start in range(0, len(notes), _NOTES_AT_ONCE):
                await self._store.write(partial(_store_notes, notes[start : start + _NOTES_AT_ONCE]))
                await asyncio.sleep(_BETWEEN_WRITES_SECONDS)


def _store_notes(notes: list[tuple[str, str, int, int]], sql: Sql) -> None:
    sql.run_many(_NOTE, notes)
