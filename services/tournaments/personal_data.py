"""A player's part in tournaments, for the export and the closing of their account."""

from typing import Any

from domain.match.terms import Status
from domain.refusal import Code, Refusal
from services import limits
from services.players.caller import Caller
from services.tournaments.commands import Withdraw
from services.tournaments.listing import Listing
from services.tournaments.shapes import TournamentSummary
from services.tournaments.tournaments import Tournaments


class TournamentsOfPlayer:
    def __init__(self, listing: Listing, tournaments: Tournaments) -> None:
        self._listing = listing
        self._tournaments = tournaments

    async def export(self, player: str, status: Status | None = None) -> list[TournamentSummary]:
        """Those that the player runs or has entered."""
        found: list[TournamentSummary] = []
        after = None
        while True:
            page: Any = await self._listing.page(player, None, status, limits.PAGE, after)
            found += [edge.node for edge in page.edges]
            if not page.page_info.has_next_page:
                return found
            after = page.page_info.end_cursor

    async def withdraw(self, player: str) -> None:
        """Leave each unfinished tournament, so that no later round waits for the player."""
        for status in (Status.OPEN, Status.ACTIVE):
            for tournament in await self.export(player, status):
                try:
                    await self._tournaments.handle(Caller(player), tournament.id, Withdraw(player, finish_table=False))
                except Refusal as refusal:
                    # Any other says that the player only organises it, or is out of it already.
                    if refusal.code is Code.UNAVAILABLE:
                        raise
