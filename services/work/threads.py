"""Runs long computations beside the event loop, with a fair share for each owner."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from services.work.fair_queue import FairQueue, current_owner

T = TypeVar("T")

_THREADS = 2
_LONGEST_REST_SECONDS = 1


class WorkThreads:
    """Each owner runs one computation at a time, and then rests for as long as it took.

    The rest leaves the interpreter to the event loop and the store's threads for at least half of the time.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "kifu-work")
        self._queue = FairQueue(slots=_THREADS, per_owner=1)
        self._resting_until: dict[str, float] = {}
        self._one_each = FairQueue(per_owner=1)

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function in a thread, on the share of the current owner."""
        async with self.turn():
            return await self.run_now(function, *arguments)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """The current owner's next turn, for work with several parts. Use `run_now` inside it."""
        owner = current_owner.get()
        async with self._one_each.slot(owner):
            if (rest := self._resting_until.get(owner, 0) - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            async with self._queue.slot(owner):
                started = time.monotonic()
                try:
                    yield
                finally:
                    self._start_rest(owner, time.monotonic() - started)

    async def run_now(self, function: Callable[..., T], *arguments: Any) -> T:
        running = asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # A thread cannot be stopped. Hanging up must not free the owner's turn while it still runs.
            await asyncio.wait([running])
            running.exception()
            raise

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _start_rest(self, owner: str, worked: float) -> None:
        now = time.monotonic()
        self._resting_until = {each: until for each, until in self._resting_until.items() if until > now}
        self._resting_until[owner] = now + min(worked, _LONGEST_REST_SECONDS)
