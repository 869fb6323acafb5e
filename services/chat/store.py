"""The table `chat`. Each room of a match is a run of numbered lines, to which writers only add.

A writer takes the number after the last one that it can see, and the primary key settles a race between nodes. So
numbers commit in order, and a reader who has one has all before it. `place` orders the lines of both rooms together.

To delete a message is to blank its line and to add a line with its id and no text, which tells the subscribers.
"""

from collections.abc import Callable, Sequence

import msgspec

from services.chat.cursor import ChatCursor
from services.chat.rooms import ChatRoom
from services.store.database import Query, Row, Sql
from services.store.event_store import EventStore
from services.work.batcher import Batcher

LINES_AT_ONCE = 100

_MATCHES_AT_ONCE = 250
_COLUMNS = "match_id, room, number, id, player, text, at"


class Line(msgspec.Struct, frozen=True):
    match_id: str
    room: ChatRoom
    number: int
    id: str | None
    """None once the line is blanked."""
    player: str | None
    text: str | None
    at: int


CheckRoom = Callable[[int, int], None]
"""Takes how many lines the room has, and how many of them the writer wrote. It raises if that is too many."""


class ChatStore:
    def __init__(self, store: EventStore) -> None:
        self._lane = store.new_lane("chat")
        self._ends: Batcher[str, ChatCursor] = Batcher(self._find_ends, most=_MATCHES_AT_ONCE)

    async def end(self, match_id: str) -> ChatCursor:
        """The last line of each room. All who ask at one time share a query."""
        return await self._ends.ask(match_id)

    async def lines(self, match_id: str, after: ChatCursor, until: ChatCursor) -> list[Line]:
        """The next lines between two cursors, up to LINES_AT_ONCE."""
        between = f"SELECT {_COLUMNS}, place FROM chat WHERE match_id = ? AND room = ? AND number > ? AND number <= ?"
        values: list[str | int] = []
        for room in ChatRoom:
            values += [match_id, room.value, after.of(room), min(until.of(room), after.of(room) + LINES_AT_ONCE)]
        statement = f"{between} UNION ALL {between} ORDER BY place, room LIMIT {LINES_AT_ONCE}"
        return [_line(row) for row in await self._lane.rows(statement, *values)]

    async def find(self, id: str) -> Line | None:
        """The message with this id, or the line that says that it was deleted."""
        return await self._lane.read(_find, self._lane.database.rows, id)

    async def add(self, line: Line, check: CheckRoom) -> Line:
        """Store a message under its room's next number. If its id is taken, the line that has it is returned."""
        return await self._lane.write(lambda sql: _append(sql, line, check))

    async def delete(self, id: str, now: int) -> Line | None:
        """The line that says that the message is deleted, or None if there never was such a message."""
        await self._lane.write(lambda sql: _delete(sql, id, now))
        return await self.find(id)

    async def written_by(self, player: str, after: Line | None = None) -> list[Line]:
        """The player's next lines by match and room, up to LINES_AT_ONCE."""
        start = (after.match_id, after.room.value, after.number) if after else ("", "", 0)
        rows = await self._lane.rows(
            f"SELECT {_COLUMNS} FROM chat WHERE player = ? AND (match_id, room, number) > (?, ?, ?) "
            f"ORDER BY match_id, room, number LIMIT {LINES_AT_ONCE}",
            player,
            *start,
        )
        return [_line(row) for row in rows]

    async def erase(self, lines: Sequence[Line], now: int) -> None:
        """Delete these messages, and forget who wrote them."""

        def work(sql: Sql) -> None:
            for line in lines:
                if line.id:
                    _delete(sql, line.id, now)
                statement = "UPDATE chat SET player = NULL WHERE match_id = ? AND room = ? AND number = ?"
                sql.run(statement, line.match_id, line.room.value, line.number)

        await self._lane.write(work)

    async def _find_ends(self, match_ids: list[str]) -> list[ChatCursor]:
        ends = await self._lane.read(_ends, self._lane.database.rows, list(set(match_ids)))
        return [ends[id] for id in match_ids]


def _line(row: Row) -> Line:
    return msgspec.convert(dict(row), Line)


def _find(query: Query, id: str) -> Line | None:
    rows = query(f"SELECT {_COLUMNS} FROM chat WHERE id = ?", id)
    return _line(rows[0]) if rows else None


def _ends(query: Query, match_ids: Sequence[str]) -> dict[str, ChatCursor]:
    last = "(SELECT COALESCE(MAX(number), 0) FROM chat WHERE match_id = asked.column1 AND room = '{}')"
    rows = query(
        f"SELECT column1 AS id, {last.format(ChatRoom.PLAYERS)} AS players, {last.format(ChatRoom.SPECTATORS)} "
        f"AS spectators FROM (VALUES {', '.join(['(?)'] * len(match_ids))}) AS asked",
        *match_ids,
    )
    return {row["id"]: ChatCursor(row["players"], row["spectators"]) for row in rows}


def _append(sql: Sql, line: Line, check: CheckRoom | None = None) -> Line:
    assert line.id
    room = (line.match_id, line.room.value)
    # Each further pass means that another writer has stored a line, and the limits bound their number.
    while (stored := _find(sql.rows, line.id)) is None:
        end = _ends(sql.rows, [line.match_id])[line.match_id]
        if check:
            counting = "SELECT COUNT(*) AS own FROM chat WHERE player = ? AND match_id = ? AND room = ?"
            check(end.of(line.room), sql.rows(counting, line.player, *room)[0]["own"])
        number, place = end.of(line.room) + 1, end.players + end.spectators
        statement = f"INSERT INTO chat ({_COLUMNS}, place) VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        sql.run(statement, *room, number, line.id, line.player, line.text, line.at, place)
    return stored


def _delete(sql: Sql, id: str, now: int) -> None:
    # The line keeps its writer, so that a deletion gives them no room for more.
    blanking = "UPDATE chat SET id = NULL, text = NULL WHERE id = ? AND text IS NOT NULL RETURNING match_id, room"
    for row in sql.rows(blanking, id):
        _append(sql, Line(row["match_id"], ChatRoom(row["room"]), number=0, id=id, player=None, text=None, at=now))
