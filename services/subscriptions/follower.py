"""The loop of every subscription: wait for a wake, check the caller's token again, and read."""

from collections.abc import AsyncGenerator
from functools import partial
from typing import TypeVar

from domain.refusal import Code, Refusal
from services.ambient import Clock
from services.hub import Hub, Watch
from services.players.access import Access
from services.players.caller import Caller
from services.store.stream_cache import Folded, StreamCache
from services.work.gate import Gate

State = TypeVar("State")

_PAST_EXPIRY_SECONDS = 0.05


def reload_required() -> Refusal:
    return Refusal(
        Code.RELOAD_REQUIRED,
        "The store has lost changes that you were sent, as it may in a failover. Drop what you have, and read again.",
        key="reload-required",
    )


class Follower:
    """Use each generator in `contextlib.aclosing`. It ends with a refusal once the caller's token is no longer good."""

    def __init__(self, hub: Hub, access: Access, gate: Gate, clock: Clock) -> None:
        self._hub = hub
        self._access = access
        self._gate = gate
        self._clock = clock

    async def wakes(self, caller: Caller, *topics: str) -> AsyncGenerator[bool]:
        """Yields True at once, and False after each wake. Only the first read need ask the store."""
        with self._watch(caller, *topics) as watch:
            await self._access.recheck(caller)
            yield True
            while True:
                await watch.wait()
                await self.pause(caller)
                yield False

    async def follow(self, caller: Caller, cache: StreamCache[State], stream: str) -> AsyncGenerator[State | None]:
        """The stream's state now, and the newest after each change. It is None if there is no such stream.

        Raises RELOAD_REQUIRED if the store no longer has the last event that went into a state that it yielded.
        """
        with self._watch(caller, stream) as watch:
            await self._access.recheck(caller)
            folded, is_news = await cache.get(stream), True
            while True:
                if is_news:
                    self._hub.note_shown(stream, folded.tip)
                    yield folded.state
                await watch.wait()
                await self.pause(caller)
                shown = folded.tip
                folded = self._cached_after(cache, stream, folded) or await self._read_after(cache, stream, folded)
                is_news = folded.tip != shown

    async def pause(self, caller: Caller) -> None:
        """Let other callers have the event loop, and check the token again. Call it before each piece of work."""
        await self._gate.pause(caller.owner)
        await self._access.recheck_watched(caller)

    def _watch(self, caller: Caller, *topics: str) -> Watch:
        """It also wakes when the caller's account changes, and when their token expires."""
        alarm = None if caller.expires is None else (caller.expires - self._clock.now()) / 1000 + _PAST_EXPIRY_SECONDS
        return self._hub.watch(*topics, *self._access.topics_of(caller), alarm_seconds=alarm)

    def _cached_after(self, cache: StreamCache[State], stream: str, shown: Folded[State]) -> Folded[State] | None:
        """The newest state heard of, if the cache has it and it follows from `shown`. So it is after a move here."""
        held = cache.peek(stream)
        if held is None or held.lineage is not shown.lineage or held.tip.version <= shown.tip.version:
            return None
        return held if held.tip.version >= self._hub.head(stream) else None

    async def _read_after(self, cache: StreamCache[State], stream: str, shown: Folded[State]) -> Folded[State]:
        retrying = self._hub.retry_while_unavailable
        version = max(shown.tip.version, self._hub.head(stream))
        folded = await retrying(partial(cache.at_least, stream, version))
        if not await retrying(partial(cache.continues, stream, earlier=shown, later=folded)):
            raise reload_required()
        return folded
