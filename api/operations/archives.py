"""A whole tournament as one file."""

from api.operation import query
from api.operations.tournaments import TournamentId
from api.reach import Reach
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.archives import ArchiveDownload, TournamentArchive


async def _download(app: Services, caller: Caller, id: str) -> ArchiveDownload:
    # This read waits until a result that was just set has been counted.
    await app.tournaments.get(id)
    return await app.archives.download(caller, id)


@query("GET /v1/tournaments/{id}/archive", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS, download=_download)
async def tournament_archive(app: Services, caller: Caller, id: TournamentId) -> TournamentArchive:
    """A tournament that is over, with its log, its standings and every table's signed record, for `kifu verify`.

    REST streams the zip file. GraphQL gives the link to it.
    """
    await app.tournaments.get(id)
    return await app.archives.link(caller, id)
