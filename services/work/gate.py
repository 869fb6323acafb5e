"""Keeps one caller's flood of small requests from filling the event loop."""

import asyncio

from services.work.fair_queue import FairQueue

_REQUESTS_AT_ONCE = 4
_STEPS_AT_ONCE = 8
# Work that lasts longer is waiting for something, such as the store, and must not block its owner's moves.
_LONGEST_HOLD_SECONDS = 0.025


class Gate:
    """Lets each owner start only a few things in one pass of the event loop."""

    def __init__(self) -> None:
        self._queue = FairQueue(per_owner=_REQUESTS_AT_ONCE)
        # A queue of their own, so that a player's move never waits behind that player's subscriptions.
        self._steps = FairQueue(per_owner=_STEPS_AT_ONCE)
        self._stepped: list[str] = []
        """The owner of each step in this pass."""

    async def enter(self, owner: str) -> "Passage":
        """Wait for the owner's turn. Call `leave` on the result when the work is done."""
        await self._queue.acquire(owner)
        return Passage(self._queue, owner)

    async def pause(self, owner: str) -> None:
        """Wait for the owner's turn. Call it between the steps of a long loop."""
        if not self._steps.try_acquire(owner):
            await self._steps.acquire(owner)
        if not self._stepped:
            asyncio.get_running_loop().call_soon(self._end_pass)
        self._stepped.append(owner)

    def _end_pass(self) -> None:
        stepped, self._stepped = self._stepped, []
        for owner in stepped:
            self._steps.release(owner)


class Passage:
    __slots__ = ("_owner", "_queue", "_timer")

    def __init__(self, queue: FairQueue, owner: str) -> None:
        self._queue = queue
        self._owner = owner
        self._timer: asyncio.TimerHandle | None
        self._timer = asyncio.get_running_loop().call_later(_LONGEST_HOLD_SECONDS, self.leave)

    def leave(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            # In the next pass, so that work which never had to wait still lets others in.
            asyncio.get_running_loop().call_soon(self._queue.release, self._owner)
