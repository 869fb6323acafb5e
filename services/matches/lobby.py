"""Lists of matches: the lobby, a player's matches, "my turn" and the admin's live matches."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from domain.match.terms import Status
from domain.shape import Shape
from services import paging
from services.matches.summaries import MatchSummary, summaries_of
from services.players.names import Names
from services.projections.lobby import NOT_YET_SEATED, LobbyProjection
from services.projections.projector import Projector
from services.work.batcher import Batcher

__all__ = ["Lobby", "MatchSummary"]

_QUOTA_WAITS_SECONDS = 1
_SEATED = "FROM seatings s JOIN matches m ON m.id = s.match_id"
_MY_TURN = "s.status IN ('OPEN', 'ACTIVE') AND (m.waiting_for >> s.seat) & 1 = 1"
_UNFINISHED = "SELECT COUNT(*) AS known FROM seatings WHERE player = ? AND status IN ('OPEN', 'ACTIVE')"
_PUBLIC, _PUBLIC_AND_PRIVATE = (0,), (0, 1)

_Conditions = Mapping[str, object]
"""Each has one `?`. One whose value is None is left out."""


class Lobby:
    """A list is newest first, and has every change that was stored before it was asked for."""

    def __init__(self, projector: Projector, names: Names) -> None:
        self._projection = projector.add(LobbyProjection())
        self._names = names
        self._turns = Batcher(self._find_turns)

    async def public(self, game: str | None, status: Status | None, first: int, after: str | None) -> Shape:
        """A page of public matches."""
        return await self._of_everyone(game, [status], _PUBLIC, first, after)

    async def live(self, game: str | None, status: Status | None, first: int, after: str | None) -> Shape:
        """A page of the matches that are open or being played, private ones too. It checks no access."""
        statuses = [status] if status else [Status.OPEN, Status.ACTIVE]
        return await self._of_everyone(game, statuses, _PUBLIC_AND_PRIVATE, first, after)

    async def of_player(
        self, player: str, game: str | None, status: Status | None, my_turn: bool, first: int, after: str | None
    ) -> Shape:
        """A page of the matches in which the player has a seat, private ones too."""
        if not my_turn:
            return await self._page_of_seatings(player, game, status, _PUBLIC_AND_PRIVATE, first, after)
        conditions = {
            f"s.player = ? AND {_MY_TURN}": player,
            "s.game = ?": game,
            "s.status = ?": status and status.value,
        }
        return await self._page(f"SELECT m.id, m.created {_SEATED}", "s.created", [conditions], first, after)

    async def public_of_player(
        self, player: str, game: str | None, status: Status | None, first: int, after: str | None
    ) -> Shape:
        """A page of the public matches in which the player has a seat."""
        return await self._page_of_seatings(player, game, status, _PUBLIC, first, after)

    async def awaiting(self, player: str) -> dict[str, int]:
        """The id and version of each match in which it is the player's turn, oldest first."""
        return await self._turns.ask(player)

    async def has_unfinished(self, player: str, count: int) -> bool:
        """Whether the player has at least that many. While the projection is being built, it goes by what that has."""
        # A stream adds at most one match, so far from the quota the projection need not catch up.
        rows, lag = await self._projection.rows_and_lag(_UNFINISHED, player)
        if rows[0]["known"] + lag < count:
            return False
        rows = await self._projection.rows_so_far(_UNFINISHED, player, wait=_QUOTA_WAITS_SECONDS)
        return sum(int(row["known"]) for row in rows) >= count

    async def _find_turns(self, players: list[str]) -> list[dict[str, int]]:
        """On a shared store, every subscriber to their turns asks at the same moment."""
        found: dict[str, dict[str, int]] = {player: {} for player in players}
        statement = (
            f"SELECT s.player, m.id, m.version {_SEATED} WHERE s.player IN (?) AND {_MY_TURN} ORDER BY s.created"
        )
        for row in await self._projection.rows_among(statement, found):
            found[row["player"]][row["id"]] = row["version"]
        return [found[player] for player in players]

    async def _of_everyone(
        self,
        game: str | None,
        statuses: Iterable[Status | None],
        privacies: Iterable[int],
        first: int,
        after: str | None,
    ) -> Shape:
        ranges = [
            {
                "private = ?": private,
                "game = ?": game,
                "status = ?": status and status.value,
                "players <> ?": NOT_YET_SEATED,
            }
            for private, status in product(privacies, statuses)
        ]
        return await self._page("SELECT id, created FROM matches", "created", ranges, first, after)

    async def _page_of_seatings(
        self,
        player: str,
        game: str | None,
        status: Status | None,
        privacies: Iterable[int],
        first: int,
        after: str | None,
    ) -> Shape:
        ranges = [
            {"player = ?": player, "game = ?": game, "status = ?": each.value, "private = ?": private}
            for each, private in product([status] if status else Status, privacies)
        ]
        return await self._page("SELECT match_id AS id, created FROM seatings", "created", ranges, first, after)

    async def _page(
        self, select: str, order: str, ranges: Sequence[_Conditions], first: int, after: str | None
    ) -> Shape:
        """Merge the newest rows of several ranges of an index, so that no filter has to pass over other rows."""
        parts, values = [], []
        for conditions in ranges:
            given = {condition: value for condition, value in conditions.items() if value is not None}
            where = " AND ".join([*given, f"{order} < ?"])
            parts.append(f"SELECT * FROM ({select} WHERE {where} ORDER BY {order} DESC LIMIT ?) AS part")
            values += [*given.values(), paging.position(after, paging.END), first + 1]
        newest = f"{' UNION ALL '.join(parts)} ORDER BY created DESC LIMIT ?"
        statement = f"SELECT m.* FROM ({newest}) AS page JOIN matches m ON m.id = page.id ORDER BY page.created DESC"
        rows = await self._projection.rows(statement, *values, first + 1)
        summaries = await summaries_of(rows, self._names)
        items = [(row["created"], summary) for row, summary in zip(rows, summaries, strict=True)]
        return paging.page(MatchSummary, items, first, after)
