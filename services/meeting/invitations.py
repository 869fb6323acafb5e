"""A player's open invitations."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from domain.shape import Shape, doc
from services import paging
from services.matches.presenter import Presenter
from services.matches.repository import MatchRepository
from services.matches.shapes import Match
from services.meeting.admission import Admission
from services.players.names import Names, Player
from services.projections.runner import ProjectionRunner
from services.store.database import Row

_ROWS_AT_ONCE = 50


class MatchInvitation(Shape, frozen=True):
    """A seat that is kept for the caller. Joining the match accepts it."""

    inviter: Annotated[Player, doc("Who created the match, or first asked for the rematch.")]
    match: Annotated[Match, doc("The match, with its terms and seats.")]


class Invitations:
    def __init__(
        self,
        matches: MatchRepository,
        presenter: Presenter,
        names: Names,
        admission: Admission,
        projection: ProjectionRunner,
    ) -> None:
        self._matches = matches
        self._presenter = presenter
        self._names = names
        self._admission = admission
        self._projection = projection

    async def page(self, player: str, first: int, after: str | None) -> Shape:
        """Newest first, without those that a block or a ban has stopped since they were sent."""
        items: list[tuple[int, Shape]] = []
        async with aclosing(self._acceptable(player, paging.position(after, paging.END))) as rows:
            async for row in rows:
                match = await self._matches.latest(row["match_id"])
                if match and match.seat_kept_for(player) is not None:
                    inviter = await self._names.one_shown(row["inviter"])
                    items.append((row["created"], MatchInvitation(inviter, await self._presenter.match(match, player))))
                if len(items) > first:
                    break
        return paging.page(MatchInvitation, items, first, after)

    async def match_ids(self, player: str) -> list[str]:
        """Of every open invitation, oldest first."""
        rows = await self._projection.rows("SELECT match_id FROM invitations WHERE player = ? ORDER BY created", player)
        return [row["match_id"] for row in rows]

    async def _acceptable(self, player: str, before: int) -> AsyncGenerator[Row]:
        statement = "SELECT * FROM invitations WHERE player = ? AND created < ? ORDER BY created DESC LIMIT ?"
        while True:
            rows = await self._projection.rows(statement, player, before, _ROWS_AT_ONCE)
            welcome = await asyncio.gather(*(self._admission.may_meet(player, row["inviter"]) for row in rows))
            for row, is_welcome in zip(rows, welcome, strict=True):
                if is_welcome:
                    yield row
            if len(rows) < _ROWS_AT_ONCE:
                return
            before = rows[-1]["created"]
