"""A player's notices."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Annotated

from api.operation import query, subscription
from api.reach import Reach
from domain.shape import Shape, doc
from services import paging
from services.bootstrap import Services
from services.notices.shapes import PlayerNotice
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    NoticePage = Shape
else:
    NoticePage = paging.connection_of(PlayerNotice)

After = Annotated[str | None, doc("The `cursor` of the last notice that the caller has, or `now` to skip all so far.")]


@query("GET /v1/me/notices", Reach.ACCOUNT, Scope.READ)
async def notices(
    app: Services,
    caller: Caller,
    first: paging.First = 50,
    after: paging.After = None,
    newest_first: Annotated[bool, doc("Start from the newest, and page back in time.")] = False,
    pending: Annotated[bool, doc("Only invitations, reveals, turns and takebacks that wait for the caller.")] = False,
) -> NoticePage:
    """The caller's invitations, reveals, turns, takeback requests, opened tables and results, oldest first."""
    return await app.notices.page(caller, first, after, newest_first=newest_first, pending=pending)


@subscription("GET /v1/me/notices/stream", Reach.ACCOUNT, Scope.READ, name="notices")
def stream_notices(app: Services, caller: Caller, after: After = None) -> AsyncGenerator[PlayerNotice | None]:
    """Each of the caller's notices once, in order. A newer turn in a match replaces one that was not yet sent."""
    return app.notices.follow(caller, after)
