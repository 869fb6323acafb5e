"""Takes a player whose account is closed out of every unfinished match, so that nobody waits for them."""

from functools import partial
from typing import Any

from domain.match import moves, seating
from domain.match.draft import Draft
from domain.match.terms import Status
from services import limits
from services.matches.lobby import Lobby
from services.matches.repository import MatchRepository, stream_of
from services.meeting.invitations import Invitations


class Departure:
    def __init__(self, matches: MatchRepository, lobby: Lobby, invitations: Invitations) -> None:
        self._matches = matches
        self._lobby = lobby
        self._invitations = invitations

    async def withdraw(self, player: str) -> None:
        """Decline, leave and resign in the player's name. Running it again changes nothing."""
        ids = await self._invitations.match_ids(player)
        # In this order, so that a match which starts meanwhile is in one of the lists.
        for status in (Status.OPEN, Status.ACTIVE):
            ids += await self._seated_in(player, status)
        for id in ids:
            with self._matches.store.set_aside.going_on_without(stream_of(id), "withdrawing a player"):
                await self._matches.change(id, partial(withdraw_from, player))

    async def _seated_in(self, player: str, status: Status) -> list[str]:
        ids, after = [], None
        while True:
            page: Any = await self._lobby.of_player(player, None, status, False, limits.PAGE, after)
            ids += [edge.node.id for edge in page.edges]
            if not page.page_info.has_next_page:
                return ids
            after = page.page_info.end_cursor


def withdraw_from(player: str, draft: Draft) -> None:
    """Take the player out of one match. One who has revealed in a fair deal stays until it starts."""
    match, seat = draft.match, draft.match.seat_of(player)
    draft.actor = player
    if match.seat_kept_for(player) is not None:
        seating.decline(draft)
    elif seat is not None and match.status is Status.OPEN and seat not in match.revealed:
        seating.leave(draft)
    elif seat is not None and match.status is Status.ACTIVE and seat not in match.resigned:
        moves.resign(draft, seat)
