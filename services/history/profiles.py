"""What everyone may know of a player."""

from typing import Annotated

from domain.match.terms import Bot
from domain.shape import Shape, doc, timestamp
from services.ambient import iso, tidy_id
from services.players.directory import Directory
from services.players.names import Names
from services.players.players import Players
from services.projections.runner import ProjectionRunner
from services.ratings.ratings import Rating, RatingQueries

_BOTS = frozenset(bot.player for bot in Bot)


class PlayerGameTally(Shape, frozen=True):
    """A player's finished public matches of one game."""

    game: Annotated[str, doc("The game's id.")]
    played: Annotated[int, doc("How many, rated or not. Private and aborted matches do not count.")]
    won: Annotated[int, doc("Those in which the player came first, ahead of at least one other seat.")]


class PlayerProfile(Shape, frozen=True):
    """A player's public page. It is the same for every caller."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    handle: Annotated[str | None, doc("The name that they sign in with. Null if they have none.")]
    registered_at: Annotated[
        str | None, timestamp("When they first came, in ISO 8601. Null for the server's own bots.")
    ]
    ratings: Annotated[tuple[Rating, ...], doc("One for each game in which the player has a rated match.")]
    games: Annotated[tuple[PlayerGameTally, ...], doc("One for each game in which they finished a public match.")]
    missed_reveals: Annotated[
        int, doc("The public fair deals that they aborted, by leaving or by not revealing in a fair time.")
    ] = 0
    missed_reveals_at_short_notice: Annotated[
        int, doc("Further ones in which they had little time, through no choice of their own.")
    ] = 0


class Profiles:
    """The server's two bots have profiles too, although they have no accounts."""

    def __init__(
        self, history: ProjectionRunner, players: Players, names: Names, directory: Directory, ratings: RatingQueries
    ) -> None:
        self._history = history
        self._players = players
        self._names = names
        self._directory = directory
        self._ratings = ratings

    async def id_of(self, typed: str) -> str:
        """Refuses with NOT_FOUND if nobody has that id."""
        return tidy_id(typed) if tidy_id(typed) in _BOTS else (await self._players.existing(typed)).id

    async def of(self, typed: str) -> PlayerProfile:
        id = await self.id_of(typed)
        account = await self._players.account(id)
        tallies = await self._history.rows("SELECT * FROM tallies WHERE player = ? AND played > 0 ORDER BY game", id)
        misses = await self._history.rows("SELECT * FROM missed_reveals WHERE player = ?", id)
        return PlayerProfile(
            id=id,
            name=(await self._names.one_shown(id)).name,
            handle=await self._directory.handle_of(id) if account else None,
            registered_at=iso(account.registered_at) if account else None,
            ratings=(await self._ratings.of_player(id)).ratings,
            games=tuple(PlayerGameTally(row["game"], row["played"], row["won"]) for row in tallies),
            missed_reveals=sum(row["missed"] for row in misses if not row["short_notice"]),
            missed_reveals_at_short_notice=sum(row["missed"] for row in misses if row["short_notice"]),
        )
