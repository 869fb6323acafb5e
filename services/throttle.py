"""Rates and quotas for each caller."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import limits
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from limits.errors import StorageError
from redis.asyncio import Redis

from domain.refusal import Code, Refusal
from services import metrics
from services.settings import CannotStart, Settings

_REST_AFTER_FAILURE = 2


def _rate(text: str) -> limits.RateLimitItem:
    try:
        return limits.parse(text)
    except ValueError:
        raise CannotStart(f"Cannot read the rate {text!r}. Write it like 600/minute.") from None


class Throttle:
    def __init__(self, settings: Settings, redis: Redis | None, prefix: str) -> None:
        self._settings = settings
        self._requests = _rate(settings.request_rate)
        self._registrations = _rate(settings.registration_rate)
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._shared = redis and FixedWindowRateLimiter(
            RedisStorage(
                "async+redis://",
                wrap_exceptions=True,
                implementation="redispy",
                key_prefix=prefix,
                connection_pool=redis.connection_pool,  # type: ignore[arg-type]
            )
        )
        self._local_until = 0.0
        self._sockets: Counter[str] = Counter()

    async def request(self, player: str | None, address: str) -> None:
        if self._settings.rate_limit:
            await self._hit(self._requests, "requests", player or address)

    async def registration(self, address: str, players: int = 1) -> None:
        if self._settings.rate_limit:
            await self._hit(self._registrations, "registrations", address, players)

    @contextmanager
    def socket(self, player: str | None, address: str) -> Iterator[None]:
        caller = player or address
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

    async def _hit(self, rate: limits.RateLimitItem, what: str, caller: str, cost: int = 1) -> None:
        allowed = None
        if self._shared and time.monotonic() >= self._local_until:
            try:
                allowed = await self._shared.hit(rate, what, caller, cost=cost)
            except (StorageError, OSError):
                # Play goes on without Redis, and each node counts for itself.
                self._local_until = time.monotonic() + _REST_AFTER_FAILURE
        if not (await self._local.hit(rate, what, caller, cost=cost) if allowed is None else allowed):
            raise Refusal(Code.RATE_LIMITED, f"Too many {what}: the limit is {rate}.")
