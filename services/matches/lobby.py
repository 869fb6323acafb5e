"""Lists of matches, as a projection: the lobby, "my matches", "my turn", and what the server must attend to."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from eventsourcing.persistence import Notification

from domain.match.events import MatchCreated
from domain.match.terms import ClockRule, Status, Terms, clock_rule
from domain.shape import Shape, doc
from services import paging
from services.ambient import iso
from services.batcher import Batcher
from services.matches.rows import KIND, Summary, read_entry
from services.players.names import Names, Player
from services.store.database import Row, Sql
from services.store.log import Log
from services.store.projector import Projector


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


class LobbyProjection:
    name = "lobby"
    tables: Mapping[str, str] = {
        "matches": "id TEXT PRIMARY KEY, position BIGINT NOT NULL, game TEXT NOT NULL, private INTEGER NOT NULL, "
        "terms TEXT NOT NULL, created_at BIGINT NOT NULL, status TEXT NOT NULL, players TEXT NOT NULL, "
        "version INTEGER NOT NULL, waiting_for INTEGER NOT NULL, due BIGINT",
        "seatings": "match_id TEXT, seat INTEGER, player TEXT NOT NULL, position BIGINT NOT NULL, "
        "status TEXT NOT NULL, PRIMARY KEY (match_id, seat)",
    }
    indexes: Mapping[str, str] = {
        "matches_newest": "matches (private, position)",
        "matches_by_status": "matches (private, status, position)",
        "matches_by_game": "matches (private, game, position)",
        "matches_by_both": "matches (private, game, status, position)",
        "matches_due": "matches (due) WHERE due IS NOT NULL",
        "seatings_newest": "seatings (player, position)",
        "seatings_by_status": "seatings (player, status, position)",
    }

    def project(self, sql: Sql, events: Sequence[Notification]) -> None:
        created = []
        latest: dict[str, tuple[int, Summary]] = {}
        reseated: dict[str, Summary] = {}
        for event in events:
            stream = str(event.originator_id)
            if not stream.startswith(KIND):
                continue
            id, entry = stream.removeprefix(KIND), read_entry(event.state)
            if event.originator_version == 1:
                terms = msgspec.json.decode(entry.data, type=MatchCreated).terms
                created.append((id, event.id, terms.game, int(terms.private), _json(terms), entry.at))
            if entry.summary:
                latest[id] = (event.originator_version, entry.summary)
                if entry.summary.players is not None:
                    reseated[id] = entry.summary
        sql.run_many("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, 'OPEN', '[]', 1, 0, NULL)", created)
        sql.run_many(
            "UPDATE matches SET version = ?, waiting_for = ?, due = ? WHERE id = ?",
            ((version, sum(1 << seat for seat in s.waiting_for), s.due, id) for id, (version, s) in latest.items()),
        )
        sql.run_many(
            "UPDATE matches SET status = ?, players = ? WHERE id = ?",
            ((summary.status.value, _json(summary.players), id) for id, summary in reseated.items()),
        )
        sql.run_many("DELETE FROM seatings WHERE match_id = ?", ([id] for id in reseated))
        sql.run_many(
            "INSERT INTO seatings SELECT id, ?, ?, position, status FROM matches WHERE id = ?",
            ((n, player, id) for id, s in reseated.items() for n, player in enumerate(s.players or ()) if player),
        )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


_SEATED = "FROM seatings s JOIN matches m ON m.id = s.match_id"
_MINE = f"{_SEATED} WHERE s.player = ?"
_MY_TURN = "s.status = 'ACTIVE' AND (m.waiting_for >> s.seat) & 1 = 1"


class Lobby:
    def __init__(self, log: Log, projector: Projector, names: Names) -> None:
        projector.add(LobbyProjection())
        self._log = log
        self._projector = projector
        self._names = names
        self._turns = Batcher(self._find_turns)

    async def public(self, game: str | None, status: Status | None, first: int, after: str | None) -> Shape:
        return await self._page("FROM matches m WHERE m.private = ?", 0, "m", game, status, first, after)

    async def of_player(
        self, player: str, game: str | None, status: Status | None, my_turn: bool, first: int, after: str | None
    ) -> Shape:
        source = f"{_MINE} AND {_MY_TURN}" if my_turn else _MINE
        return await self._page(source, player, "s", game, status, first, after)

    async def awaiting(self, player: str) -> list[str]:
        """The ids of the matches in which it is the player's turn, oldest first."""
        return await self._turns.ask(player)

    async def _find_turns(self, players: list[str]) -> list[list[str]]:
        """On a shared store, every subscriber to their turns asks at the same moment."""
        await self._projector.catch_up()
        found: dict[str, list[str]] = {player: [] for player in players}
        statement = f"SELECT s.player, m.id {_SEATED} WHERE s.player IN (?) AND {_MY_TURN} ORDER BY s.position"
        for row in await self._log.rows_among(statement, found):
            found[row["player"]].append(row["id"])
        return [found[player] for player in players]

    async def has_unfinished(self, player: str, count: int) -> bool:
        """At least that many. An event adds at most one, so far from it the projection need not catch up."""
        statement = (
            f"SELECT COUNT(*) AS known, {self._projector.lag_of(LobbyProjection.name)} AS lag "
            "FROM seatings WHERE player = ? AND status IN ('OPEN', 'ACTIVE')"
        )
        (roughly,) = await self._log.rows(statement, player)
        if roughly["known"] + roughly["lag"] < count:
            return False
        return bool((await self._rows(statement, player))[0]["known"] >= count)

    async def due(self, until: int, most: int) -> list[tuple[str, int]]:
        """Matches in which the server has to act by that time, most overdue first."""
        rows = await self._rows("SELECT id, due FROM matches WHERE due <= ? ORDER BY due LIMIT ?", until, most)
        return [(row["id"], row["due"]) for row in rows]

    async def _rows(self, statement: str, *values: Any) -> list[Row]:
        await self._projector.catch_up()
        return await self._log.rows(statement, *values)

    async def _page(
        self,
        source: str,
        owner: object,
        by: str,
        game: str | None,
        status: Status | None,
        first: int,
        after: str | None,
    ) -> Shape:
        wanted = {f"{by}.position <": paging.position(after, 2**62), "m.game =": game}
        wanted[f"{by}.status ="] = status and status.value
        given = {test: value for test, value in wanted.items() if value is not None}
        where = "".join(f" AND {test} ?" for test in given)
        statement = f"SELECT m.* {source}{where} ORDER BY {by}.position DESC LIMIT ?"
        rows = await self._rows(statement, owner, *given.values(), first + 1)
        seated = [msgspec.json.decode(row["players"]) for row in rows]
        players = await self._names.of({id for ids in seated for id in ids})
        items = [(row["position"], _summary(row, ids, players)) for row, ids in zip(rows, seated, strict=True)]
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
