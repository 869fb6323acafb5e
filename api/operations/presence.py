"""Who is connected to a match."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from api.operation import MatchId, query, subscription
from api.operations.arguments import Invite
from api.reach import Reach
from domain.shape import Shape, doc
from services.bootstrap import Services
from services.matches.shapes import Match
from services.players.caller import Caller
from services.players.scopes import Scope


class MatchPresence(Shape, frozen=True):
    """Who is at a match now. It can change while the match's version does not."""

    match_id: Annotated[str, doc("The match's id.")]
    connected_seats: Annotated[tuple[int, ...], doc("The seats whose player has a subscription on the match.")]


def _presence_in(match: Match) -> MatchPresence:
    return MatchPresence(match.id, tuple(seat.index for seat in match.seats if seat.connected))


@query("GET /v1/matches/{matchId}/presence", Reach.WATCH_MATCH, Scope.READ)
async def presence(app: Services, caller: Caller, match_id: MatchId, invite_code: Invite = None) -> MatchPresence:
    """Which players are connected to a match."""
    match = await app.queries.match(caller, match_id, invite_code, at=None, seat=None, secrets=False, presence=True)
    return _presence_in(match)


@subscription("GET /v1/matches/{matchId}/presence/watch", Reach.WATCH_MATCH, Scope.READ, name="presence")
async def watch_presence(
    app: Services, caller: Caller, match_id: MatchId, invite_code: Invite = None
) -> AsyncGenerator[MatchPresence]:
    """Which players are connected to a match, now and after each change."""
    sent = None
    async with aclosing(app.subscriptions.match_with_presence(caller, match_id, invite_code)) as matches:
        async for match in matches:
            if (now := _presence_in(match)) != sent:
                sent = now
                yield now
