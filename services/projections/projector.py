"""All the projections of a node."""

import asyncio
import math
from functools import partial

from services.projections.projection import Projection
from services.projections.runner import ProjectionRunner
from services.settings import CannotStart
from services.store.database import STORE_ERRORS, cause_of
from services.store.event_store import EventStore
from services.store.events import Cursor
from services.work.background import Background
from services.work.fair_queue import FairQueue

# A read catches up for itself, at least for a time.
# Rarer passes commit less, and write the rows of a busy match less often.
_FOLLOW_SECONDS = 4
_REPORT_SECONDS = 30


class Projector:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self._runners: dict[str, ProjectionRunner] = {}
        self._followed: dict[ProjectionRunner, Cursor] = {}
        # SQLite writes one transaction at a time. With turns, a move has at most one projection's ahead of it.
        self._write_turns = FairQueue(per_owner=1, slots=1 if store.database.single_writer else math.inf)

    def add(self, projection: Projection) -> ProjectionRunner:
        """The runner of a projection, with its tables ready. Adding one again gives the same runner."""
        if projection.name not in self._runners:
            runner = ProjectionRunner(self._store, projection, self._write_turns)
            try:
                runner.prepare()
            except STORE_ERRORS as error:
                raise CannotStart(
                    f"Cannot make a table ({cause_of(error)}). Give kifu a database of its own that it may write to."
                ) from None
            self._runners[projection.name] = runner
        return self._runners[projection.name]

    def start(self, background: Background) -> None:
        """Have each projection follow the log, so that a new one fills and a read finds little left to do."""
        for place, runner in enumerate(self._runners.values()):
            delay = _FOLLOW_SECONDS * (place + 0.5) / len(self._runners)
            background.every(_FOLLOW_SECONDS, partial(self._follow, runner, delay))
            background.every(_REPORT_SECONDS, runner.report_set_aside)

    async def _follow(self, runner: ProjectionRunner, delay: float) -> None:
        """On a quiet node, all the projections share one query."""
        end = await self._store.last_cursor()
        if self._followed.get(runner) == end:
            return
        if runner in self._followed:
            # One after another: if all their threads ran at once, a move would wait for the GIL behind every one.
            await asyncio.sleep(delay)
            if runner.kept_up_within(_FOLLOW_SECONDS * 0.75):
                return
        await runner.catch_up()
        self._followed[runner] = end

    async def stop(self) -> None:
        for runner in self._runners.values():
            await runner.stop()

    async def catch_up(self) -> None:
        """Afterwards every projection holds each event that was stored before the call."""
        await asyncio.gather(*(runner.catch_up() for runner in self._runners.values()))

    async def rebuild(self) -> None:
        """Make every projection's tables anew, one projection at a time."""
        for runner in self._runners.values():
            await runner.rebuild()
