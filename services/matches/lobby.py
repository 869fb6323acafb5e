"""Lists of matches: the lobby, "my matches" and "my turn"."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from domain.match.terms import ClockRule, Status, Terms, clock_rule
from domain.shape import Shape, doc
from services import paging
from services.ambient import iso
from services.players.names import Names, Player
from services.projections.lobby import NOT_YET_SEATED, LobbyProjection
from services.projections.projector import Projector
from services.store.database import Row
from services.work.batcher import Batcher

_QUOTA_WAITS_SECONDS = 1
_SEATED = "FROM seatings s JOIN matches m ON m.id = s.match_id"
_MY_TURN = "s.status = 'ACTIVE' AND (m.waiting_for >> s.seat) & 1 = 1"


class SeatSummary(Shape, frozen=True):
    """A seat in a list of matches."""

    index: Annotated[int, doc("From 0.")]
    player: Annotated[Player | None, doc("Null while the seat is free.")]
    to_act: Annotated[bool, doc("Whether the match is waiting for this seat.")]


class MatchSummary(Shape, frozen=True):
    """A match in a list."""

    id: Annotated[str, doc("The match's id.")]
    game: Annotated[str, doc("The game's id.")]
    status: Annotated[Status, doc("It is OPEN until every seat is taken.")]
    version: Annotated[int, doc("The number of its events.")]
    seats: Annotated[tuple[SeatSummary, ...], doc("Every seat, taken or free.")]
    options: Annotated[dict[str, Any], doc("The game's options.")]
    clock: Annotated[ClockRule | None, doc("Null for a match with no time limit.")]
    private: Annotated[bool, doc("Whether outsiders need the invite code.")]
    scripted: Annotated[bool, doc("Whether its creator fixed part of the chance with a deal.")]
    tournament_id: Annotated[str | None, doc("The tournament of which it is a table.")]
    created_at: Annotated[str, doc("When it was created, in ISO 8601.")]


class Lobby:
    """A list has every change that was stored before it was asked for."""

    def __init__(self, projector: Projector, names: Names) -> None:
        self._projection = projector.add(LobbyProjection())
        self._names = names
        self._turns = Batcher(self._find_turns)

    async def public(self, game: str | None, status: Status | None, first: int, after: str | None) -> Shape:
        """A page of public matches, newest first."""
        conditions = {
            "m.private = ?": 0,
            "m.players <> ?": NOT_YET_SEATED,
            "m.created < ?": paging.position(after, paging.END),
            "m.game = ?": game,
            "m.status = ?": status and status.value,
        }
        return await self._page("FROM matches m", conditions, order="m.created", first=first, after=after)

    async def of_player(
        self, player: str, game: str | None, status: Status | None, my_turn: bool, first: int, after: str | None
    ) -> Shape:
        """A page of the matches in which the player has a seat, newest first."""
        conditions = {
            f"s.player = ? AND {_MY_TURN}" if my_turn else "s.player = ?": player,
            "s.created < ?": paging.position(after, paging.END),
            "m.game = ?": game,
            "s.status = ?": status and status.value,
        }
        return await self._page(_SEATED, conditions, order="s.created", first=first, after=after)

    async def awaiting(self, player: str) -> dict[str, int]:
        """The id and version of each match in which it is the player's turn, oldest first."""
        return await self._turns.ask(player)

    async def has_unfinished(self, player: str, count: int) -> bool:
        """Whether the player has at least that many. While the projection is being built, it goes by what that has."""
        # An event adds at most one match, so far from the quota the projection need not catch up.
        lag = await self._projection.lag()
        if await self._unfinished(player, wait=0) + lag < count:
            return False
        return await self._unfinished(player, wait=_QUOTA_WAITS_SECONDS) >= count

    async def _unfinished(self, player: str, *, wait: float) -> int:
        statement = "SELECT COUNT(*) AS known FROM seatings WHERE player = ? AND status IN ('OPEN', 'ACTIVE')"
        return sum(row["known"] for row in await self._projection.rows_so_far(statement, player, wait=wait))

    async def _find_turns(self, players: list[str]) -> list[dict[str, int]]:
        """On a shared store, every subscriber to their turns asks at the same moment."""
        found: dict[str, dict[str, int]] = {player: {} for player in players}
        statement = (
            f"SELECT s.player, m.id, m.version {_SEATED} WHERE s.player IN (?) AND {_MY_TURN} ORDER BY s.created"
        )
        for row in await self._projection.rows_among(statement, found):
            found[row["player"]][row["id"]] = row["version"]
        return [found[player] for player in players]

    async def _page(
        self, source: str, conditions: Mapping[str, object], *, order: str, first: int, after: str | None
    ) -> Shape:
        """A condition whose value is None is left out."""
        given = {condition: value for condition, value in conditions.items() if value is not None}
        statement = f"SELECT m.* {source} WHERE {' AND '.join(given)} ORDER BY {order} DESC LIMIT ?"
        rows = await self._projection.rows(statement, *given.values(), first + 1)
        seated = [msgspec.json.decode(row["players"]) for row in rows]
        players = await self._names.of({id for ids in seated for id in ids})
        items = [(row["created"], _summary(row, ids, players)) for row, ids in zip(rows, seated, strict=True)]
        return paging.page(MatchSummary, items, first, after)


def _summary(row: Row, seated: Sequence[str | None], players: Mapping[str, Player]) -> MatchSummary:
    terms = msgspec.json.decode(row["terms"], type=Terms)
    seats = (
        SeatSummary(n, players[id] if id else None, bool(row["waiting_for"] >> n & 1)) for n, id in enumerate(seated)
    )
    return MatchSummary(
        id=terms.id,
        game=terms.game,
        status=Status(row["status"]),
        version=row["version"],
        seats=tuple(seats),
        options=terms.options,
        clock=clock_rule(terms.clock),
        private=terms.private,
        scripted=terms.scripted,
        tournament_id=terms.tournament,
        created_at=iso(row["created_at"]),
    )
