"""Ways to find a game: invitations, rematches and quick matches."""

from typing import TYPE_CHECKING

from api.operation import MatchId, mutation, query
from api.operations.arguments import Invite
from api.operations.matches import Clock, Entropy, EntropyHash, GameId, Options, Rated, Seats
from api.reach import Reach
from domain.shape import Shape
from services import paging
from services.bootstrap import Services
from services.matches import commands
from services.matches.shapes import Match
from services.meeting.invitations import MatchInvitation
from services.meeting.rematches import RematchOffer
from services.meeting.seeks import Seek
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    InvitationList = Shape
else:
    InvitationList = paging.connection_of(MatchInvitation)


@query("GET /v1/me/invitations", Reach.ACCOUNT, Scope.READ)
async def my_invitations(
    app: Services, caller: Caller, first: paging.First = 50, after: paging.After = None
) -> InvitationList:
    """The invitations that the caller has yet to answer, offers of a rematch among them, newest first."""
    return await app.invitations.page(caller.id, first, after)


@mutation("POST /v1/matches/{matchId}/decline", Reach.ACT_IN_MATCH, Scope.PLAY)
async def decline_invitation(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Turn an invitation down. If the match has no seat for a stranger it is aborted, and otherwise the seat opens."""
    return await app.handler.handle(caller, match_id, commands.Decline())


@mutation("POST /v1/matches/{matchId}/rematch", Reach.ACCOUNT, Scope.PLAY)
async def rematch(
    app: Services, caller: Caller, match_id: MatchId, entropy: Entropy = "", entropy_hash: EntropyHash = ""
) -> Match:
    """Play a finished match again, with the first seat moved on. All who ask get the same new match.

    Those who have not asked yet are invited to it. The rematch of a fair deal has one too, and needs `entropyHash`.
    """
    return await app.rematches.ask(caller, match_id, entropy, entropy_hash)


@query("GET /v1/matches/{matchId}/rematch", Reach.WATCH_MATCH, Scope.READ)
async def rematch_offer(app: Services, caller: Caller, match_id: MatchId, invite_code: Invite = None) -> RematchOffer:
    """The rematch that was offered, if any. Reading it accepts nothing."""
    return await app.rematches.newest(caller, match_id, invite_code)


@mutation("POST /v1/seeks", Reach.ACCOUNT, Scope.PLAY)
async def seek(
    app: Services,
    caller: Caller,
    game: GameId,
    seats: Seats,
    options: Options = None,
    clock: Clock = None,
    rated: Rated = True,
    entropy: Entropy = "",
) -> Match:
    """Quick match: take a seat with others who seek the same terms, or open a table for them.

    To keep the seat until the start, subscribe to the match or read it at least every 20 seconds. To cancel, leave it.
    """
    wanted = Seek(game=game, seats=seats, options=options, clock=clock, rated=rated, entropy=entropy)
    return await app.seeks.seek(caller, wanted)
