"""Runs blocking calls for an event loop, in the order in which they came.

`run_in_executor` does the same with two futures and several locks for each call, at three times the CPU. Every move
waits for one such call.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class LaneThreads:
    def __init__(self, name: str, count: int) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self._threads = [Thread(target=self._serve, name=f"{name}_{number}", daemon=True) for number in range(count)]
        self._started = False
        self._closed = False

    def call(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Work whose answer is cancelled before it has begun is skipped. The first call starts the threads."""
        if self._closed:
            raise RuntimeError("The store is closed.")
        if not self._started:
            # If the system refuses a thread, the next call tries again.
            for thread in self._threads:
                if thread.ident is None:
                    thread.start()
            self._started = True
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._calls.put((work, answer))
        return answer

    def close(self) -> None:
        """Wait for the calls that have been made, and end the threads."""
        self._closed = True
        running = [thread for thread in self._threads if thread.is_alive()]
        for _ in running:
            self._calls.put(None)
        for thread in running:
            thread.join()

    def _serve(self) -> None:
        while call := self._calls.get():
            _run(*call)
            # An idle thread would otherwise hold on to its last answer, which may be large.
            del call


def _run(work: Callable[[], T], answer: asyncio.Future[T]) -> None:
    if answer.cancelled():
        return
    try:
        result = work()
    except BaseException as error:
        _hand_back(answer, answer.set_exception, error)
    else:
        _hand_back(answer, answer.set_result, result)


def _hand_back(answer: asyncio.Future[Any], settle: Callable[[T], None], outcome: T) -> None:
    def unless_cancelled() -> None:
        if not answer.cancelled():
            settle(outcome)

    # The loop may have closed meanwhile.
    with suppress(RuntimeError):
        answer.get_loop().call_soon_threadsafe(unless_cancelled)
