"""Reading a match, now and in the past."""

from typing import TYPE_CHECKING, Annotated

from api.operation import MatchId, mutation, query
from api.operations.arguments import MOST_VERSIONS, After, Invite, Move, Reason, Signed, reason_of
from api.operations.matches import Bots, Takebacks, WithPresence
from api.reach import Reach
from domain.match.record import Record
from domain.shape import Shape, doc
from services import limits, paging
from services.bootstrap import Services
from services.matches.creation import ForkMatch
from services.matches.referee_queries import Inspection, Look
from services.matches.score_history import MatchScoreHistory
from services.matches.shapes import EventPage, LogLine, Match, MatchTakebackPreview, Preview
from services.matches.snapshots import MatchSnapshot, snapshot_of
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    Log = Shape
    Looks = Shape
else:
    Log, Looks = map(paging.connection_of, (LogLine, Look))

At = Annotated[int | None, doc("A past version. Leave it out for now.")]
AsSeat = Annotated[int | None, doc("After the end: as this seat saw it.")]
WithSecrets = Annotated[bool, doc("After the end: with every seat's secrets open.")]


@query("GET /v1/matches/{id}", Reach.WATCH_MATCH, Scope.READ)
async def match(
    app: Services,
    caller: Caller,
    id: MatchId,
    at: At = None,
    seat: AsSeat = None,
    secrets: WithSecrets = False,
    invite_code: Invite = None,
    presence: WithPresence = False,
) -> Match:
    """A match, now or as the caller saw it at an earlier version."""
    return await app.queries.match(caller, id, invite_code, at, seat, secrets, presence)


@query("GET /v1/matches/{id}/snapshot", Reach.WATCH_MATCH, Scope.READ)
async def match_at(
    app: Services,
    caller: Caller,
    id: MatchId,
    version: At = None,
    seat: AsSeat = None,
    secrets: WithSecrets = False,
    invite_code: Invite = None,
) -> MatchSnapshot:
    """A match as the caller saw it at a version, in a type that no cache takes for the live match."""
    return snapshot_of(await app.queries.match(caller, id, invite_code, version, seat, secrets))


@query("GET /v1/matches/{matchId}/events", Reach.WATCH_MATCH, Scope.READ)
async def events(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    after: After = 0,
    limit: Annotated[int, doc(f"How many, at most {limits.EVENT_PAGE}.", ge=1, le=limits.EVENT_PAGE)] = 500,
    invite_code: Invite = None,
) -> EventPage:
    """A match's events, as the caller may see them."""
    return await app.queries.events(caller, match_id, invite_code, after, limit)


@query("GET /v1/matches/{matchId}/log", Reach.WATCH_MATCH, Scope.READ)
async def log(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    first: paging.First = limits.PAGE,
    after: paging.After = None,
    invite_code: Invite = None,
) -> Log:
    """A match's events as sentences, oldest first. A cursor here is a version."""
    return await app.queries.log(caller, match_id, invite_code, first, after)


@query("GET /v1/matches/{matchId}/scores", Reach.WATCH_MATCH, Scope.READ)
async def score_history(
    app: Services, caller: Caller, match_id: MatchId, invite_code: Invite = None
) -> MatchScoreHistory:
    """Each seat's running score over the course of a match."""
    return await app.queries.score_history(caller, match_id, invite_code)


@query("POST /v1/matches/{matchId}/preview", Reach.ACT_IN_MATCH, Scope.READ)
async def preview(app: Services, caller: Caller, match_id: MatchId, move: Move) -> Preview:
    """What a move would do. It stores nothing, draws no card and resolves no sealed turn."""
    return await app.queries.preview(caller, match_id, move)


@query("GET /v1/matches/{matchId}/takeback/preview", Reach.ACT_IN_MATCH, Scope.READ)
async def preview_takeback(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    to_version: Annotated[
        int | None, doc("By default that of the open request, or else the start of the caller's latest turn.")
    ] = None,
) -> MatchTakebackPreview:
    """What a takeback would cancel. It stores nothing, and is refused where the request would be."""
    return await app.queries.takeback_preview(caller, match_id, to_version)


@query("GET /v1/matches/{matchId}/record", Reach.WATCH_MATCH, Scope.READ)
async def record(
    app: Services, caller: Caller, match_id: MatchId, invite_code: Invite = None, signed: Signed = False
) -> Record:
    """A finished match as one JSON file, for `kifu verify` and `kifu replay`."""
    found = await app.queries.record(caller, match_id, invite_code)
    return await app.signer.record(found) if signed else found


@mutation("POST /v1/matches/{matchId}/fork", Reach.ACCOUNT, Scope.PLAY, status=201)
async def fork_match(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    at: Annotated[int, doc("The version to go on from.", ge=1, le=MOST_VERSIONS)],
    bots: Bots = (),
    takebacks: Takebacks = False,
    invite_code: Invite = None,
    seat: Annotated[int, doc("The caller's seat. Each seat before it needs a bot or an invited player.")] = 0,
    invite_back: Annotated[bool, doc("Invite the parent's other people, each to the seat that they had.")] = False,
) -> Match:
    """A new, unrated match from any version of a finished one, with fresh chance. The caller takes a seat."""
    command = ForkMatch(
        parent=match_id,
        version=at,
        bots=bots,
        takebacks=takebacks,
        invite=invite_code,
        seat=seat,
        invite_back=invite_back,
    )
    return await app.creator.fork(caller, command)


@mutation("POST /v1/matches/{matchId}/inspect", Reach.ACT_IN_MATCH, Scope.PLAY, Scope.TOURNAMENTS)
async def inspect_match(app: Services, caller: Caller, match_id: MatchId, reason: Reason, at: At = None) -> Inspection:
    """See every seat's secrets. For referees. The look is logged where the players can read it."""
    return await app.referee_queries.inspect(caller, match_id, at, reason_of(reason))


@query("GET /v1/matches/{matchId}/looks", Reach.WATCH_MATCH, Scope.READ)
async def looks(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    first: paging.First = 50,
    after: paging.After = None,
    invite_code: Invite = None,
) -> Looks:
    """Each time that a referee saw this match's secrets, oldest first."""
    return await app.referee_queries.looks(caller, match_id, invite_code, first, after)
