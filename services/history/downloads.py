"""What every long download does so that it costs others little."""

import asyncio
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from domain.language import _
from domain.refusal import Code, Refusal
from services.hub import Hub
from services.players.access import Access
from services.players.caller import Caller
from services.rates import prices
from services.rates.throttle import Throttle

DOWNLOADS_AT_ONCE = 4

_WAITING_SECONDS = 1


class Downloads:
    def __init__(self, access: Access, throttle: Throttle, hub: Hub, *, rate_limit: bool) -> None:
        self._access = access
        self._throttle = throttle
        self._hub = hub
        self._most = DOWNLOADS_AT_ONCE if rate_limit else math.inf
        self._under_way: Counter[str] = Counter()

    @contextmanager
    def counted(self, owner: str) -> Iterator[None]:
        """For the life of one download. Refuses one too many."""
        if self._under_way[owner] >= self._most:
            raise Refusal(
                Code.RATE_LIMITED,
                _("You have {most} downloads under way, which is the limit.").format(most=DOWNLOADS_AT_ONCE),
                key="too-many-downloads",
            )
        self._under_way[owner] += 1
        try:
            yield
        finally:
            self._under_way[owner] -= 1
            if not self._under_way[owner]:
                del self._under_way[owner]

    async def charge(self, caller: Caller, events: int) -> Refusal | None:
        """Charge for reading and exporting this many events, or return the refusal."""
        try:
            await self._throttle.work(caller, prices.of_download(events))
        except Refusal as refusal:
            return refusal
        return None

    async def wait(self, caller: Caller) -> None:
        """Rest after a charge was refused."""
        await asyncio.sleep(_WAITING_SECONDS)
        await self.require_welcome(caller)

    async def require_welcome(self, caller: Caller) -> None:
        """Refuse if the node is stopping, or the caller's token has gone bad."""
        if self._hub.closed:
            raise Refusal(Code.UNAVAILABLE, "This node is stopping.", key="node-stopping")
        await self._access.recheck(caller)
