"""Counts hits in fixed windows: in Redis while it answers, and otherwise in this process alone.

The storages of the `limits` package would sweep every caller, or take a connection to Redis, for each request.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from cachetools import TTLCache
from limits import parse_many
from redis import RedisError
from redis.asyncio import Redis

from domain.refusal import Code, Refusal
from services.batcher import Batcher
from services.settings import CannotStart

_MOST_CALLERS = 100_000
_BETWEEN_PROBES = 1
_FAR_FROM_THE_LIMIT = 1000
_REPORT_AT = 20
_MOST_UNCONFIRMED = 40


class _Tally(msgspec.Struct):
    """Changed in place, because setting a cache entry again would renew its window."""

    here: int = 0
    sent: int = 0
    confirmed: int = 0
    everywhere: int = 0
    """As Redis last said."""


class Rate:
    def __init__(self, what: str, text: str, redis: Redis | None, prefix: str) -> None:
        try:
            (rate,) = parse_many(text)
        except ValueError:
            raise CannotStart(f"Cannot read the rate {text!r}. Write one, like 600/minute.") from None
        if not rate.amount:
            raise CannotStart(f"The rate {text!r} allows no {what}. To lift the rates, set --rate-limit off.")
        self._most, self._seconds = rate.amount, rate.get_expiry()
        self._reason = f"Too many {what}: the limit is {rate}."
        self._redis = redis
        self._prefix = f"{prefix}{what}:"
        self._local: TTLCache[str, _Tally] = TTLCache(_MOST_CALLERS, self._seconds)
        self._shared: Batcher[tuple[str, int], int] = Batcher(self._count_in_redis)
        self._probe: asyncio.Task[None] | None = None
        self._lost_at: float | None = None

    async def hit(self, caller: str, cost: int = 1) -> None:
        tally = self._local.setdefault(caller, _Tally())
        # A long list of players that does not fit must leave room for a shorter one.
        if tally.here + cost > self._most:
            raise Refusal(Code.RATE_LIMITED, self._reason)
        tally.here += cost
        if not self._redis:
            return
        # Far from the limit, hits go to Redis in twenties, and no request waits for the answer.
        if tally.everywhere < self._most - _FAR_FROM_THE_LIMIT and tally.here - tally.confirmed < _MOST_UNCONFIRMED:
            if not tally.sent or tally.here - tally.sent >= _REPORT_AT:
                self._report(caller, tally)
        elif await self._report(caller, tally) > self._most:
            raise Refusal(Code.RATE_LIMITED, self._reason)

    def _report(self, caller: str, tally: _Tally) -> asyncio.Future[int]:
        here = tally.here

        def confirm(total: asyncio.Future[int]) -> None:
            if not total.cancelled():
                tally.confirmed, tally.everywhere = here, total.result()

        total = self._shared.ask((caller, here - tally.sent))
        tally.sent = here
        total.add_done_callback(confirm)
        return total

    async def _count_in_redis(self, hits: list[tuple[str, int]]) -> Sequence[int]:
        """All zero without Redis: play goes on, and each node counts for itself."""
        assert self._redis
        if self._lost_at is None:
            pipeline = self._redis.pipeline()
            for caller, cost in hits:
                pipeline.set(self._prefix + caller, 0, ex=self._seconds, nx=True)
                pipeline.incrby(self._prefix + caller, cost)
            try:
                return list(await pipeline.execute())[1::2]
            except (RedisError, OSError):
                self._lost_at = time.monotonic()
        elif self._probe is None and time.monotonic() > self._lost_at + _BETWEEN_PROBES:
            # Aside, so that no request waits for a Redis that hangs.
            self._probe = asyncio.create_task(self._look_for(self._redis))
        return [0] * len(hits)

    async def _look_for(self, redis: Redis) -> None:
        self._lost_at = time.monotonic()
        with suppress(RedisError, OSError):
            await redis.ping()
            self._lost_at = None
        self._probe = None
