"""The one way to append to a cached stream."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, Self, TypeVar

from eventsourcing.persistence import StoredEvent

from domain.refusal import Code, Refusal
from services.store import keys
from services.store.database import Predecessors
from services.store.events import NewEvent, tip_of
from services.store.keys import Key
from services.store.stream_cache import NOTHING, Folded, StreamCache, ignore_outcome

State = TypeVar("State")

_MOST_ATTEMPTS = 200
_WAIT_FOR_A_RIVAL_SECONDS = 0.002
_LONGEST_WAIT_SECONDS = 0.05


class StreamEdit(Generic[State]):
    """One request's attempts to change a stream.

        async with StreamEdit(cache, stream, key) as edit:
            while not edit.done:
                try:
                    state, events = decide(edit.current.state)
                except Refusal as refusal:
                    await edit.refuse(refusal)
                else:
                    await edit.commit(state, events)

    The cached state may be stale, so both `commit` and `refuse` may ask for another attempt on a newer one. If the key
    was used before, the edit is done with nothing stored, and `current` is the stream that its first use changed.
    """

    def __init__(self, cache: StreamCache[State], stream: str, key: Key | None = None) -> None:
        self.current: Folded[State] = NOTHING
        self.done = False
        self.attempts = 1
        self._cache = cache
        self._stream = stream
        self._key = key
        self._lock = cache.lock(stream)

    async def __aenter__(self) -> Self:
        await self._lock.acquire()
        try:
            self._cache.store.set_aside.require_readable(self._stream)
            self.current = await self._cache.at_least(self._stream, 0)
        except BaseException:
            self._lock.release()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._lock.release()

    async def commit(
        self,
        state: State,
        events: Sequence[NewEvent],
        *,
        requires: Predecessors = (),
        on_stored: Callable[[], None] | None = None,
    ) -> None:
        """Append the events that lead to `state`, if the store still ends at `current` and has all that it `requires`.

        Once they are durable, the cache advances, subscribers are woken and `on_stored` is called. That happens even
        if the caller has gone away meanwhile.
        """
        if not events:
            if await self._is_repeat() or await self._was_stale():
                return
            if self._key is None:
                self.done = True
                return
        after = self.current
        if events:
            after = after.followed_by(tip_of(after.tip.version + len(events), events[-1].data), state)
        if await self._append(after, events, requires, on_stored):
            self.current = after
            self.done = True
        elif not await self._is_repeat():
            await self._prepare_retry()

    async def refuse(self, refusal: Refusal) -> None:
        """Raise the refusal, unless the request is a repeat or was decided on a stale state."""
        if not (await self._is_repeat() or await self._was_stale()):
            raise refusal

    async def _append(
        self,
        after: Folded[State],
        events: Sequence[NewEvent],
        requires: Predecessors,
        on_stored: Callable[[], None] | None,
    ) -> bool:
        tip = self.current.tip
        rows = [
            StoredEvent(self._stream, version, event.topic, event.data)
            for version, event in enumerate(events, tip.version + 1)
        ]
        if self._key:
            rows.append(keys.use_of(self._key, self._stream))
        predecessors = [(self._stream, tip), *requires] if tip.version else requires
        appending = self._cache.store.append(rows, predecessors)
        appending.add_done_callback(partial(self._announce, after, on_stored) if events else ignore_outcome)
        return await asyncio.shield(appending)

    def _announce(
        self, after: Folded[State], on_stored: Callable[[], None] | None, appending: asyncio.Future[bool]
    ) -> None:
        cache, stream = self._cache, self._stream
        if appending.cancelled() or appending.exception():
            # The commit may have happened all the same.
            cache.forget(stream)
            cache.hub.announce(stream)
        elif appending.result():
            cache.keep(stream, after)
            cache.hub.announce(stream, after.tip.version)
            if on_stored:
                on_stored()

    async def _is_repeat(self) -> bool:
        subject = await keys.subject_of(self._cache.store, self._key) if self._key else None
        if subject is not None:
            self.current = await self._cache.reload(subject)
            self.done = True
        return self.done

    async def _was_stale(self) -> bool:
        latest = await self._cache.get(self._stream)
        if latest.tip == self.current.tip:
            return False
        self._attempt_again(latest)
        return True

    async def _prepare_retry(self) -> None:
        latest = await self._cache.reload(self._stream)
        if latest.tip == self.current.tip:
            # Another node's append is open, and cannot be seen until it commits.
            await asyncio.sleep(min(self.attempts * _WAIT_FOR_A_RIVAL_SECONDS, _LONGEST_WAIT_SECONDS))
            latest = await self._cache.reload(self._stream)
        self._attempt_again(latest)

    def _attempt_again(self, latest: Folded[State]) -> None:
        self.current = latest
        self.attempts += 1
        if self.attempts > _MOST_ATTEMPTS:
            raise Refusal(
                Code.UNAVAILABLE, "Too many requests are changing this at once. Try again.", key="too-many-writers"
            )
