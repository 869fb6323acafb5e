"""Runs long computations beside the event loop, with a fair share for each owner."""

import asyncio
import ctypes
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, Generic, TypeVar

from services.work.fair_queue import FairQueue, current_owner
from services.work.watchdog import GameHung

T = TypeVar("T")

_THREADS = 2
_LONGEST_REST_SECONDS = 1


class _Job(Generic[T]):
    """One call in a thread of its own, so that a call which never returns keeps no other from starting."""

    def __init__(self, call: Callable[[], T]) -> None:
        self.outcome: Future[T] = Future()
        self._settling = threading.Lock()
        self._thread = threading.Thread(target=self._run, args=[call], name="kifu-work", daemon=True)
        self._thread.start()

    def give_up(self) -> None:
        """End it with TimeoutError. Its thread gets GameHung when it next runs Python code."""
        with self._settling:
            if not self.outcome.done():
                self.outcome.set_exception(TimeoutError("The work took too long."))
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(GameHung))

    def _run(self, call: Callable[[], T]) -> None:
        with suppress(GameHung):
            try:
                settle = partial(self.outcome.set_result, call())
            except Exception as error:
                settle = partial(self.outcome.set_exception, error)
            with self._settling:
                if not self.outcome.done():
                    settle()


class WorkThreads:
    """Each owner runs one computation at a time, and then rests for as long as it took.

    The rest leaves the interpreter to the event loop and the store's threads for at least half of the time.
    """

    def __init__(self) -> None:
        self._queue = FairQueue(slots=_THREADS, per_owner=1)
        self._resting_until: dict[str, float] = {}
        self._one_each = FairQueue(per_owner=1)

    async def run(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """Call a function in a thread, on the share of the current owner. After `seconds` it raises TimeoutError."""
        async with self.turn():
            return await self.run_now(function, *arguments, seconds=seconds)

    @asynccontextmanager
    async def turn(self, owner: str | None = None) -> AsyncIterator[None]:
        """The next turn of an owner, who is the current one by default. Use `run_now` inside it."""
        owner = owner or current_owner.get()
        async with self._one_each.slot(owner):
            if (rest := self._resting_until.get(owner, 0) - time.monotonic()) > 0:
                await asyncio.sleep(rest)
            async with self._queue.slot(owner):
                started = time.monotonic()
                try:
                    yield
                finally:
                    self._start_rest(owner, time.monotonic() - started)

    async def run_now(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        job = _Job(partial(function, *arguments))
        running = asyncio.wrap_future(job.outcome)
        if seconds is not None:
            timer = asyncio.get_running_loop().call_later(seconds, job.give_up)
            running.add_done_callback(lambda _: timer.cancel())
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # Hanging up must not free the owner's turn while the thread still runs.
            await asyncio.wait([running])
            running.exception()
            raise

    def _start_rest(self, owner: str, worked: float) -> None:
        now = time.monotonic()
        self._resting_until = {each: until for each, until in self._resting_until.items() if until > now}
        self._resting_until[owner] = now + min(worked, _LONGEST_REST_SECONDS)
