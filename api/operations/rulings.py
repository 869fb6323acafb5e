"""Undo, takebacks and a referee's rulings."""

from typing import Annotated

from api.operation import mutation
from api.operations.arguments import MOST_VERSIONS, MatchId, Reason, reason_of
from domain.match import referee
from domain.match import undo as taking_back
from domain.shape import doc
from services.bootstrap import Services
from services.matches.shapes import Match
from services.players.caller import Caller

_TO_VERSION = "Moves after this version are undone."


@mutation("POST /v1/matches/{matchId}/undo")
async def undo(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Take back the caller's last move, while `you.canUndo` holds."""
    return await app.matches.take_back(caller, match_id, taking_back.undo)


@mutation("POST /v1/matches/{matchId}/takeback")
async def request_takeback(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    to_version: Annotated[int | None, doc(f"{_TO_VERSION} By default, back to before the caller's last move.")] = None,
    reason: Annotated[str | None, doc("Why, in one line.")] = None,
) -> Match:
    """Ask every other seat to go back further than a free undo can. The request lapses when play moves on."""
    why = reason_of(reason) if reason else None
    return await app.matches.take_back(
        caller, match_id, lambda draft: taking_back.request_takeback(draft, to_version, why)
    )


@mutation("POST /v1/matches/{matchId}/takeback/answer")
async def answer_takeback(
    app: Services, caller: Caller, match_id: MatchId, accept: Annotated[bool, doc("False ends the request.")]
) -> Match:
    """Accept or decline a takeback. The seat that asked may decline it too."""
    return await app.matches.command(caller, match_id, lambda draft: taking_back.answer_takeback(draft, accept))


@mutation("POST /v1/matches/{matchId}/rollback")
async def roll_back(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    to_version: Annotated[int, doc(_TO_VERSION, ge=0, le=MOST_VERSIONS)],
    reason: Reason,
) -> Match:
    """Undo moves as a referee. The same cards come again. A finished match reopens, exposed and unrated."""
    why = reason_of(reason)
    return await app.matches.command(caller, match_id, lambda draft: referee.roll_back(draft, to_version, why))


@mutation("POST /v1/matches/{matchId}/pause")
async def pause_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason) -> Match:
    """Stop play and the clocks, as a referee."""
    why = reason_of(reason)
    return await app.matches.command(caller, match_id, lambda draft: referee.pause(draft, why))


@mutation("POST /v1/matches/{matchId}/resume")
async def resume_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason) -> Match:
    """End a pause, as a referee."""
    why = reason_of(reason)
    return await app.matches.command(caller, match_id, lambda draft: referee.resume(draft, why))


@mutation("POST /v1/matches/{matchId}/abort")
async def abort_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason) -> Match:
    """End a match with no result, as a referee."""
    why = reason_of(reason)
    return await app.matches.command(caller, match_id, lambda draft: referee.abort(draft, why))


@mutation("POST /v1/matches/{matchId}/result")
async def set_result(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    standings: Annotated[tuple[referee.Placing, ...], doc("Every seat, once.", max_length=100)],
    reason: Reason,
) -> Match:
    """End a match with this result, or correct its result, as a referee."""
    why = reason_of(reason)
    return await app.matches.command(caller, match_id, lambda draft: referee.set_result(draft, standings, why))
