"""`Services.table` and `Services.matches`, as a release offered them. New code uses the classes that these call."""

from collections.abc import Mapping
from typing import Any

from domain.game import Game
from domain.match.creation import new_match
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.match.terms import stored_clock
from services.matches.commands import Command, Join, Play
from services.matches.creation import CreateMatch, MatchCreator
from services.matches.games import Games
from services.matches.handler import MatchHandler
from services.matches.quotas import Allowance
from services.matches.repository import Decide, MatchRepository
from services.matches.shapes import Match
from services.players.caller import Caller
from services.store.keys import Key


class Table:
    def __init__(self, games: Games, matches: MatchRepository) -> None:
        self.games = games
        self.get = matches.get
        self.readable = matches.readable
        self.visible = matches.visible
        self._matches = matches
        self._ids = matches.ids

    def game(self, id: str) -> Game[Any]:
        return self.games.named(id)

    async def create(self, match: MatchState, actor: str | None, seat: Decide, key: Key | None = None) -> MatchState:
        return await self._matches.create(match, actor, seat, key)

    def prepare(
        self,
        id: str,
        game_id: str,
        seats: int,
        options: Mapping[str, Any] | None = None,
        deal: dict[str, Any] | None = None,
        seed: str | None = None,
        **terms: Any,
    ) -> MatchState:
        seed = seed or self._ids.seed()
        terms["clock"] = stored_clock(terms.get("clock"))
        return new_match(self.game(game_id), id=id, seats=seats, seed=seed, options=options, deal=deal, **terms)


class _Function(Command, frozen=True):
    function: Decide

    def decide(self, draft: Draft, allowance: Allowance) -> None:
        self.function(draft)


class Matches:
    def __init__(self, handler: MatchHandler, creator: MatchCreator) -> None:
        self._handler = handler
        self._creator = creator

    async def create(
        self,
        caller: Caller,
        game: str,
        seats: int,
        options: dict[str, Any] | None,
        deal: dict[str, Any] | None,
        **more: Any,
    ) -> Match:
        return await self._creator.create(caller, CreateMatch(game, seats, options, deal, **more))

    async def join(self, caller: Caller, id: str, entropy: str, invite: str | None) -> Match:
        return await self._handler.handle(caller, id, Join(entropy), invite)

    async def play(self, caller: Caller, id: str, move: str, decision: str | None) -> Match:
        return await self._handler.handle(caller, id, Play(move, decision))

    async def command(self, caller: Caller, id: str, command: Decide, invite: str | None = None) -> Match:
        return await self._handler.handle(caller, id, _Function(command), invite)
