"""Streams of plain JSON events, for players, tournaments and the like. Matches add a hash chain of their own."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, Generic, TypeVar

import msgspec

from domain.game import Event
from services.ambient import tidy_id
from services.hub import Hub
from services.store.database import Row
from services.store.folds import Appended, Folds, Key
from services.store.log import Log

State = TypeVar("State")


class Streams(Generic[State]):
    """Every stream called `KIND:ID`. `evolve` takes None for the state before the first event."""

    def __init__(
        self,
        log: Log,
        hub: Hub,
        kind: str,
        event_types: Iterable[type[Event]],
        evolve: Callable[[Any, Any], State],
        most_events: int = 500_000,
    ) -> None:
        self._kind = kind
        self._decoders = {each.topic: msgspec.json.Decoder(each) for each in event_types}
        self._evolve = evolve
        self._folds: Folds[State] = Folds(log, hub, self._fold, most_events)

    def stream(self, id: str) -> str:
        return f"{self._kind}:{tidy_id(id)}"

    def decode(self, topic: str, data: bytes) -> Event:
        return self._decoders[topic].decode(data)

    async def get(self, id: str) -> State | None:
        return await self._folds.get(self.stream(id))

    async def latest(self, id: str) -> State | None:
        return await self._folds.latest(self.stream(id))

    async def watched(self, id: str) -> State | None:
        return await self._folds.watched(self.stream(id))

    async def change(self, id: str, decide: Callable[[State | None], Sequence[Event]], key: Key | None = None) -> State:
        """`decide` must refuse, or return an event, when there is no state yet."""

        def decided(state: State | None) -> tuple[State, Appended]:
            events = decide(state)
            return self._after(state, events), [(event.topic, msgspec.json.encode(event)) for event in events]

        return await self._folds.change(self.stream(id), decided, key)

    def _after(self, state: State | None, events: Iterable[Event]) -> State:
        after = reduce(self._evolve, events, state)
        assert after is not None
        return after

    async def _fold(self, state: State | None, rows: Sequence[Row]) -> State:
        return self._after(state, (self.decode(row["topic"], row["state"]) for row in rows))
