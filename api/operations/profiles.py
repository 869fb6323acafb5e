"""A player's profile and history."""

from typing import TYPE_CHECKING, Annotated

import msgspec

from api.operation import query
from api.operations.arguments import MOST_VERSIONS, PlayerId, Signed
from api.operations.matches import InStatus, MatchList, OfGame
from api.reach import Reach
from domain.match.record import Record
from domain.shape import Shape, doc
from services import paging
from services.bootstrap import Services
from services.history.profiles import PlayerProfile
from services.history.records import RECORDS_ON_A_PAGE, RecordDownload, RecordFilter
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    RecordPage = Shape
else:
    RecordPage = paging.connection_of(Record)

HowMany = Annotated[
    Annotated[int, msgspec.Meta(ge=1, le=MOST_VERSIONS)] | None,
    doc(f"At most this many. Without it, REST sends all. A page in GraphQL has at most {RECORDS_ON_A_PAGE}."),
]
AfterRecord = Annotated[str | None, doc("Go on after the record with this `id`, which is also its cursor.")]


@query("GET /v1/players/{playerId}/profile", Reach.ANYONE, Scope.READ)
async def profile(app: Services, caller: Caller, player_id: PlayerId) -> PlayerProfile:
    """A player's name, handle and ratings, with their games and wins in public matches."""
    return await app.profiles.of(player_id)


@query("GET /v1/players/{playerId}/matches", Reach.ANYONE, Scope.READ)
async def player_matches(
    app: Services,
    caller: Caller,
    player_id: PlayerId,
    game: OfGame = None,
    status: InStatus = None,
    first: paging.First = 50,
    after: paging.After = None,
) -> MatchList:
    """A player's public matches, newest first."""
    game_id = app.games.named(game).id if game else None
    return await app.lobby.public_of_player(await app.profiles.id_of(player_id), game_id, status, first, after)


async def _record_filter(
    app: Services, player_id: str, game: str | None, after: str | None, signed: bool
) -> RecordFilter:
    return RecordFilter(await app.profiles.id_of(player_id), app.games.named(game).id if game else None, after, signed)


async def _download_records(
    app: Services, caller: Caller, player_id: str, game: str | None, first: int | None, after: str | None, signed: bool
) -> RecordDownload:
    return app.records.download(caller, await _record_filter(app, player_id, game, after, signed), first)


@query("GET /v1/players/{playerId}/records", Reach.ANYONE, Scope.READ, download=_download_records)
async def player_records(
    app: Services,
    caller: Caller,
    player_id: PlayerId,
    game: OfGame = None,
    first: HowMany = None,
    after: AfterRecord = None,
    signed: Signed = False,
) -> RecordPage:
    """The records of a player's finished matches that the caller may see, oldest first.

    REST streams them, one record a line. GraphQL gives a page, which may be shorter than was asked for.
    """
    return await app.records.page(caller, await _record_filter(app, player_id, game, after, signed), first)
