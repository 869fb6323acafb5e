"""Tasks and loops that a node runs by itself, and that outlive any error."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from domain.language import ENGLISH, set_language
from domain.refusal import Code, Refusal

logger = logging.getLogger("kifu")

# The store logs its own outages, and a stream that is set aside has been named already.
_LOGGED_ELSEWHERE = (Code.UNAVAILABLE, Code.INTERNAL)


async def _logged(work: Awaitable[object]) -> None:
    # The task would otherwise keep the language of the request that started it.
    set_language(ENGLISH)
    try:
        await work
    except Exception as error:
        if not (isinstance(error, Refusal) and error.code in _LOGGED_ELSEWHERE):
            logger.exception("Background work failed")


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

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

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=1)
