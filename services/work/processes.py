"""Runs pure functions in helper processes, which can be ended when a function hangs."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

from services.work.fair_queue import FairQueue

T = TypeVar("T")

_MOST_HELPERS = 4
_HELPERS_PER_OWNER = 2
_START_SECONDS = 60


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
    # On a busy machine, moves come before thinking.
    if hasattr(os, "nice"):
        os.nice(5)
    stay_with_parent()


def _receive(function: object) -> None:
    """Being sent the function is enough to import its module."""


class _Helper:
    """One process. It has an executor to itself, because killing a process breaks its whole executor."""

    def __init__(self) -> None:
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_helper)
        self._pid: int | None = None
        self._imported: set[Callable[..., Any]] = set()

    async def call(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float | None) -> T:
        # Starting and importing do not count against the function's own time.
        if self._pid is None:
            self._pid = await self._send(os.getpid, (), _START_SECONDS)
        if function not in self._imported:
            await self._send(_receive, (function,), _START_SECONDS)
            self._imported.add(function)
        return await self._send(function, arguments, seconds)

    async def _send(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float | None) -> T:
        async with asyncio.timeout(seconds):
            return await asyncio.get_running_loop().run_in_executor(self._executor, function, *arguments)

    def kill(self) -> None:
        if self._pid is not None:
            with suppress(OSError):
                os.kill(self._pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self.close(wait=False)

    def close(self, *, wait: bool) -> None:
        self._executor.shutdown(wait=wait, cancel_futures=True)


class WorkProcesses:
    """Helpers start when they are first needed. No owner has more than half of them."""

    def __init__(self) -> None:
        self._queue = FairQueue(slots=_MOST_HELPERS, per_owner=_HELPERS_PER_OWNER)
        self._idle: list[_Helper] = []

    async def run(self, function: Callable[..., T], *arguments: Any, owner: str, seconds: float | None = None) -> T:
        """The function's result. After `seconds` its process is killed, and TimeoutError is raised."""
        async with self._queue.slot(owner):
            helper = self._idle.pop() if self._idle else _Helper()
            try:
                result = await helper.call(function, arguments, seconds)
            except (TimeoutError, asyncio.CancelledError):
                helper.kill()
                raise
            except BrokenProcessPool:
                helper.close(wait=False)
                raise
            except Exception:
                self._idle.append(helper)
                raise
            self._idle.append(helper)
            return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close(wait=True)
