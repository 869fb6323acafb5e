"""Live updates of matches. Each subscription keeps its own cursor, and reads again when it is woken."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from domain.match.sight import sight_of
from domain.match.state import MatchState
from domain.refusal import invalid
from services.hub import Hub
from services.matches.lobby import Lobby
from services.matches.presenter import Presenter
from services.matches.repository import MatchRepository, stream_of
from services.matches.shapes import Match, MatchEvent
from services.matches.turns import PlayerTurns, Turn, turns_of, waiting_since
from services.matches.visibility import require_visible
from services.meeting.presence import Presence
from services.players.caller import Caller
from services.subscriptions.follower import Follower
from services.work.gate import Gate

_EVENTS_AT_ONCE = 10


class MatchSubscriptions:
    """Use each generator in `contextlib.aclosing`. It ends only by a refusal."""

    def __init__(
        self,
        matches: MatchRepository,
        presenter: Presenter,
        lobby: Lobby,
        follower: Follower,
        hub: Hub,
        gate: Gate,
        presence: Presence,
    ) -> None:
        self._matches = matches
        self._presenter = presenter
        self._lobby = lobby
        self._follower = follower
        self._hub = hub
        self._gate = gate
        self._presence = presence
        self._turns: WeakValueDictionary[str, PlayerTurns] = WeakValueDictionary()

    async def match(self, caller: Caller, id: str, invite: str | None) -> AsyncGenerator[Match]:
        """The caller's view now, and the newest after each change."""
        async with aclosing(self._versions(caller, id, invite)) as versions:
            async for match in versions:
                yield await self._presenter.match(match, caller.player)

    async def match_with_presence(self, caller: Caller, id: str, invite: str | None) -> AsyncGenerator[Match]:
        """Like `match`, and the same version comes again when a player connects or goes."""
        async with aclosing(self._versions(caller, id, invite)) as versions:
            match = await anext(versions)
            room = await self._presence.room(match.terms.id)
            newer = asyncio.create_task(_next_of(versions))
            shown = None
            try:
                while True:
                    changed, connected = room.changed, room.connected.intersection(match.players)
                    if shown != (match.version, connected):
                        shown = (match.version, connected)
                        sight = sight_of(match, caller.player)
                        yield await self._presenter.match_with_presence(match, sight, connected)
                    news: list[asyncio.Future[Any]] = [newer, changed]
                    await asyncio.wait(news, return_when=asyncio.FIRST_COMPLETED)
                    if newer.done():
                        match = newer.result()
                        newer = asyncio.create_task(_next_of(versions))
                    else:
                        await self._follower.pause(caller)
            finally:
                newer.cancel()
                await asyncio.gather(newer, return_exceptions=True)

    async def events(
        self, caller: Caller, id: str, invite: str | None, after: int
    ) -> AsyncGenerator[MatchEvent | None]:
        """Each event after that version, once. None comes first, to say that the caller is let in."""
        admitted = False
        async with aclosing(self._versions(caller, id, invite)) as versions:
            async for match in versions:
                if not admitted:
                    if after > match.version:
                        raise invalid(
                            f"The match has only {match.version} events, so there is no event {after}.",
                            key="no-such-event",
                        )
                    admitted = True
                    yield None
                while entries := match.entries[after : after + _EVENTS_AT_ONCE]:
                    for event in await self._presenter.events(match, entries, sight_of(match, caller.player)):
                        yield event
                    after += len(entries)
                    if after < match.version:
                        await self._follower.pause(caller)

    async def turns(self, caller: Caller) -> AsyncGenerator[Match | None]:
        """Each match once for each decision that waits for the caller. None comes first, as for events."""
        player, retrying = caller.id, self._hub.retry_while_unavailable
        turns = self._turns.setdefault(player, PlayerTurns(player, self._matches, self._lobby, self._hub, self._gate))
        told = 0
        async with aclosing(self._follower.wakes(caller, turns_of(player))) as wakes:
            async for first in wakes:
                if first:
                    yield None
                for turn in await retrying(partial(turns.after, told, fresh=first)):
                    told = turn.number
                    # The yield before this one may have waited long for a slow reader.
                    await self._follower.pause(caller)
                    if shown := await retrying(partial(self._still_waiting, turn, player)):
                        yield shown

    async def _still_waiting(self, turn: Turn, player: str) -> Match | None:
        """None if the match cannot be shown, or has moved on to another decision, which has a turn of its own."""
        with self._matches.store.set_aside.going_on_without(stream_of(turn.match_id), "showing it"):
            match = await self._matches.readable(turn.match_id)
            if match and waiting_since(match, player) == turn.since:
                return await self._presenter.match(match, player)
        return None

    async def _versions(self, caller: Caller, id: str, invite: str | None) -> AsyncGenerator[MatchState]:
        """A caller who has a seat, or takes one later, counts as connected until the generator is closed."""
        player = caller.player
        async with aclosing(self._follower.follow(caller, self._matches.cache, stream_of(id))) as states:
            match = require_visible(await anext(states), id, player, invite)
            while not player or match.seat_of(player) is None:
                yield match
                match = require_visible(await anext(states), id, player, invite)
            with self._presence.connection(match.terms.id, player):
                while True:
                    yield match
                    match = require_visible(await anext(states), id, player, invite)


async def _next_of(versions: AsyncGenerator[MatchState]) -> MatchState:
    return await anext(versions)
