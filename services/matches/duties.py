"""Runs one kind of the server's own work on matches, such as time-outs, so that no match or owner delays the rest."""

from collections.abc import Awaitable, Callable

from cachetools import TTLCache

from domain.match.state import MatchState
from domain.refusal import Code, Refusal
from services.matches.repository import MatchRepository
from services.work.background import Background
from services.work.fair_queue import FairQueue, current_owner

OwnerOf = Callable[[MatchState], Awaitable[str]]
"""Whose share a match uses: its creator's, or its tournament's organiser's."""

_MOST_RESTING = 100_000
_REST_SECONDS = 30


class Duties:
    """A match has at most one task. One that cannot be helped rests for a while, so that it costs next to nothing."""

    def __init__(
        self,
        matches: MatchRepository,
        background: Background,
        *,
        is_due: Callable[[MatchState], bool],
        act: Callable[[MatchState], Awaitable[object]],
        queue: FairQueue,
        owner_of: OwnerOf,
        most_events: int,
    ) -> None:
        """`act` is called for as long as the match `is_due`, each time in a slot of the queue."""
        self._matches = matches
        self._background = background
        self._is_due = is_due
        self._act = act
        self._queue = queue
        self._owner_of = owner_of
        self._most_events = most_events
        self._asked_again: dict[str, bool] = {}
        self._resting: TTLCache[str, bool] = TTLCache(_MOST_RESTING, _REST_SECONDS)

    def __contains__(self, id: str) -> bool:
        """Whether the match has a task, or rests."""
        return id in self._asked_again or id in self._resting

    def __len__(self) -> int:
        return len(self._asked_again) + len(self._resting)

    def attend(self, id: str) -> None:
        """Do what is due in the match, if anything is."""
        if id in self._asked_again:
            self._asked_again[id] = True
        elif id not in self._resting:
            self._asked_again[id] = True
            self._background.start(self._attend(id))

    async def _attend(self, id: str) -> None:
        current_owner.set(f"match {id}")
        try:
            while self._asked_again[id] and id not in self._resting:
                self._asked_again[id] = False
                await self._act_once(id)
        except Exception as error:
            # After an outage of the store, the next sweep may try again at once.
            if not (isinstance(error, Refusal) and error.code is Code.UNAVAILABLE):
                self._resting[id] = True
            raise
        finally:
            del self._asked_again[id]

    async def _act_once(self, id: str) -> None:
        match = await self._due(id)
        if match is None:
            return
        owner = await self._owner_of(match)
        current_owner.set(owner)
        async with self._queue.slot(owner):
            # The wait for a slot may have been long.
            if match := await self._due(id):
                await self._act(match)

    async def _due(self, id: str) -> MatchState | None:
        match = await self._matches.readable(id)
        if match is None or self._is_full(match):
            self._resting[id] = True
            return None
        return match if self._is_due(match) else None

    def _is_full(self, match: MatchState) -> bool:
        """A missed reveal needs no room, because those who have revealed have no other way out."""
        return match.version >= self._most_events and not match.over and not match.yet_to_reveal
