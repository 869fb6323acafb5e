"""A bounded cache of folded streams, and the one way to append to them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from eventsourcing.persistence import StoredEvent

from domain.refusal import Code, Refusal, invalid
from services.hub import Hub
from services.store.database import Row
from services.store.log import Log

State = TypeVar("State")

Appended = Sequence[tuple[str, bytes]]
"""The topic and the bytes of each new event."""

_KEY_TOPIC = "KeyUsed"
_MOST_CONFLICTS = 200
_STATE_WEIGHT = 20


class Key(msgspec.Struct, frozen=True):
    """An idempotency key. It is a stream of one event, so the store itself lets only one request have it."""

    stream: str
    fingerprint: str


class _KeyUsed(msgspec.Struct):
    fingerprint: str
    subject: str


def _heard(work: asyncio.Future[Any]) -> None:
    """Work that outlives all its callers may fail with nobody to tell."""
    if not work.cancelled():
        work.exception()


class Folds(Generic[State]):
    def __init__(
        self,
        log: Log,
        hub: Hub,
        fold: Callable[[State | None, Sequence[Row]], Awaitable[State]],
        most_events: int,
    ) -> None:
        self._log = log
        self._hub = hub
        self._fold = fold
        self._cache: LRUCache[str, tuple[int, State]] = LRUCache(
            most_events, lambda held: min(held[0] + _STATE_WEIGHT, most_events)
        )
        self._loading: dict[str, asyncio.Task[tuple[int, State | None]]] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, stream: str) -> State | None:
        """The state with every event that was stored before this call."""
        return (await self._fresh(stream))[1]

    async def latest(self, stream: str) -> State | None:
        """The same, for a stream that a command may change behind a lone node's back."""
        return (await self._catch_up(stream))[1]

    async def watched(self, stream: str) -> State | None:
        """The state with every event that the hub has heard of. For subscribers, who get woken for the rest."""
        held = self._cache.get(stream)
        if not held or held[0] < self._hub.head(stream):
            return (await self._hub.patiently(lambda: self._reach(stream, self._hub.head(stream))))[1]
        return held[1]

    async def any_version(self, stream: str) -> State | None:
        """For what never changes after the first event."""
        held = self._cache.get(stream)
        return held[1] if held else await self.get(stream)

    async def change(
        self, stream: str, decide: Callable[[State | None], tuple[State, Appended]], key: Key | None = None
    ) -> State:
        """Decide, append, and only then advance the cache. `decide` runs again after a version conflict.

        A repeated key appends nothing, and returns the current state of the stream that it first changed.
        """
        # A caller that goes away must not leave a commit unannounced.
        work = asyncio.ensure_future(self._change(stream, decide, key))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            work.add_done_callback(_heard)
            raise

    async def _change(
        self, stream: str, decide: Callable[[State | None], tuple[State, Appended]], key: Key | None
    ) -> State:
        async with self._locks.setdefault(stream, asyncio.Lock()):
            version, state = await self._reach(stream, 0)
            for _ in range(_MOST_CONFLICTS):
                refusal = None
                try:
                    changed, appended = decide(state)
                except Refusal as refused:
                    refusal, appended = refused, ()
                if appended and await self._append(stream, version, appended, key):
                    self._keep(stream, version + len(appended), changed)
                    self._hub.announce(stream, version + len(appended))
                    return changed
                if key and (first := await self._first_use(key)):
                    return first[0]
                seen = version
                version, state = await (self._catch_up(stream) if appended else self._fresh(stream))
                if appended or version > seen:
                    continue
                if refusal:
                    raise refusal
                if not key or await self._append(stream, version, (), key):
                    return changed
        raise Refusal(Code.UNAVAILABLE, "Too many requests are changing this at once. Try again.")

    async def _append(self, stream: str, version: int, appended: Appended, key: Key | None) -> bool:
        events = [StoredEvent(stream, version + n, topic, data) for n, (topic, data) in enumerate(appended, 1)]
        if key:
            events.append(
                StoredEvent(key.stream, 1, _KEY_TOPIC, msgspec.json.encode(_KeyUsed(key.fingerprint, stream)))
            )
        try:
            return await self._log.append(events)
        except Refusal:
            # The commit may have happened all the same.
            self._cache.pop(stream, None)
            self._hub.announce(stream, 0)
            raise

    async def _first_use(self, key: Key) -> tuple[State] | None:
        rows = await self._log.read(self._log.database.stream, key.stream)
        if not rows:
            return None
        used = msgspec.json.decode(rows[0]["state"], type=_KeyUsed)
        if used.fingerprint != key.fingerprint:
            raise invalid("This idempotency key was already used for another request.")
        state = (await self._catch_up(used.subject))[1]
        assert state is not None
        return (state,)

    async def _fresh(self, stream: str) -> tuple[int, State | None]:
        if not self._log.shared and (held := self._cache.get(stream)):
            return held
        return await self._catch_up(stream)

    async def _catch_up(self, stream: str) -> tuple[int, State | None]:
        head = await self._log.head(stream)
        return await self._reach(stream, head) if head else (0, None)

    async def _reach(self, stream: str, version: int) -> tuple[int, State | None]:
        held: tuple[int, State | None] | None = self._cache.get(stream)
        if held and held[0] >= version:
            return held
        # A load under way may have begun before that version was stored. The one after it cannot have.
        for _ in range(2):
            if stream not in self._loading:
                self._loading[stream] = asyncio.create_task(self._load(stream))
                self._loading[stream].add_done_callback(_heard)
            held = await asyncio.shield(self._loading[stream])
            if held[0] >= version:
                break
        assert held
        return held

    async def _load(self, stream: str) -> tuple[int, State | None]:
        try:
            version, state = self._cache.get(stream) or (0, None)
            rows = await self._log.read(self._log.database.stream, stream, version)
            if not rows:
                return version, state
            return self._keep(stream, version + len(rows), await self._fold(state, rows))
        finally:
            del self._loading[stream]

    def _keep(self, stream: str, version: int, state: State) -> tuple[int, State]:
        held = self._cache.get(stream)
        if not held or held[0] < version:
            held = self._cache[stream] = (version, state)
        return held
