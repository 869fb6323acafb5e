"""Lists of tournaments, and the director's agenda."""

import msgspec

from domain.match.terms import Status
from domain.shape import Shape
from domain.tournament.events import TournamentCreated
from services import paging
from services.ambient import iso
from services.players.names import Names, Player
from services.projections.projector import Projector
from services.projections.tournaments import TournamentProjection
from services.store.database import Row
from services.tournaments.shapes import TournamentSummary

_OF_PLAYER = (
    "SELECT id FROM tournaments WHERE organiser = ? UNION SELECT tournament FROM entrants WHERE player = ? "
    "UNION SELECT tournament FROM tournament_referees WHERE player = ?"
)


class Listing:
    def __init__(self, projector: Projector, names: Names) -> None:
        self._projection = projector.add(TournamentProjection())
        self._names = names

    async def page(
        self, player: str | None, game: str | None, status: Status | None, first: int, after: str | None
    ) -> Shape:
        """Newest first: those that the player runs, referees or has entered, or with no player all that are public."""
        whose, players = (f"id IN ({_OF_PLAYER})", [player] * 3) if player else ("private = 0", [])
        conditions = {
            "created < ?": paging.position(after, paging.END),
            "game = ?": game,
            "status = ?": status and status.value,
        }
        given = {condition: value for condition, value in conditions.items() if value is not None}
        rows = await self._projection.rows(
            "SELECT *, (SELECT COUNT(*) FROM entrants WHERE tournament = id) AS players FROM tournaments "
            f"WHERE {whose} AND {' AND '.join(given)} ORDER BY created DESC LIMIT ?",
            *players,
            *given.values(),
            first + 1,
        )
        organisers = await self._names.shown({row["organiser"] for row in rows})
        items = [(row["created"], _summary(row, organisers[row["organiser"]])) for row in rows]
        return paging.page(TournamentSummary, items, first, after)

    async def count_unfinished(self, organiser: str) -> int:
        statement = "SELECT COUNT(*) AS n FROM tournaments WHERE organiser = ? AND status IN ('OPEN', 'ACTIVE')"
        (row,) = await self._projection.rows(statement, organiser)
        return int(row["n"])

    async def banned_entrants(self, id: str) -> list[str]:
        """Those who have entered and whose accounts are banned or closed now, whether or not they are still in."""
        rows = await self._projection.rows(
            "SELECT DISTINCT player FROM entrants JOIN tournament_bans USING (player) "
            "WHERE tournament = ? ORDER BY player",
            id,
        )
        return [row["player"] for row in rows]

    async def agenda(self, now: int) -> set[tuple[str, int]]:
        """The tournaments that may need work, each with how far it has been attended."""
        select = "SELECT id, attended FROM tournaments WHERE"
        rows = await self._projection.rows(f"{select} touched > attended UNION {select} starts_at <= ?", now)
        return {(row["id"], row["attended"]) for row in rows}

    async def news(self, id: str) -> tuple[int, set[str]]:
        """The cursor to mark as attended, and the matches with news for the director since the last mark."""
        rows = await self._projection.rows(
            "SELECT t.touched, e.match_id FROM tournaments t "
            "LEFT JOIN table_news e ON e.tournament = t.id AND e.logged > t.attended WHERE t.id = ?",
            id,
        )
        return rows[0]["touched"] if rows else 0, {row["match_id"] for row in rows if row["match_id"]}

    async def mark_attended(self, id: str, cursor: int) -> None:
        await self._projection.run(
            "UPDATE tournaments SET attended = ? WHERE id = ? AND attended < ?", cursor, id, cursor
        )


def _summary(row: Row, organiser: Player) -> TournamentSummary:
    created = msgspec.json.decode(row["first_event"], type=TournamentCreated)
    terms = created.terms
    return TournamentSummary(
        id=terms.id,
        name=terms.name,
        game=terms.game,
        format=terms.format,
        status=Status(row["status"]),
        organiser=organiser,
        table_size=terms.table_size,
        duplicate=terms.duplicate,
        invite_only=terms.invite_only,
        players=row["players"],
        max_players=terms.max_players,
        round=row["round"],
        starts_at=None if terms.starts_at is None else iso(terms.starts_at),
        created_at=iso(created.at),
    )
