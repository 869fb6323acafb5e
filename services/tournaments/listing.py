"""Lists of tournaments, and the director's agenda, as a projection.

`touched` is the log position of the last event that may call for work. `attended` is how far the director has got.
A rebuild sets it back to 0, which costs one look at each tournament and changes nothing.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from eventsourcing.persistence import Notification

from domain.match import events as match_events
from domain.match.terms import Status
from domain.shape import Shape
from domain.tournament import events
from domain.tournament.state import table_named
from services import paging
from services.ambient import iso
from services.matches import rows as match_rows
from services.players.names import Names, Player
from services.store.database import Row, Sql
from services.store.log import Log
from services.store.projector import Projector
from services.tournaments.shapes import TournamentSummary
from services.tournaments.store import KIND, read_event

_ENDS = {kind.topic for kind in (match_events.MatchFinished, match_events.MatchResultSet, match_events.MatchAborted)}
_NEWS = {*_ENDS, match_events.MovesUndone.topic}
_STATUSES: Mapping[type, Status] = {
    events.TournamentStarted: Status.ACTIVE,
    events.TournamentFinished: Status.FINISHED,
    events.TournamentAborted: Status.ABORTED,
}


class TournamentProjection:
    name = "tournaments"
    tables: Mapping[str, str] = {
        "tournaments": "id TEXT PRIMARY KEY, position BIGINT NOT NULL, game TEXT NOT NULL, organiser TEXT NOT NULL, "
        "private INTEGER NOT NULL, created TEXT NOT NULL, starts_at BIGINT, status TEXT NOT NULL, "
        "round INTEGER NOT NULL, touched BIGINT NOT NULL, attended BIGINT NOT NULL",
        "entrants": "tournament TEXT, player TEXT, PRIMARY KEY (tournament, player)",
        "table_news": "tournament TEXT, position BIGINT, match_id TEXT NOT NULL, PRIMARY KEY (tournament, position)",
    }
    indexes: Mapping[str, str] = {
        "tournaments_newest": "tournaments (private, position)",
        "tournaments_by_status": "tournaments (private, status, position)",
        "tournaments_by_organiser": "tournaments (organiser)",
        "tournaments_scheduled": "tournaments (starts_at) WHERE starts_at IS NOT NULL",
        "tournaments_touched": "tournaments (touched) WHERE touched > attended",
        "entrants_by_player": "entrants (player)",
    }

    def project(self, sql: Sql, events: Sequence[Notification]) -> None:
        touched = {}
        for event in events:
            stream = str(event.originator_id)
            if stream.startswith(KIND):
                touched[stream.removeprefix(KIND)] = event.id
                _note(sql, stream.removeprefix(KIND), event)
            # A table's creation counts too: the tournament may have been aborted a moment before.
            elif (event.topic in _NEWS or event.originator_version == 1) and stream.startswith(match_rows.KIND):
                match_id = stream.removeprefix(match_rows.KIND)
                if (table := table_named(match_id)) and not _is_players_undo(event):
                    touched[table[0]] = event.id
                    if event.topic in _NEWS:
                        sql.run("INSERT INTO table_news VALUES (?, ?, ?)", table[0], event.id, match_id)
        sql.run_many("UPDATE tournaments SET touched = ? WHERE id = ?", ((at, id) for id, at in touched.items()))


def _is_players_undo(stored: Notification) -> bool:
    if stored.topic != match_events.MovesUndone.topic:
        return False
    undone = msgspec.json.decode(match_rows.read_entry(stored.state).data, type=match_events.MovesUndone)
    return undone.kind is not match_events.UndoKind.ROLLBACK


def _note(sql: Sql, id: str, stored: Notification) -> None:
    match event := read_event(stored.topic, stored.state):
        case events.TournamentCreated(terms=terms):
            values = (terms.game, terms.organiser, int(terms.private), bytes(stored.state).decode(), terms.starts_at)
            sql.run("INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, 'OPEN', 0, 0, 0)", id, stored.id, *values)
        case events.PlayerEntered():
            sql.run("INSERT INTO entrants VALUES (?, ?) ON CONFLICT DO NOTHING", id, event.player)
        case events.PlayerWithdrew():
            still_open = "SELECT id FROM tournaments WHERE id = ? AND status = 'OPEN'"
            sql.run(f"DELETE FROM entrants WHERE player = ? AND tournament IN ({still_open})", event.player, id)
        case events.TablesOpened():
            sql.run("UPDATE tournaments SET round = ? WHERE id = ?", event.number, id)
        case _ if status := _STATUSES.get(type(event)):
            sql.run("UPDATE tournaments SET status = ?, starts_at = NULL WHERE id = ?", status.value, id)


class Listing:
    def __init__(self, log: Log, projector: Projector, names: Names) -> None:
        projector.add(TournamentProjection())
        self._log = log
        self._projector = projector
        self._names = names

    async def page(
        self, player: str | None, game: str | None, status: Status | None, first: int, after: str | None
    ) -> Shape:
        """Newest first: those that the player runs or has entered, or with no player all that are public."""
        where, values = "private = 0", list[Any]()
        if player:
            entered = "SELECT tournament FROM entrants WHERE player = ?"
            where, values = f"id IN (SELECT id FROM tournaments WHERE organiser = ? UNION {entered})", [player, player]
        wanted = {"position <": paging.position(after, 2**62), "game =": game, "status =": status and status.value}
        for test, value in wanted.items():
            if value is not None:
                where, values = f"{where} AND {test} ?", [*values, value]
        count = "SELECT COUNT(*) FROM entrants WHERE tournament = id"
        statement = f"SELECT *, ({count}) AS players FROM tournaments WHERE {where} ORDER BY position DESC LIMIT ?"
        rows = await self._rows(statement, *values, first + 1)
        organisers = await self._names.of({row["organiser"] for row in rows})
        items = [(row["position"], _summary(row, organisers[row["organiser"]])) for row in rows]
        return paging.page(TournamentSummary, items, first, after)

    async def count_unfinished(self, organiser: str) -> int:
        statement = "SELECT COUNT(*) AS n FROM tournaments WHERE organiser = ? AND status IN ('OPEN', 'ACTIVE')"
        return int((await self._rows(statement, organiser))[0]["n"])

    async def agenda(self, now: int) -> set[tuple[str, int]]:
        """The tournaments that may need work, each with how far it has been attended."""
        select = "SELECT id, attended FROM tournaments WHERE"
        rows = await self._rows(f"{select} touched > attended UNION {select} starts_at <= ?", now)
        return {(row["id"], row["attended"]) for row in rows}

    async def news(self, id: str) -> tuple[int, set[str]]:
        """The position to mark as attended, and the matches that ended or were rolled back since the last mark."""
        news = "table_news e ON e.tournament = t.id AND e.position > t.attended"
        rows = await self._rows(f"SELECT t.touched, e.match_id FROM tournaments t LEFT JOIN {news} WHERE t.id = ?", id)
        return rows[0]["touched"] if rows else 0, {row["match_id"] for row in rows if row["match_id"]}

    async def mark_attended(self, id: str, position: int) -> None:
        statement = "UPDATE tournaments SET attended = ? WHERE id = ? AND attended < ?"
        await self._log.write(lambda sql: sql.run(statement, position, id, position))

    async def _rows(self, statement: str, *values: Any) -> list[Row]:
        await self._projector.catch_up()
        return await self._log.rows(statement, *values)


def _summary(row: Row, organiser: Player) -> TournamentSummary:
    created = msgspec.json.decode(row["created"], type=events.TournamentCreated)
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
