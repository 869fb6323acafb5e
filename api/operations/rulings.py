"""Undo, takebacks, calls for a referee and a referee's rulings."""

from typing import Annotated

from api.operation import MatchId, mutation
from api.operations.arguments import MOST_VERSIONS, Reason, reason_of
from api.reach import Reach
from domain.match import referee
from domain.match.terms import MONTH
from domain.shape import doc
from services.bootstrap import Services
from services.matches import commands
from services.matches.shapes import Match
from services.players.caller import Caller
from services.players.scopes import Scope

_TO_VERSION = "Moves after this version are undone."


@mutation("POST /v1/matches/{matchId}/undo", Reach.ACT_IN_MATCH, Scope.PLAY)
async def undo(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Take back the caller's last move, while `you.canUndo` holds."""
    return await app.handler.handle(caller, match_id, commands.Undo())


@mutation("POST /v1/matches/{matchId}/takeback", Reach.ACT_IN_MATCH, Scope.PLAY)
async def request_takeback(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    to_version: Annotated[int | None, doc(f"{_TO_VERSION} By default, back to before the caller's last move.")] = None,
    reason: Annotated[str | None, doc("Why, in one line.")] = None,
) -> Match:
    """Ask every other seat to go back further than a free undo can. The request lapses when play moves on."""
    why = reason_of(reason) if reason else None
    return await app.handler.handle(caller, match_id, commands.RequestTakeback(to_version, why))


@mutation("POST /v1/matches/{matchId}/takeback/answer", Reach.ACT_IN_MATCH, Scope.PLAY)
async def answer_takeback(
    app: Services, caller: Caller, match_id: MatchId, accept: Annotated[bool, doc("False ends the request.")]
) -> Match:
    """Accept or decline a takeback. The seat that asked may decline it too."""
    return await app.handler.handle(caller, match_id, commands.AnswerTakeback(accept))


@mutation("POST /v1/matches/{matchId}/rollback", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def roll_back(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    to_version: Annotated[int, doc(_TO_VERSION, ge=0, le=MOST_VERSIONS)],
    reason: Reason,
) -> Match:
    """Undo moves as a referee. The same cards come again. A finished match reopens, exposed and unrated."""
    return await app.handler.handle(caller, match_id, commands.RollBack(to_version, reason_of(reason)))


@mutation("POST /v1/matches/{matchId}/pause", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def pause_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason) -> Match:
    """Stop play and the clocks, as a referee."""
    return await app.handler.handle(caller, match_id, commands.Pause(reason_of(reason)))


@mutation("POST /v1/matches/{matchId}/resume", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def resume_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason) -> Match:
    """End a pause, as a referee."""
    return await app.handler.handle(caller, match_id, commands.Resume(reason_of(reason)))


@mutation("POST /v1/matches/{matchId}/time", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def add_time(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    seconds: Annotated[int, doc("How much to add. At most 30 days.", ge=1, le=MONTH)],
    reason: Reason,
    seat: Annotated[int | None, doc("Whose clock gets it. By default, every seat's.")] = None,
) -> Match:
    """Add time to a clock, as a referee. Time per move is added to the seat's current turn, or else to its next."""
    return await app.handler.handle(caller, match_id, commands.AddTime(seconds, seat, reason_of(reason)))


@mutation("POST /v1/matches/{matchId}/call", Reach.ACT_IN_MATCH, Scope.PLAY)
async def call_referee(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Call a referee to the table, while `you.canCallReferee` holds. Play and the clocks go on."""
    return await app.handler.handle(caller, match_id, commands.CallReferee())


@mutation("POST /v1/matches/{matchId}/call/close", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def close_call(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Close every open call for a referee, as a referee. A player closes only their own."""
    return await app.handler.handle(caller, match_id, commands.CloseCall())


@mutation("POST /v1/matches/{matchId}/abort", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def abort_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason) -> Match:
    """End a match with no result, as a referee."""
    return await app.handler.handle(caller, match_id, commands.Abort(reason_of(reason)))


@mutation("POST /v1/matches/{matchId}/result", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def set_result(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    standings: Annotated[tuple[referee.Placing, ...], doc("Every seat, once.", max_length=100)],
    reason: Reason,
) -> Match:
    """End a match with this result, or correct its result, as a referee."""
    return await app.handler.handle(caller, match_id, commands.SetResult(standings, reason_of(reason)))
