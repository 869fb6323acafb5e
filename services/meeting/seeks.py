"""Quick match. Seekers who agree on the terms form a pool, and fill its tables oldest first.

A pool's tables are numbered, and a table's id follows from its number. So two nodes that both find no seat try to
create the same match, the store lets one succeed, and the other joins it.
"""

import asyncio
from functools import partial
from typing import Any

import msgspec

from domain.match.creation import new_match
from domain.match.state import MatchState
from domain.match.terms import ClockRule
from domain.refusal import Code, Refusal
from services.ambient import derived_id
from services.matches.commands import Join, KeepOrTakeSeat
from services.matches.creation import check_clock
from services.matches.games import Games
from services.matches.handler import MatchHandler
from services.matches.presenter import Presenter
from services.matches.quotas import Quotas
from services.matches.repository import MatchRepository, stream_of
from services.matches.shapes import Match
from services.meeting.attendance import Attendance
from services.meeting.sweeper import Sweeper
from services.players.caller import Caller
from services.projections.meeting import pool_of
from services.projections.runner import ProjectionRunner

# Only a seeker whom every open table refuses opens another, and no player keeps a seat at two.
_MOST_OPEN_TABLES = 200
_TRY_THE_NEXT_TABLE = (Code.MATCH_FULL, Code.WRONG_STATUS, Code.FORBIDDEN, Code.LIMIT_REACHED)
_TABLES = (
    "SELECT opened, match_id FROM seek_pools LEFT JOIN seek_tables USING (pool) WHERE pool = ? ORDER BY created LIMIT ?"
)


class Seek(msgspec.Struct, frozen=True):
    game: str
    seats: int
    options: dict[str, Any] | None = None
    clock: ClockRule | None = None
    rated: bool = True
    entropy: str = ""


class Seeks:
    def __init__(
        self,
        games: Games,
        matches: MatchRepository,
        handler: MatchHandler,
        quotas: Quotas,
        presenter: Presenter,
        attendance: Attendance,
        sweeper: Sweeper,
        projection: ProjectionRunner,
        secret: str,
    ) -> None:
        self._games = games
        self._matches = matches
        self._handler = handler
        self._quotas = quotas
        self._presenter = presenter
        self._attendance = attendance
        self._sweeper = sweeper
        self._projection = projection
        self._secret = secret

    async def seek(self, caller: Caller, seek: Seek) -> Match:
        """The table at which the caller is waiting on these terms, or else a seat at the first that fits."""
        caller.require_player()
        check_clock(seek.clock)
        if made := await self._matches.made_with(caller.key):
            await self._attendance.note(made, caller.id)
            return await self._presenter.signed_match(made, caller.id)
        pool = pool_of(self._new_table(caller, seek, id="").terms)
        rows = await self._projection.rows(_TABLES, pool, _MOST_OPEN_TABLES)
        tables = await asyncio.gather(*(self._matches.latest(row["match_id"]) for row in rows if row["match_id"]))
        await self._sweeper.clear_second_seats(filter(None, tables))
        for table in filter(None, tables):
            if table.seat_of(caller.id) is not None and (seated := await self._sit(caller, table, seek)):
                return seated
        for table in filter(None, tables):
            if seated := await self._sit(caller, table, seek):
                return seated
        return await self._sit_at_a_newer_table(caller, seek, pool, number=rows[0]["opened"] if rows else 0)

    async def _sit_at_a_newer_table(self, caller: Caller, seek: Seek, pool: str, number: int) -> Match:
        """Try each table from this number on. The first that does not exist yet becomes the caller's."""
        allowance = await self._quotas.allowance(caller, takes_seat=True)
        seat_caller = partial(Join(seek.entropy).decide, allowance=allowance)
        while True:
            id = derived_id(self._secret, f"seek/{pool}/{number}")
            if not (await self._matches.store.tip(stream_of(id))).version:
                new = self._new_table(caller, seek, id)
                if opened := await self._matches.create_if_new(new, caller.id, seat_caller, caller.key):
                    return await self._presenter.signed_match(opened, caller.id)
            table = await self._matches.latest(id)
            if table and (seated := await self._sit(caller, table, seek)):
                return seated
            number += 1

    async def _sit(self, caller: Caller, table: MatchState, seek: Seek) -> Match | None:
        """None if the table has no seat for the caller."""
        if table.started and table.seat_of(caller.id) is None:
            return None
        await self._attendance.note(table, caller.id)
        await self._sweeper.clear(table)
        try:
            return await self._handler.handle(caller, table.terms.id, KeepOrTakeSeat(seek.entropy))
        except Refusal as refusal:
            if refusal.code not in _TRY_THE_NEXT_TABLE:
                raise
        return None

    def _new_table(self, caller: Caller, seek: Seek, id: str) -> MatchState:
        game = self._games.named(seek.game)
        build = partial(
            new_match,
            game,
            id=id,
            seats=seek.seats,
            seed=self._matches.ids.seed(),
            options=seek.options,
            creator=caller.id,
            clock=seek.clock,
            unrated=not seek.rated,
            quick=True,
        )
        return self._matches.guard.call_early(game.id, build)
