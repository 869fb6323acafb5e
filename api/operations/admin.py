"""What only the admin may read."""

from typing import TYPE_CHECKING, Annotated

from api.operation import query
from api.operations.matches import MatchList, OfGame
from api.reach import Reach
from domain.match.terms import Status
from domain.refusal import invalid
from domain.shape import Shape, doc
from services import limits, paging
from services.bootstrap import Services
from services.history.set_aside_list import SetAsideStream
from services.matches.feed import FeedEvent, FeedFilter, FeedKind
from services.players.caller import Caller

if TYPE_CHECKING:
    Feed = Shape
    SetAsideStreams = Shape
else:
    Feed, SetAsideStreams = map(paging.connection_of, (FeedEvent, SetAsideStream))


@query("GET /v1/admin/events", Reach.ACCOUNT)
async def feed(
    app: Services,
    caller: Caller,
    first: paging.First = limits.PAGE,
    after: paging.After = None,
    kind: Annotated[FeedKind | None, doc("Only streams of this kind.")] = None,
    stream: Annotated[str | None, doc("Only this stream, as KIND:ID, or the streams that have this id.")] = None,
    type: Annotated[str | None, doc("Only events of this type, such as PlayerBanned.")] = None,
    newest_first: Annotated[bool, doc("Start at the end of the log, and go back.")] = False,
) -> Feed:
    """Every stream's events in the order stored, without the secrets of live matches. For the admin.

    With a filter, a page may be short or empty although more follow. Go on while `hasNextPage` is true.
    """
    wanted = FeedFilter(kind=kind, stream=stream or None, type=type or None, newest_first=newest_first)
    return await app.feed.page(caller, wanted, first, after)


@query("GET /v1/admin/matches", Reach.ACCOUNT)
async def live_matches(
    app: Services,
    caller: Caller,
    game: OfGame = None,
    status: Annotated[Status | None, doc("Only OPEN matches, or only ACTIVE ones.")] = None,
    first: paging.First = 50,
    after: paging.After = None,
) -> MatchList:
    """The matches that are open or being played, private ones too, newest first. For the admin."""
    caller.require_admin()
    if status in (Status.FINISHED, Status.ABORTED):
        raise invalid(f"A live match is OPEN or ACTIVE, never {status}.", key="not-a-live-status")
    return await app.lobby.live(app.games.named(game).id if game else None, status, first, after)


@query("GET /v1/admin/set-aside", Reach.ACCOUNT)
async def set_aside_streams(
    app: Services, caller: Caller, first: paging.First = 50, after: paging.After = None
) -> SetAsideStreams:
    """The streams that any node has failed to read in the last week. For the admin.

    It does not search the store for damage. `kifu check` does.
    """
    return await app.set_aside_list.page(caller, first, after)
