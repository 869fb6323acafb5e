"""Serves all who are waiting with one trip to the store."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from domain.language import ENGLISH, set_language
from domain.refusal import Code, Refusal
from services import limits

Ask = TypeVar("Ask")
Answer = TypeVar("Answer")


class Batcher(Generic[Ask, Answer]):
    """One batch runs at a time. An ask joins the next one, so its answer is never older than the ask."""

    def __init__(
        self, serve: Callable[[list[Ask]], Awaitable[Sequence[Answer]]], most: int = sys.maxsize, *, enough: int = 1
    ) -> None:
        """`serve` gets at most `most` asks at a time.

        A batch of fewer than `enough` waits for as long as each pass of the event loop adds to it. So a busy node makes
        fewer trips, and a quiet one loses no time.
        """
        self._serve = serve
        self._most = most
        self._enough = enough
        self._waiting: list[tuple[Ask, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, ask: Ask) -> asyncio.Future[Answer]:
        if len(self._waiting) >= limits.WAITING_FOR_STORE:
            raise Refusal(
                Code.UNAVAILABLE,
                "Too many requests are waiting for the store. Try again with the same key.",
                key="store-busy",
            )
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((ask, future))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return future

    async def stop(self) -> None:
        """Give up the batch that is running. Call it only when nobody waits for an answer any more."""
        self._waiting = []
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])
            self._task = None

    async def _gather(self) -> None:
        seen = 0
        while seen < len(self._waiting) < self._enough:
            seen = len(self._waiting)
            await asyncio.sleep(0)

    async def _drain(self) -> None:
        # This task has the context of whoever asked first, and serves everyone.
        set_language(ENGLISH)
        try:
            while self._waiting:
                await self._gather()
                batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
                try:
                    answers = await self._serve([ask for ask, _ in batch])
                except Exception as error:
                    for _, future in batch:
                        if not future.done():
                            future.set_exception(error)
                    continue
                for (_, future), answer in zip(batch, answers, strict=True):
                    if not future.done():
                        future.set_result(answer)
        finally:
            self._task = None
