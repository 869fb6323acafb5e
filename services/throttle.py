"""Rates and quotas for each caller."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from ipaddress import IPv6Address, IPv6Network

from redis.asyncio import Redis

from domain.refusal import Code, Refusal
from services import metrics
from services.rates import Rate
from services.settings import Settings


def _household(address: str) -> str:
    """Whoever has one IPv6 address has its whole /64."""
    if ":" not in address:
        return address[:64]
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address[:64]
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


class Throttle:
    def __init__(self, settings: Settings, redis: Redis | None, prefix: str) -> None:
        self._settings = settings
        self._requests = Rate("requests", settings.request_rate, redis, prefix)
        self._registrations = Rate("registrations", settings.registration_rate, redis, prefix)
        self._sockets: Counter[str] = Counter()

    async def request(self, player: str | None, address: str) -> None:
        if self._settings.rate_limit:
            await self._requests.hit(player or _household(address))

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
            await self._registrations.hit(_household(address), players)

    @contextmanager
    def socket(self, player: str | None, address: str) -> Iterator[None]:
        caller = player or _household(address)
        most = self._settings.sockets_per_player if player else self._settings.sockets_per_address
        if self._settings.rate_limit and self._sockets[caller] >= most:
            raise Refusal(Code.RATE_LIMITED, f"You have {most} sockets and streams open, which is the limit.")
        self._sockets[caller] += 1
        metrics.SOCKETS.inc()
        try:
            yield
        finally:
            metrics.SOCKETS.dec()
            self._sockets[caller] -= 1
            if not self._sockets[caller]:
                del self._sockets[caller]
