"""Subscriptions. Each keeps its own cursor, and reads the match again when it is woken."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from domain.match.events import MatchResumed
from domain.match.sight import sight_of
from domain.match.state import MatchState
from domain.refusal import invalid
from services.hub import Hub
from services.matches.lobby import Lobby
from services.matches.presenter import Presenter
from services.matches.shapes import Match, MatchEvent
from services.matches.table import Table, may_see, no_match, stream_of, turns_of
from services.players.access import Access
from services.players.caller import Caller

_EVENTS_AT_ONCE = 50


def _waiting_since(match: MatchState, seat: int) -> int | None:
    """A resume counts as a new call to act, since a move sent during the pause was refused."""
    if seat not in match.waiting_for:
        return None
    arose = match.decisions[seat]
    return max((e.version for e in match.entries[arose:] if isinstance(e.event, MatchResumed)), default=arose)


class Live:
    def __init__(self, table: Table, presenter: Presenter, lobby: Lobby, access: Access, hub: Hub) -> None:
        self._hub = hub
        self._table = table
        self._presenter = presenter
        self._lobby = lobby
        self._access = access

    async def match(self, caller: Caller, id: str, invite: str | None) -> AsyncGenerator[Match]:
        async with aclosing(self._versions(caller, id, invite)) as versions:
            async for match in versions:
                yield await self._presenter.match(match, caller.player)

    async def events(
        self, caller: Caller, id: str, invite: str | None, after: int
    ) -> AsyncGenerator[MatchEvent | None]:
        """None comes first, to say that the caller is let in even if no event is waiting."""
        admitted = False
        async with aclosing(self._versions(caller, id, invite)) as versions:
            async for match in versions:
                if not admitted:
                    if after > match.version:
                        raise invalid(f"The match has only {match.version} events, so there is no event {after}.")
                    admitted = True
                    yield None
                while entries := match.entries[after : after + _EVENTS_AT_ONCE]:
                    for event in await self._presenter.events(match, entries, sight_of(match, caller.player)):
                        yield event
                    after += len(entries)

    async def turns(self, caller: Caller) -> AsyncGenerator[Match | None]:
        """Each match once for each decision that waits for the caller. None comes first, as for events."""
        told: dict[str, int | None] = {}
        async with aclosing(self._access.changes(caller, turns_of(caller.id))) as changes:
            async for first in changes:
                if first:
                    yield None
                before, told = told, {}
                for id in await self._hub.patiently(partial(self._lobby.awaiting, caller.id)):
                    match = await self._hub.patiently(partial(self._table.get, id))
                    seat = match.seat_of(caller.id) if match else None
                    if match is None or seat is None or seat in match.taken_over:
                        continue
                    told[id] = _waiting_since(match, seat)
                    if told[id] not in (None, before.get(id)):
                        # The yield before this one may have waited long for a slow reader.
                        await self._hub.patiently(partial(self._access.recheck, caller))
                        yield await self._presenter.match(match, caller.id)

    async def _versions(self, caller: Caller, id: str, invite: str | None) -> AsyncGenerator[MatchState]:
        stream, version = stream_of(id), 0
        async with aclosing(self._access.changes(caller, stream)) as changes:
            async for first in changes:
                match = await (self._table.get(id) if first else self._table.watched(stream))
                if match is None or not may_see(match, caller.player, invite):
                    raise no_match(id)
                if match.version > version:
                    version = match.version
                    yield match
