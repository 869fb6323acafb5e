"""Loads tournaments and appends to them. It checks no access: the commands do."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from domain.language import _
from domain.refusal import Code, Refusal, quoted
from domain.tournament.events import TOPICS, TournamentEvent
from domain.tournament.fold import fold
from domain.tournament.state import TournamentState
from services.hub import Hub
from services.store.event_store import EventStore
from services.store.keys import Key
from services.store.streams import Repository, StreamKind

T = TypeVar("T")

Decide = Callable[[TournamentState], Sequence[TournamentEvent]]

TOURNAMENT_STREAMS: StreamKind[TournamentState] = StreamKind("tournament", TOPICS.values(), fold)

_ENTRANTS_ON_THE_LOOP = 200


def existing(state: TournamentState | None, id: str) -> TournamentState:
    if state is None:
        raise Refusal(Code.NOT_FOUND, _("There is no tournament {id}.").format(id=quoted(id)), key="no-such-tournament")
    return state


def _is_large(state: TournamentState) -> bool:
    return len(state.entrants) > _ENTRANTS_ON_THE_LOOP


class TournamentStore:
    """`get` and `change` refuse with NOT_FOUND if there is no such tournament."""

    def __init__(self, log: EventStore, hub: Hub) -> None:
        self._streams = Repository(log, hub, TOURNAMENT_STREAMS)
        self._work = log.work
        self.cache = self._streams.cache

    async def get(self, id: str) -> TournamentState:
        return existing(await self._streams.get(id), id)

    async def latest(self, id: str) -> TournamentState:
        """Like `get`, but it asks the store even on a lone node, whose projections can be ahead of its cache."""
        return existing(await self._streams.latest(id), id)

    async def watched(self, id: str) -> TournamentState:
        """The tournament with every event that the hub has heard of."""
        return existing(await self._streams.watched(id), id)

    async def create(self, id: str, first: Callable[[], TournamentEvent], key: Key | None) -> TournamentState:
        return await self._streams.change(id, lambda _: [first()], key)

    async def change(self, id: str, decide: Decide, key: Key | None = None, *, long: bool = False) -> TournamentState:
        """Store the events that `decide` returns. It runs in a thread if it is `long`, or the tournament is large."""
        held = (await self.cache.at_least(self._streams.stream(id), 0)).state
        long = long or (held is not None and _is_large(held))
        return await self._streams.change(id, lambda state: decide(existing(state, id)), key, long=long)

    async def work_on(self, function: Callable[..., T], state: TournamentState, *more: Any) -> T:
        """Call a function that goes through the whole tournament: in a thread, if that is large."""
        return await self._work.run(function, state, *more) if _is_large(state) else function(state, *more)
