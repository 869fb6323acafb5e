"""Loads tournaments and appends to them. It checks no access: the commands do."""

from collections.abc import Callable, Sequence

import msgspec

from domain.refusal import Code, Refusal, quoted
from domain.tournament.events import TOPICS, TournamentEvent
from domain.tournament.fold import fold
from domain.tournament.state import TournamentState
from services.ambient import tidy_id
from services.hub import Hub
from services.store.database import Row
from services.store.folds import Appended, Folds, Key
from services.store.log import Log

KIND = "tournament:"

Decide = Callable[[TournamentState], Sequence[TournamentEvent]]

_CACHED_EVENTS = 500_000
_DECODERS = {topic: msgspec.json.Decoder(kind) for topic, kind in TOPICS.items()}


def stream_of(id: str) -> str:
    return KIND + tidy_id(id)


def read_event(topic: str, data: bytes) -> TournamentEvent:
    return _DECODERS[topic].decode(data)


def _existing(state: TournamentState | None, id: str) -> TournamentState:
    if state is None:
        raise Refusal(Code.NOT_FOUND, f"There is no tournament {quoted(id)}.")
    return state


async def _fold(state: TournamentState | None, rows: Sequence[Row]) -> TournamentState:
    return fold(state, (read_event(row["topic"], row["state"]) for row in rows))


def _applied(state: TournamentState | None, events: Sequence[TournamentEvent]) -> tuple[TournamentState, Appended]:
    return fold(state, events), [(event.topic, msgspec.json.encode(event)) for event in events]


class TournamentStore:
    """It folds events by the batch. `Streams` would copy a large field once for each."""

    def __init__(self, log: Log, hub: Hub) -> None:
        self._folds: Folds[TournamentState] = Folds(log, hub, _fold, _CACHED_EVENTS)

    async def get(self, id: str) -> TournamentState:
        return _existing(await self._folds.get(stream_of(id)), id)

    async def watched(self, id: str) -> TournamentState:
        return _existing(await self._folds.watched(stream_of(id)), id)

    async def create(self, id: str, first: Callable[[], TournamentEvent], key: Key | None) -> TournamentState:
        return await self._folds.change(stream_of(id), lambda _: _applied(None, [first()]), key)

    async def change(self, id: str, decide: Decide, key: Key | None = None) -> TournamentState:
        def decided(stored: TournamentState | None) -> tuple[TournamentState, Appended]:
            state = _existing(stored, id)
            events = decide(state)
            return _applied(state, events) if events else (state, ())

        return await self._folds.change(stream_of(id), decided, key)
