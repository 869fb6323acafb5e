"""The links by which players from a sign-up list get their accounts."""

from itertools import chain
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from api.oauth.issuer import issuer_of
from api.operation import File, mutation, query
from api.operations.arguments import PlayerId
from api.operations.tournaments import _CSV, TournamentId
from api.reach import Reach
from domain.shape import Shape, doc
from domain.tournament.sheets import sheet
from services.bootstrap import Services
from services.paging import After, connection_of, page, position
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.invite_shapes import (
    RedeemedInvite,
    TournamentInvite,
    TournamentInviteDetails,
    TournamentInvites,
)
from services.tournaments.qr_codes import TournamentQrCode, public_qr_code, qr_code

if TYPE_CHECKING:
    SlipList = Shape
else:
    SlipList = connection_of(TournamentInvite)

_InviteCode = Annotated[str, doc("The code, or the whole link.", max_length=1000)]
_MOST_SLIPS = 50


@query("GET /v1/tournaments/{tournamentId}/invites", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def invites(app: Services, caller: Caller, tournament_id: TournamentId) -> TournamentInvites:
    """Every invite, with the codes that are still unused. For the organiser."""
    return await app.invites.all(caller, tournament_id)


@query("GET /v1/tournaments/{tournamentId}/invites.csv", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def invites_csv(app: Services, caller: Caller, tournament_id: TournamentId) -> File:
    """Each invited player's name and whole link, for a mail merge. For the organiser."""
    shown = await app.invites.all(caller, tournament_id)
    site = issuer_of(app, caller.root_path)
    rows = ((each.player.name, _url(site, each) if each.code else "used") for each in shown.invites)
    return File("invites.csv", _CSV, await app.log.work.run(sheet, chain([("name", "link")], rows)))


@query("GET /v1/tournaments/{tournamentId}/invites/slips", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def invite_slips(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    player_id: Annotated[str | None, doc("Only this player's.")] = None,
    first: Annotated[int, doc(f"How many to return, at most {_MOST_SLIPS}.", ge=1, le=_MOST_SLIPS)] = _MOST_SLIPS,
    after: After = None,
) -> SlipList:
    """The unused invites with their QR codes, oldest first. For the organiser."""
    unused = await app.invites.unused(caller, tournament_id, player=player_id, after=position(after), most=first + 1)
    slips = await app.log.work.run(_slips, issuer_of(app, caller.root_path), unused)
    return page(TournamentInvite, slips, first, after)


def _slips(site: str, unused: list[tuple[int, TournamentInvite]]) -> list[tuple[int, TournamentInvite]]:
    return [(serial, _with_qr_code(site, invite)) for serial, invite in unused]


def _with_qr_code(site: str, invite: TournamentInvite) -> TournamentInvite:
    return replace(invite, qr_code=qr_code(_url(site, invite))) if invite.code else invite


def _url(site: str, invite: TournamentInvite) -> str:
    return f"{site}/#/invite/{invite.code}"


@query("GET /v1/tournaments/{tournamentId}/qr-code", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def tournament_qr_code(app: Services, caller: Caller, tournament_id: TournamentId) -> TournamentQrCode:
    """The address of the tournament's page, as a QR code."""
    id = await app.invites.tournament_id(tournament_id)
    return await app.log.work.run(public_qr_code, f"{issuer_of(app, caller.root_path)}/#/tournament/{id}")


@mutation("POST /v1/tournaments/{tournamentId}/invites/reissue", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def reissue_invite(
    app: Services, caller: Caller, tournament_id: TournamentId, player_id: PlayerId
) -> TournamentInvite:
    """Void a player's invite and make a new one. Redeeming it revokes the player's earlier tokens."""
    site = issuer_of(app, caller.root_path)
    return await app.log.work.run(_with_qr_code, site, await app.invites.reissue(caller, tournament_id, player_id))


# A POST keeps the code out of the URL, which proxies log.
@query("POST /v1/invites/details", Reach.ANYONE)
async def invite_details(app: Services, caller: Caller, code: _InviteCode) -> TournamentInviteDetails:
    """Which tournament and player an invite is for, and whether it still works. It spends nothing."""
    return await app.invites.details(code)


@mutation("POST /v1/invites/redeem", Reach.ANYONE)
async def redeem_invite(app: Services, caller: Caller, code: _InviteCode) -> RedeemedInvite:
    """Trade a tournament invite for a token. It works once."""
    return await app.invites.redeem(code)
