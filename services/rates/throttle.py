"""Rates and quotas for each caller."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from domain.language import N_, _
from domain.refusal import Code, Refusal
from services import metrics
from services.players.caller import Caller
from services.rates.household import household
from services.rates.rate import Rate
from services.settings import Settings

if TYPE_CHECKING:
    from redis.asyncio import Redis

Limit = Callable[[str], Awaitable[None]]
"""Counts one hit for an owner, or raises RATE_LIMITED."""


class Throttle:
    def __init__(self, settings: Settings, redis: "Redis | None", prefix: str) -> None:
        self._settings = settings
        self._requests = Rate(N_("requests"), settings.request_rate, redis, prefix)
        self._registrations = Rate(N_("registrations"), settings.registration_rate, redis, prefix)
        self._work = Rate(N_("units of work"), settings.work_rate, redis, prefix)
        self._sockets: Counter[str] = Counter()
        self._new_rate = partial(Rate, redis=redis, prefix=prefix)
        self._rates = [self._requests, self._registrations, self._work]

    def limit(self, what: str, text: str) -> Limit:
        """A fixed rate of a feature's own, such as `limit("renames", "10/hour")`. `--rate-limit off` lifts it."""
        rate = self._new_rate(what, text)
        self._rates.append(rate)

        async def hit(owner: str) -> None:
            if self._settings.rate_limit:
                await rate.hit(owner)

        return hit

    async def request(self, player: str | None, address: str) -> None:
        if self._settings.rate_limit:
            await self._requests.hit(player or household(address))

    @asynccontextmanager
    async def reading(self, player: str | None, address: str) -> AsyncIterator[None]:
        """Counts a request that is refused before it reaches an operation, where the others are counted."""
        try:
            yield
        except Refusal:
            await self.request(player, address)
            raise

    async def registration(self, address: str, players: int = 1) -> None:
        if self._settings.rate_limit:
            await self._registrations.hit(household(address), players)

    async def work(self, caller: Caller, price: int) -> None:
        """Charge for a dear request before its work is done. One that is dearer than the whole rate takes all of it."""
        if self._settings.rate_limit and price:
            await self._work.hit(caller.owner, min(price, self._work.most))

    async def aclose(self) -> None:
        for rate in self._rates:
            await rate.aclose()

    @contextmanager
    def socket(self, player: str | None, address: str) -> Iterator[None]:
        caller = player or household(address)
        most = self._settings.sockets_per_player if player else self._settings.sockets_per_address
        if self._settings.rate_limit and self._sockets[caller] >= most:
            raise Refusal(
                Code.RATE_LIMITED,
                _("You have {most} sockets and streams open, which is the limit.").format(most=most),
                key="too-many-sockets",
            )
        self._sockets[caller] += 1
        metrics.SOCKETS.inc()
        try:
            yield
        finally:
            metrics.SOCKETS.dec()
            self._sockets[caller] -= 1
            if not self._sockets[caller]:
                del self._sockets[caller]
