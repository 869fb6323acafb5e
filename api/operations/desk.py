"""The live tables of a round, for those who referee them."""

from typing import Annotated

from api.operation import mutation, query
from api.operations.arguments import Reason, reason_of
from api.operations.tournaments import TournamentId
from api.reach import Reach
from domain.shape import doc
from services import paging
from services.bootstrap import Services
from services.matches import commands
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.desk_shapes import TournamentBreak, TournamentDesk


@query("GET /v1/tournaments/{tournamentId}/desk", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def tournament_desk(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    round: Annotated[int | None, doc("A round that has started. By default the latest.")] = None,
    table: Annotated[int | None, doc("Only the table with this number.")] = None,
    first: paging.First = 50,
    after: paging.After = None,
) -> TournamentDesk:
    """A round's tables, for the organiser and the referees. The order follows play, so pages may overlap."""
    return await app.desk.page(caller, tournament_id, number=round, table=table, first=first, after=after)


@mutation("POST /v1/tournaments/{tournamentId}/pause", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def pause_tables(app: Services, caller: Caller, tournament_id: TournamentId, reason: Reason) -> TournamentBreak:
    """Pause every table that is playing, as a referee."""
    return await app.breaks.rule(caller, tournament_id, commands.Pause(reason_of(reason)))


@mutation("POST /v1/tournaments/{tournamentId}/resume", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def resume_tables(app: Services, caller: Caller, tournament_id: TournamentId, reason: Reason) -> TournamentBreak:
    """Resume every table that is paused, as a referee."""
    return await app.breaks.rule(caller, tournament_id, commands.Resume(reason_of(reason)))
