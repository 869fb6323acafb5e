"""A player's matches and ratings, for the export of their account."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from domain.shape import Shape
from services import limits
from services.matches.lobby import Lobby
from services.ratings.ratings import RatingQueries

MOST_EXPORTED = 2000
"""Of each list. The export names the request that gives the rest."""


async def exported_matches(lobby: Lobby, player: str) -> dict[str, Any]:
    return await _newest(partial(lobby.of_player, player, None, None, False), "/v1/me/matches")


async def exported_ratings(ratings: RatingQueries, player: str) -> list[dict[str, Any]]:
    exported = []
    for rating in (await ratings.of_player(player)).ratings:
        read = partial(ratings.history, player, rating.game, reader=player)
        history = await _newest(read, f"/v1/players/{player}/ratings/{rating.game}")
        exported.append({"rating": rating, "history": history})
    return exported


async def _newest(read: Callable[[int, str | None], Awaitable[Any]], path: str) -> dict[str, Any]:
    items: list[Shape] = []
    after = None
    while len(items) < MOST_EXPORTED:
        page = await read(min(limits.PAGE, MOST_EXPORTED - len(items)), after)
        items += [edge.node for edge in page.edges]
        if not page.page_info.has_next_page:
            return {"newest": items, "more": None}
        after = page.page_info.end_cursor
    return {"newest": items, "more": f"{path}?after={after}"}
