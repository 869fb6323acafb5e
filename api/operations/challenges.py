"""The daily challenge."""

from typing import TYPE_CHECKING, Annotated

from api.operation import mutation, query
from api.operations.ratings import GameId
from api.reach import Reach
from domain.shape import Shape, doc
from services import paging
from services.bootstrap import Services
from services.challenges.challenges import Challenge, ChallengeScore
from services.matches.shapes import Match
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    Scores = Shape
else:
    Scores = paging.connection_of(ChallengeScore)

Day = Annotated[str | None, doc("A UTC day, as 2030-05-04. Leave it out for today.")]


@query("GET /v1/games/{game}/challenge", Reach.ANYONE, Scope.READ)
async def challenge(app: Services, caller: Caller, game: GameId, day: Day = None) -> Challenge:
    """A day's challenge, with the caller's attempt."""
    await app.keyring.require_fresh()
    return await app.challenges.challenge(caller, game, day)


@mutation("POST /v1/games/{game}/challenge", Reach.ACCOUNT, Scope.PLAY, status=201)
async def attempt_challenge(app: Services, caller: Caller, game: GameId) -> Match:
    """Start today's challenge. Each player has one attempt, so asking again returns the same match."""
    return await app.challenges.attempt(caller, game)


@query("GET /v1/games/{game}/challenge/leaderboard", Reach.ANYONE, Scope.READ)
async def challenge_leaderboard(
    app: Services, caller: Caller, game: GameId, day: Day = None, first: paging.First = 50, after: paging.After = None
) -> Scores:
    """A day's finished attempts, best first."""
    return await app.challenges.leaderboard(game, day, first, after)
