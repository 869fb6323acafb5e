"""Work that a node does by itself: loops that outlive any error, and a pool of processes for thinking."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from domain.refusal import Code, Refusal

T = TypeVar("T")

logger = logging.getLogger("kifu")


def stay_with_parent() -> None:
    """End this process when its parent ends, even by kill -9."""

    def follow() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=follow, daemon=True).start()


def _become_helper() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    stay_with_parent()


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Exception as error:
        # The store reports its own outages, and the next round tries again.
        if not (isinstance(error, Refusal) and error.code is Code.UNAVAILABLE):
            logger.exception("Background work failed")


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._processes: ProcessPoolExecutor | None = None

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        def done(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            work.close()

        task = asyncio.create_task(_logged(work))
        self._tasks.add(task)
        task.add_done_callback(done)

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def loop() -> None:
            while True:
                await _logged(work())
                # On the beat, so that loops which ask the store the same question share one trip.
                await asyncio.sleep(seconds - time.monotonic() % seconds)

        self.start(loop())

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run a pure function in another process, so that it never stalls the event loop."""
        if self._processes is None:
            size = max(2, min(4, os.cpu_count() or 1))
            self._processes = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _become_helper)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._processes, function, *arguments)
        except BrokenProcessPool:
            self._processes = None
            raise

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=1)
        if self._processes:
            self._processes.shutdown(cancel_futures=True)
