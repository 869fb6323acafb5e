"""Shares a few slots among owners, so that a long queue of one owner's does not delay another."""

import asyncio
import math
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

current_owner: ContextVar[str] = ContextVar("current_owner", default="server")
"""Whose share the running task uses: a player's id, an address, or the server's own."""


class FairQueue:
    """A semaphore that serves waiting owners in rotation, and lets none of them hold more than `per_owner` slots."""

    def __init__(self, *, per_owner: int, slots: float = math.inf) -> None:
        self._per_owner = per_owner
        self._free = slots
        self._held: dict[str, int] = {}
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def slot(self, owner: str) -> AsyncIterator[None]:
        await self.acquire(owner)
        try:
            yield
        finally:
            self.release(owner)

    def try_acquire(self, owner: str) -> bool:
        """Take a slot if that needs no wait."""
        held = self._held.get(owner, 0)
        if self._free <= 0 or held >= self._per_owner:
            return False
        self._free -= 1
        self._held[owner] = held + 1
        return True

    async def acquire(self, owner: str) -> None:
        if self.try_acquire(owner):
            return
        granted = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(granted)
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.release(owner)
            raise

    def release(self, owner: str) -> None:
        self._free += 1
        self._held[owner] -= 1
        if not self._held[owner]:
            del self._held[owner]
        if self._waiting:
            self._hand_on()

    def _has_room_for(self, owner: str) -> bool:
        return self._free > 0 and self._held.get(owner, 0) < self._per_owner

    def _hand_on(self) -> None:
        """Give the free slot to the first owner who may have it. That owner goes to the back of the line."""
        while (owner := next(filter(self._has_room_for, self._waiting), None)) is not None:
            queue = self._waiting.pop(owner)
            granted = queue.popleft()
            if queue:
                self._waiting[owner] = queue
            if not granted.cancelled():
                self.try_acquire(owner)
                granted.set_result(None)
                return
