"""Counts hits in fixed windows: in Redis while it answers, and otherwise in this process alone.

The storages of the `limits` package would sweep every caller, or take a connection to Redis, for each request.
"""

from __future__ import annotations

import asyncio
import math
import time
from typing import TYPE_CHECKING

import msgspec
from cachetools import TTLCache
from limits import RateLimitItem, parse_many

from domain.language import _, ngettext
from domain.refusal import Code, Refusal
from services.settings import CannotStart

# Only a node that uses Redis loads its client.
if TYPE_CHECKING:
    from redis.asyncio import Redis

    from services.rates.shared_counts import Count, SharedCounts

_MOST_CALLERS = 100_000
_FAR_FROM_THE_LIMIT = 1000
_REPORT_AT = 20
_MOST_UNCONFIRMED = 40


class _Window(msgspec.Struct):
    """One caller's hits. Changed in place, because setting a cache entry again would renew it."""

    ends_at: float
    here: int = 0
    """What this process has let in."""
    unsent: int = 0
    """The part of `here` that has not been reported to Redis."""
    unconfirmed: int = 0
    """The part of `here` that Redis has not answered for, reported or not."""
    everywhere: int = 0
    """What all nodes have let in, as Redis last said."""


def _in_words(rate: RateLimitItem) -> str:
    count = rate.multiples
    by_unit = {
        "second": ngettext("{most} per {count} second", "{most} per {count} seconds", count),
        "minute": ngettext("{most} per {count} minute", "{most} per {count} minutes", count),
        "hour": ngettext("{most} per {count} hour", "{most} per {count} hours", count),
        "day": ngettext("{most} per {count} day", "{most} per {count} days", count),
        "month": ngettext("{most} per {count} month", "{most} per {count} months", count),
        "year": ngettext("{most} per {count} year", "{most} per {count} years", count),
    }
    return by_unit[rate.GRANULARITY.name].format(most=rate.amount, count=count)


class Rate:
    """A limit such as 600/minute, for each caller. A caller's window opens at their first hit."""

    def __init__(self, what: str, text: str, redis: Redis | None, prefix: str) -> None:
        """`what` is a plural in English, marked with `N_`. It also names the counts in Redis."""
        try:
            (rate,) = parse_many(text)
        except ValueError:
            raise CannotStart(f"Cannot read the rate {text!r}. Write one, like 600/minute.") from None
        if not rate.amount:
            raise CannotStart(f"The rate {text!r} allows no {what}. To lift the rates, set --rate-limit off.")
        self.most = rate.amount
        self._seconds = rate.get_expiry()
        self._what = what
        self._rate = rate
        self._windows: TTLCache[str, _Window] = TTLCache(_MOST_CALLERS, self._seconds)
        self._shared: SharedCounts | None = None
        if redis:
            from services.rates.shared_counts import SharedCounts

            self._shared = SharedCounts(redis, what=what, prefix=prefix, most=self.most, seconds=self._seconds)

    async def hit(self, caller: str, cost: int = 1) -> None:
        """Count `cost` against the caller, or raise RATE_LIMITED with the seconds until their window ends.

        A refused hit counts for nothing, so a large one leaves room for smaller ones.
        """
        window = self._window(caller)
        self._require_room(window, cost)
        if self._shared is None:
            window.here += cost
        elif self._is_far_from_the_limit(window, cost):
            self._admit_now(self._shared, caller, window, cost)
        else:
            count = await self._report(self._shared, caller, window, wanted=cost)
            if count is None:
                # Redis is away, and other hits were let in while this one waited.
                self._require_room(window, cost)
            elif not count.granted:
                raise self._refusal(count.seconds_left)
            window.here += cost

    async def aclose(self) -> None:
        """Close any connection that this rate opened itself. The client that it was given stays open."""
        if self._shared:
            await self._shared.aclose()

    def _window(self, caller: str) -> _Window:
        now = time.monotonic()
        try:
            # The cache's `get` takes twice as long.
            window = self._windows[caller]
            if now < window.ends_at:
                return window
        except KeyError:
            pass
        window = self._windows[caller] = _Window(ends_at=now + self._seconds)
        return window

    def _require_room(self, window: _Window, cost: int) -> None:
        if window.here + cost > self.most:
            raise self._refusal(window.ends_at - time.monotonic())

    def _refusal(self, seconds_left: float) -> Refusal:
        # Translators: {what} is a plural with no article, such as "requests". {rate} is like "600 per 1 minute".
        reason = _("Too many {what}: the limit is {rate}.").format(what=_(self._what), rate=_in_words(self._rate))
        return Refusal(Code.RATE_LIMITED, reason, retry_after=max(1, math.ceil(seconds_left)), key="rate-exceeded")

    def _is_far_from_the_limit(self, window: _Window, cost: int) -> bool:
        return window.everywhere < self.most - _FAR_FROM_THE_LIMIT and window.unconfirmed + cost < _MOST_UNCONFIRMED

    def _admit_now(self, shared: SharedCounts, caller: str, window: _Window, cost: int) -> None:
        """Let a hit in without waiting for Redis. The first is reported at once, and later ones in groups."""
        is_first = window.here == 0
        window.here += cost
        window.unsent += cost
        window.unconfirmed += cost
        if is_first or window.unsent >= _REPORT_AT:
            self._report(shared, caller, window, wanted=0)

    def _report(self, shared: SharedCounts, caller: str, window: _Window, wanted: int) -> asyncio.Future[Count | None]:
        admitted = window.unsent

        def confirm(answer: asyncio.Future[Count | None]) -> None:
            window.unconfirmed -= admitted
            if not answer.cancelled() and (count := answer.result()):
                window.everywhere = count.total
                # Another node may have opened the shared window earlier.
                window.ends_at = min(window.ends_at, time.monotonic() + count.seconds_left)

        answer = shared.add(caller, admitted=admitted, wanted=wanted)
        window.unsent = 0
        answer.add_done_callback(confirm)
        return answer
