"""Leaderboards, and each player's ratings."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from domain.match.terms import ADMIN
from domain.shape import Shape, doc, timestamp
from services import paging
from services.ambient import iso
from services.players.names import Names, Player
from services.projections.bans import not_banned
from services.projections.lobby import LobbyProjection
from services.projections.projector import Projector
from services.projections.ratings import BANNED, RatingProjection, skill_before, skill_of
from services.ratings import display
from services.store.database import Row

_RANK = (
    "1 + (SELECT COUNT(*) FROM ratings above WHERE above.game = r.game AND above.rating > r.rating "
    f"AND {not_banned(BANNED, 'above.player')})"
)


class Rating(Shape, frozen=True):
    """A player's rating in one game."""

    game: Annotated[str, doc("The game's id.")]
    player: Annotated[Player, doc("Whose it is.")]
    rank: Annotated[int, doc("The place on the game's leaderboard. Equal ratings share one. The banned are skipped.")]
    rating: Annotated[float, doc("mu - 3 * sigma. It starts at 0.")]
    mu: Annotated[float, doc("The estimate of skill. It starts at 25.")]
    sigma: Annotated[float, doc("How unsure that estimate is. It starts at 25/3.")]
    matches: Annotated[int, doc("Rated matches played.")]
    display_rating: Annotated[int, doc("`rating` for people: 1500 + 10 * rating, rounded.")]


class Ratings(Shape, frozen=True):
    """A player's ratings."""

    ratings: Annotated[tuple[Rating, ...], doc("One for each game in which the player has a rated match.")]


class RatingChange(Shape, frozen=True):
    """What one match did to a player's rating."""

    match_id: Annotated[str, doc("The match. It is empty for a private match in which the caller had no seat.")]
    at: Annotated[str, timestamp("When it ended, in ISO 8601.")]
    place: Annotated[int, doc("Where the player finished.")]
    rating: Annotated[float, doc("The rating after it.")]
    change: Annotated[float, doc("The gain. A loss is negative.")]
    mu: Annotated[float, doc("The estimate of skill after it.")]
    sigma: Annotated[float, doc("How unsure that estimate was.")]
    display_rating: Annotated[int, doc("`rating` for people: 1500 + 10 * rating, rounded.")]
    display_change: Annotated[int, doc("`change` on that scale. It is never negative for a sole winner.")]


class MatchRatings(Shape, frozen=True):
    """What one match did to its players' ratings."""

    changes: Annotated[tuple[RatingChange, ...], doc("By seat. Empty unless the match is finished and rated.")]


class RatingQueries:
    def __init__(self, projector: Projector, names: Names) -> None:
        self._projection = projector.add(RatingProjection())
        self._lobby = projector.add(LobbyProjection())
        self._names = names

    async def leaderboard(self, game: str, first: int, after: str | None) -> Shape:
        """A page of a game's ratings, best first, without banned players."""
        start = paging.position(after)
        ratings = await self._ratings(
            "SELECT *, RANK() OVER (ORDER BY rating DESC) AS rank FROM ratings "
            f"WHERE game = ? AND {not_banned(BANNED, 'ratings.player')} ORDER BY rating DESC, player LIMIT ? OFFSET ?",
            game,
            first + 1,
            start,
        )
        return paging.page(Rating, list(enumerate(ratings, start + 1)), first, after)

    async def of_player(self, player: str) -> Ratings:
        statement = f"SELECT r.*, {_RANK} AS rank FROM ratings r WHERE player = ? ORDER BY game"
        return Ratings(tuple(await self._ratings(statement, player)))

    async def history(self, player: str, game: str, first: int, after: str | None, reader: str | None = None) -> Shape:
        """A page of what each match did to the player's rating, newest first, as that reader may see it."""
        statement = "SELECT * FROM rated_seats WHERE player = ? AND game = ? AND ended < ? ORDER BY ended DESC LIMIT ?"
        rows = await self._projection.rows(statement, player, game, paging.position(after, paging.END), first + 1)
        ids = [row["match_id"] for row in rows]
        named = set(ids) if reader in (player, ADMIN) else await self._known_to(reader, ids)
        changes = [(row["ended"], _change(row, is_named=row["match_id"] in named)) for row in rows]
        return paging.page(RatingChange, changes, first, after)

    async def of_match(self, id: str) -> MatchRatings:
        """For a reader who may see the match."""
        rows = await self._projection.rows("SELECT * FROM rated_seats WHERE match_id = ? ORDER BY seat", id)
        return MatchRatings(tuple(_change(row, is_named=True) for row in rows))

    async def _known_to(self, reader: str | None, matches: Sequence[str]) -> set[str]:
        """Those that are public, or in which the reader had a seat."""
        rows = await self._lobby.rows_among("SELECT id, private, players FROM matches WHERE id IN (?)", matches)
        return {row["id"] for row in rows if not row["private"] or reader in msgspec.json.decode(row["players"])}

    async def _ratings(self, statement: str, *values: Any) -> list[Rating]:
        rows = await self._projection.rows(statement, *values)
        players = await self._names.shown(row["player"] for row in rows)
        return [_rating(row, players[row["player"]]) for row in rows]


def _rating(row: Row, player: Player) -> Rating:
    return Rating(
        game=row["game"],
        player=player,
        rank=row["rank"],
        rating=row["rating"],
        mu=row["mu"],
        sigma=row["sigma"],
        matches=row["matches"],
        display_rating=display.rating(skill_of(row)),
    )


def _change(seat: Row, *, is_named: bool) -> RatingChange:
    skill = skill_of(seat)
    return RatingChange(
        match_id=seat["match_id"] if is_named else "",
        at=iso(seat["at"]),
        place=seat["place"],
        rating=skill.rating,
        change=skill.rating - skill_before(seat).rating,
        mu=skill.mu,
        sigma=skill.sigma,
        display_rating=display.rating(skill),
        display_change=display.change(skill_before(seat), skill),
    )
