"""A bounded cache of folded streams."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

import msgspec

from domain.language import ENGLISH, set_language
from domain.refusal import Refusal
from services.hub import Hub
from services.recent import Recent
from services.store.event_store import EventStore
from services.store.events import NO_TIP, StreamEvent, Tip, tip_of
from services.work.watchdog import seconds_for, watched

State = TypeVar("State")

_STATE_WEIGHT = 20
_EVENTS_ON_THE_LOOP = 100
_EVENTS_IN_A_THREAD = 1000


class Folded(msgspec.Struct, Generic[State], frozen=True):
    """A stream's state, with the last event that went into it. A stream with no event has no state."""

    tip: Tip
    state: State | None
    lineage: object = None
    """The same object for all states that one folding from the first event has led to."""

    def followed_by(self, tip: Tip, state: State) -> "Folded[State]":
        return Folded(tip, state, self.lineage or object())


NOTHING: Folded[Any] = Folded(NO_TIP, None)


class Folder(ABC, Generic[State]):
    """Turns one kind of stream into its state. Any error but a Refusal sets the stream aside."""

    async def start(self, first: StreamEvent) -> State | None:
        """The state before the first event."""
        return None

    @abstractmethod
    def fold(self, state: State | None, events: Sequence[StreamEvent]) -> State:
        """A new state, after more events. It may run in a thread."""


class _Load(Generic[State]):
    """The reading of one stream, page by page. All who need the stream share it."""

    def __init__(self, start: Folded[State]) -> None:
        self.reached = start
        self.complete = False
        self.page: asyncio.Task[None]


def ignore_outcome(work: asyncio.Future[Any]) -> None:
    """For work that may outlive all its callers, and then fail with nobody to tell."""
    if not work.cancelled():
        work.exception()


class StreamCache(Generic[State]):
    """Reads raise StreamSetAside for a stream that cannot be folded. `StreamEdit` is the way to append."""

    def __init__(self, store: EventStore, hub: Hub, folder: Folder[State], most_events: int) -> None:
        self.store = store
        self.hub = hub
        self._folder = folder
        self._cache: Recent[str, Folded[State]] = Recent(most_events, lambda held: held.tip.version + _STATE_WEIGHT)
        self.peek = self._cache.peek
        """The stream as it is cached, which may be stale, or None."""
        self._loads: WeakValueDictionary[str, _Load[State]] = WeakValueDictionary()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        hub.on_rewind(self.forget)

    async def get(self, stream: str) -> Folded[State]:
        """The stream with every event that was stored before this call."""
        if not self.store.shared and (held := self._cache.use(stream)):
            return held
        return await self.reload(stream)

    async def reload(self, stream: str) -> Folded[State]:
        """Like `get`, but it asks the store even on a lone node. Use it where the CLI may have appended too."""
        held = self._cache.use(stream)
        tip = await self.store.tip(stream)
        if held and tip.contradicts(held.tip):
            self.hub.rewind(stream)
        return await self.at_least(stream, tip.version) if tip.version else NOTHING

    async def at_least(self, stream: str, version: int) -> Folded[State]:
        """The cached stream if it has that version. Otherwise all that the store has, which may be less."""
        held = self._cache.use(stream)
        if held and held.tip.version >= version:
            return held
        loaded = await self._load(stream)
        # A load under way may have begun before that version was stored. The one after it cannot have.
        return loaded if loaded.tip.version >= version else await self._load(stream)

    async def continues(self, stream: str, *, earlier: Folded[State], later: Folded[State]) -> bool:
        """Whether `later` has every event of `earlier`. After a failover, other events may have taken their place."""
        if later.tip.version <= earlier.tip.version:
            return later.tip == earlier.tip
        if later.lineage is earlier.lineage or not earlier.tip.version:
            return True
        return await self._events_after(stream, earlier.tip, limit=0) is not None

    def keep(self, stream: str, folded: Folded[State]) -> Folded[State]:
        """Cache a state whose events are durable. Returns the newer of it and the one that was cached."""
        held = self._cache.use(stream)
        if held and held.tip.version >= folded.tip.version:
            return held
        self._cache.keep(stream, folded)
        return folded

    def forget(self, stream: str) -> None:
        self._cache.drop(stream)

    def lock(self, stream: str) -> asyncio.Lock:
        """Held by the one request on this node that is changing the stream."""
        return self._locks.setdefault(stream, asyncio.Lock())

    async def _load(self, stream: str) -> Folded[State]:
        self.store.set_aside.require_readable(stream)
        load = self._loads.get(stream)
        if load is None:
            load = self._loads[stream] = _Load(self._cache.use(stream) or NOTHING)
            self._start_page(stream, load, in_thread=False)
        await asyncio.shield(load.page)
        while not load.complete:
            # Whichever caller's turn comes first reads the next page, so nobody waits behind another's long queue.
            async with self.store.work.turn():
                if load.page.done() and not load.complete:
                    self.store.set_aside.require_readable(stream)
                    self._start_page(stream, load, in_thread=True)
                await asyncio.shield(load.page)
        return load.reached

    def _start_page(self, stream: str, load: _Load[State], *, in_thread: bool) -> None:
        load.page = asyncio.create_task(self._read_page(stream, load, in_thread))
        load.page.add_done_callback(ignore_outcome)

    async def _read_page(self, stream: str, load: _Load[State], in_thread: bool) -> None:
        # All who wait for the stream share this task, and any refusal that ends it.
        set_language(ENGLISH)
        try:
            size = _EVENTS_IN_A_THREAD if in_thread else _EVENTS_ON_THE_LOOP
            events = await self._events_after(stream, load.reached.tip, size)
            if events is None:
                self.hub.rewind(stream)
                load.reached = NOTHING
                return
            if events:
                load.reached = await self._fold(load.reached, events, in_thread)
            if len(events) < size:
                load.reached = self.keep(stream, load.reached) if load.reached.tip.version else NOTHING
                load.complete = True
                self._end(stream, load)
        except Refusal:
            self._end(stream, load)
            raise
        except Exception as error:
            self._end(stream, load)
            raise self.store.set_aside.refuse(stream, error) from None

    def _end(self, stream: str, load: _Load[State]) -> None:
        if self._loads.get(stream) is load:
            del self._loads[stream]

    async def _events_after(self, stream: str, tip: Tip, limit: int) -> list[StreamEvent] | None:
        """None if the store no longer has that tip."""
        if not tip.version:
            return await self.store.read_stream(stream, limit=limit)
        events = await self.store.read_stream(stream, after=tip.version - 1, limit=limit + 1)
        still_there = events and tip_of(events[0].version, events[0].data) == tip
        return events[1:] if still_there else None

    async def _fold(self, before: Folded[State], events: list[StreamEvent], in_thread: bool) -> Folded[State]:
        last = events[-1]
        if last.version != before.tip.version + len(events):
            raise LookupError("an event is missing")
        state = before.state if before.tip.version else await self._folder.start(events[0])
        if in_thread:
            state = await self.store.work.run_now(self._folder.fold, state, events, seconds=seconds_for(len(events)))
        else:
            state = watched(self._folder.fold, state, events)
        return before.followed_by(tip_of(last.version, last.data), state)
