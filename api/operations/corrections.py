"""What a referee's result would change."""

from typing import Annotated

from api.operation import MatchId, query
from api.reach import Reach
from domain.match.referee import Placing
from domain.shape import doc
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments.corrections import MatchResultPreview


@query("POST /v1/matches/{matchId}/result/preview", Reach.ACT_IN_MATCH, Scope.READ, Scope.TOURNAMENTS)
async def preview_result(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    standings: Annotated[tuple[Placing, ...], doc("Every seat, once.", max_length=100)],
) -> MatchResultPreview:
    """What a referee should know before setting this result. It stores nothing."""
    return await app.corrections.preview(caller, match_id, standings)
