"""The links by which players from a sign-up list get their accounts."""

from typing import Annotated

from api.operation import mutation, query
from api.operations.arguments import PlayerId
from api.operations.tournaments import TournamentId
from api.reach import Reach
from domain.shape import doc
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.invite_shapes import RedeemedInvite, TournamentInvite, TournamentInvites


@query("GET /v1/tournaments/{tournamentId}/invites", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def invites(app: Services, caller: Caller, tournament_id: TournamentId) -> TournamentInvites:
    """Every invite, with the codes that are still unused. For the organiser."""
    return await app.invites.all(caller, tournament_id)


@mutation("POST /v1/tournaments/{tournamentId}/invites/reissue", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def reissue_invite(
    app: Services, caller: Caller, tournament_id: TournamentId, player_id: PlayerId
) -> TournamentInvite:
    """Void a player's invite and make a new one. Redeeming it revokes the player's earlier tokens."""
    return await app.invites.reissue(caller, tournament_id, player_id)


@mutation("POST /v1/invites/redeem", Reach.ANYONE)
async def redeem_invite(
    app: Services, caller: Caller, code: Annotated[str, doc("The code, or the whole link.", max_length=1000)]
) -> RedeemedInvite:
    """Trade a tournament invite for a token. It works once."""
    return await app.invites.redeem(code)
