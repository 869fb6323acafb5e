"""Leaderboards, and each player's ratings."""

from typing import TYPE_CHECKING, Annotated

from api.operation import MatchId, query
from api.operations.arguments import Invite, PlayerId
from api.reach import Reach
from domain.shape import Shape, doc
from services import paging
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.ratings.ratings import MatchRatings, Rating, RatingChange, Ratings

if TYPE_CHECKING:
    Leaderboard = Shape
    History = Shape
else:
    Leaderboard, History = map(paging.connection_of, (Rating, RatingChange))

GameId = Annotated[str, doc("The game's id.")]


@query("GET /v1/games/{game}/leaderboard", Reach.ANYONE, Scope.READ)
async def leaderboard(
    app: Services, caller: Caller, game: GameId, first: paging.First = 50, after: paging.After = None
) -> Leaderboard:
    """A game's rated players, best first."""
    return await app.ratings.leaderboard(app.games.named(game).id, first, after)


@query("GET /v1/players/{playerId}/ratings", Reach.ANYONE, Scope.READ)
async def ratings(app: Services, caller: Caller, player_id: PlayerId) -> Ratings:
    """A player's rating in each game."""
    return await app.ratings.of_player((await app.players.find(player_id)).id)


@query("GET /v1/players/{playerId}/ratings/{game}", Reach.ANYONE, Scope.READ)
async def rating_history(
    app: Services,
    caller: Caller,
    player_id: PlayerId,
    game: GameId,
    first: paging.First = 50,
    after: paging.After = None,
) -> History:
    """What each rated match did to a player's rating, newest first."""
    player = await app.players.find(player_id)
    return await app.ratings.history(player.id, app.games.named(game).id, first, after, caller.player)


@query("GET /v1/matches/{matchId}/ratings", Reach.WATCH_MATCH, Scope.READ)
async def match_ratings(app: Services, caller: Caller, match_id: MatchId, invite_code: Invite = None) -> MatchRatings:
    """What a match did to the rating of each of its players."""
    match = await app.repository.visible(match_id, caller.player, invite_code)
    return await app.ratings.of_match(match.terms.id)
