"""Streams of plain JSON events, for players, tournaments and the like. Matches have a repository of their own."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import Any, Generic, TypeVar

from domain.game import Event
from domain.language import current_language, in_language
from domain.refusal import Refusal
from services.ambient import tidy_id
from services.hub import Hub
from services.store.codec import StreamCodec
from services.store.event_store import EventStore
from services.store.events import NewEvent, StreamEvent
from services.store.keys import Key
from services.store.stream_cache import Folded, Folder, StreamCache
from services.store.stream_edit import StreamEdit

State = TypeVar("State")
T = TypeVar("T")

Decide = Callable[[State | None], Sequence[Event]]


class StreamKind(Folder[State]):
    """All the streams called `NAME:ID`: their events, and how those fold."""

    def __init__(
        self, name: str, event_types: Iterable[type[Event]], apply: Callable[[State | None, Sequence[Any]], State]
    ) -> None:
        """`apply` gives the state after some events. It takes None for the state before the first."""
        self.name = name
        self.codec = StreamCodec(event_types)
        self.apply = apply

    def stream(self, id: str) -> str:
        return f"{self.name}:{tidy_id(id)}"

    def id_of(self, stored: StreamEvent) -> str | None:
        """None for an event of any other kind of stream."""
        name, _, id = stored.stream.partition(":")
        return id if name == self.name else None

    def fold(self, state: State | None, events: Sequence[StreamEvent]) -> State:
        return self.apply(state, [self.codec.decode(each) for each in events])


def one_by_one(evolve: Callable[[Any, Any], State]) -> Callable[[State | None, Sequence[Any]], State]:
    """An `apply` for a StreamKind, from a function that takes a state and one event."""

    def apply(state: State | None, events: Sequence[Any]) -> State:
        after = reduce(evolve, events, state)
        assert after is not None
        return after

    return apply


class Repository(Generic[State]):
    """Loads and changes the streams of one kind. It checks no access."""

    def __init__(self, store: EventStore, hub: Hub, kind: StreamKind[State], most_events: int = 500_000) -> None:
        self.cache = StreamCache(store, hub, kind, most_events)
        self._kind = kind

    def stream(self, id: str) -> str:
        return self._kind.stream(id)

    async def get(self, id: str) -> State | None:
        """The state with every event that was stored before this call, or None if there is no such stream."""
        return (await self.cache.get(self.stream(id))).state

    async def latest(self, id: str) -> State | None:
        """The state, checked against the store even on a lone node. Use it where the CLI may have appended too."""
        return (await self.cache.reload(self.stream(id))).state

    def heard_of(self, id: str) -> State | None:
        """What `watched` would give, if the cache has it. Otherwise None. The id must be a tidy one."""
        stream = f"{self._kind.name}:{id}"
        held = self.cache.peek(stream)
        return held.state if held and held.tip.version >= self.cache.hub.head(stream) else None

    async def watched(self, id: str) -> State | None:
        """The state with every event that the hub has heard of. For subscribers, who get woken for the rest."""
        stream = self.stream(id)
        hub = self.cache.hub
        return (await hub.retry_while_unavailable(partial(self.cache.at_least, stream, hub.head(stream)))).state

    async def change(self, id: str, decide: Decide[State], key: Key | None = None, *, long: bool = False) -> State:
        """Store the events that `decide` returns, and return the state after them. `decide` may run several times.

        It must refuse, or return an event, when there is no state yet. If it is `long`, it runs in a thread.
        """
        async with StreamEdit(self.cache, self.stream(id), key) as edit:
            while not edit.done:
                attempt = partial(self._decide, edit.current, decide)
                try:
                    state, events = await self._in_thread(self.stream(id), attempt) if long else attempt()
                except Refusal as refusal:
                    await edit.refuse(refusal)
                else:
                    await edit.commit(state, events)
        assert edit.current.state is not None
        return edit.current.state

    async def _in_thread(self, stream: str, function: Callable[[], T]) -> T:
        """On the stream's own share: its lock is held, and all its writers would wait behind one caller's queue."""
        work = self.cache.store.work
        async with work.turn(owner=stream):
            return await work.run_now(in_language, current_language(), function)

    def _decide(self, current: Folded[State], decide: Decide[State]) -> tuple[State, list[NewEvent]]:
        events = decide(current.state)
        if not events and current.state is not None:
            return current.state, []
        return self._kind.apply(current.state, events), self._kind.codec.encode(events, current.tip)


class Streams(Repository[State]):
    """A Repository as a release offered it, with the parts of its StreamKind as arguments."""

    def __init__(
        self,
        log: EventStore,
        hub: Hub,
        kind: str,
        event_types: Iterable[type[Event]],
        evolve: Callable[[Any, Any], State],
        most_events: int = 500_000,
    ) -> None:
        super().__init__(log, hub, StreamKind(kind, event_types, one_by_one(evolve)), most_events)

    def decode(self, topic: str, data: bytes) -> Event:
        return self._kind.codec.decode(StreamEvent("", 0, topic, data))
