"""Tournaments, as players and spectators use them."""

import inspect
from collections.abc import AsyncGenerator, Callable
from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from api.operation import File, Handler, mutation, query, subscription
from api.operations.arguments import PlayerId
from api.reach import Reach
from domain.match.terms import Status
from domain.shape import Form, Shape, doc
from services import paging
from services.ambient import tidy_id
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments import commands
from services.tournaments.plan import TournamentPlan
from services.tournaments.role_shapes import TournamentPlayerActions, TournamentRole
from services.tournaments.shapes import Tournament, TournamentSummary

if TYPE_CHECKING:
    TournamentList = Shape
else:
    TournamentList = paging.connection_of(TournamentSummary)

TournamentId = Annotated[str, doc("The tournament's id.")]
OfGame = Annotated[str | None, doc("Only tournaments of this game.")]
InStatus = Annotated[Status | None, doc("Only tournaments with this status.")]

_CSV = "text/csv; charset=utf-8"


def taking(form: type[Form]) -> Callable[[Handler], Handler]:
    """Make the fields of a form the arguments of an operation, in place of its `**` parameter."""

    def spread(handler: Any) -> Any:
        fields = (each.replace(kind=each.KEYWORD_ONLY) for each in inspect.signature(form).parameters.values())
        *own, _ = inspect.signature(handler).parameters.values()
        handler.__signature__ = inspect.Signature([*own, *fields])
        handler.__annotations__ |= get_type_hints(form, include_extras=True)
        return handler

    return spread


@mutation("POST /v1/tournaments", Reach.ACCOUNT, Scope.TOURNAMENTS, status=201)
@taking(TournamentPlan)
async def create_tournament(app: Services, caller: Caller, **plan: Any) -> Tournament:
    """Create a tournament, open for sign-up. The caller is its organiser, and is not entered."""
    return await app.tournaments.create(caller, TournamentPlan(**plan))


@query("GET /v1/tournaments/{id}", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def tournament(app: Services, caller: Caller, id: TournamentId) -> Tournament:
    """A tournament, with its pairings and standings."""
    return await app.tournaments.get(id)


@query("GET /v1/tournaments", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def tournaments(
    app: Services,
    caller: Caller,
    game: OfGame = None,
    status: InStatus = None,
    first: paging.First = 50,
    after: paging.After = None,
) -> TournamentList:
    """Public tournaments, newest first."""
    return await app.listing.page(None, app.games.named(game).id if game else None, status, first, after)


@query("GET /v1/me/tournaments", Reach.ACCOUNT, Scope.READ, Scope.TOURNAMENTS)
async def my_tournaments(
    app: Services,
    caller: Caller,
    game: OfGame = None,
    status: InStatus = None,
    first: paging.First = 50,
    after: paging.After = None,
) -> TournamentList:
    """The tournaments that the caller runs, referees or has entered, newest first."""
    return await app.listing.page(caller.id, app.games.named(game).id if game else None, status, first, after)


@subscription("GET /v1/tournaments/{id}/watch", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS, name="tournament")
def watch_tournament(app: Services, caller: Caller, id: TournamentId) -> AsyncGenerator[Tournament]:
    """The tournament as it stands, then the newest after each change."""
    return app.tournaments.live(caller, id)


@query("GET /v1/tournaments/{id}/you", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def tournament_role(app: Services, caller: Caller, id: TournamentId) -> TournamentRole:
    """The caller's part in a tournament, and what they could do in it now."""
    return await app.tournament_roles.of(caller, id)


@query("GET /v1/tournaments/{id}/players/{playerId}/actions", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def tournament_player_actions(
    app: Services, caller: Caller, id: TournamentId, player_id: PlayerId
) -> TournamentPlayerActions:
    """What the caller could do now to one who has entered."""
    return await app.tournament_roles.towards(caller, id, tidy_id(player_id))


@mutation("POST /v1/tournaments/{tournamentId}/check-in", Reach.ACCOUNT, Scope.PLAY, Scope.TOURNAMENTS)
async def check_in(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    player_id: Annotated[str | None, doc("For the organiser: the player to check in.")] = None,
    present: Annotated[bool, doc("False takes a check-in back, before the start.")] = True,
) -> Tournament:
    """Say that a player is here. After the start, play begins with the next round. A repeat does nothing."""
    player = caller.id if player_id is None else tidy_id(player_id)
    return await app.tournaments.handle(caller, tournament_id, commands.CheckIn(player, present))


@mutation("POST /v1/tournaments/{tournamentId}/join", Reach.ACCOUNT, Scope.PLAY, Scope.TOURNAMENTS)
async def join_tournament(app: Services, caller: Caller, tournament_id: TournamentId) -> Tournament:
    """Enter, or come back after withdrawing. After the start, play begins with the next round."""
    return await app.tournaments.handle(caller, tournament_id, commands.Join())


@mutation("POST /v1/tournaments/{tournamentId}/withdraw", Reach.ACCOUNT, Scope.PLAY, Scope.TOURNAMENTS)
async def withdraw_from_tournament(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    finish_table: Annotated[bool, doc("Play the current table to its end. Otherwise the seat resigns.")] = False,
    player_id: Annotated[str | None, doc("For the organiser: the player to withdraw.")] = None,
) -> Tournament:
    """Leave a tournament. The points so far stay in the standings."""
    player = caller.id if player_id is None else tidy_id(player_id)
    return await app.tournaments.handle(caller, tournament_id, commands.Withdraw(player, finish_table))


@query("GET /v1/tournaments/{tournamentId}/standings.csv", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def standings_csv(app: Services, caller: Caller, tournament_id: TournamentId) -> File:
    """The standings, for a spreadsheet."""
    return File("standings.csv", _CSV, await app.tournaments.standings_sheet(tournament_id))


@query("GET /v1/tournaments/{tournamentId}/pairings.csv", Reach.ANYONE, Scope.READ, Scope.TOURNAMENTS)
async def pairings_csv(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    round: Annotated[int | None, doc("Only this round.")] = None,
) -> File:
    """Who sits where, and with what result, for a spreadsheet."""
    return File("pairings.csv", _CSV, await app.tournaments.pairings_sheet(tournament_id, round))
