"""What only the admin may read."""

from typing import TYPE_CHECKING

from api.operation import query
from api.reach import Reach
from domain.shape import Shape
from services import limits, paging
from services.bootstrap import Services
from services.matches.feed import FeedEvent
from services.players.caller import Caller

if TYPE_CHECKING:
    Feed = Shape
else:
    Feed = paging.connection_of(FeedEvent)


@query("GET /v1/admin/events", Reach.ACCOUNT)
async def feed(app: Services, caller: Caller, first: paging.First = limits.PAGE, after: paging.After = None) -> Feed:
    """Every stream's events in the order stored, without the secrets of live matches. For the admin."""
    return await app.feed.page(caller, first, after)
