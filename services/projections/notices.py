"""Every player's notices. Of the turns in one match, only the newest has a row."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

import msgspec

from services.notices.news import Kind, MatchNews, Notice
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import Cursor, LoggedEvent
from services.store.match_codec import MATCH_PREFIX, match_id_of

# Clients keep these numbers, so no kind may ever get another. One event's notices come in this order.
_DIGITS: Mapping[str, int] = {
    Kind.INVITED: 0,
    Kind.INVITATION_DECLINED: 1,
    Kind.TABLE_OPENED: 2,
    Kind.TAKEBACK_REQUESTED: 3,
    Kind.MATCH_FINISHED: 4,
    Kind.YOUR_TURN: 5,
    Kind.REVEAL_DUE: 6,
    Kind.REFEREE_CALLED: 7,
}
_ONE_KIND = "match_id = ? AND kind = ? AND player = ?"

_decode_news = msgspec.json.Decoder(MatchNews).decode


def last_number(cursor: Cursor) -> int:
    """No notice for the log up to this cursor has a higher number, and every later one has."""
    return 10 * cursor + 9


class NoticeProjection(Projection):
    """`number` comes from the cursor of the notice's event, so it is the same on every node and after a rebuild.

    `pending` is 1 while the match is waiting for the player's answer to the notice.
    """

    name = "notices"
    tables: ClassVar[Mapping[str, str]] = {
        "notices": "player TEXT, number BIGINT, kind TEXT NOT NULL, match_id TEXT NOT NULL, sender TEXT, "
        "at BIGINT NOT NULL, data TEXT NOT NULL, pending INTEGER NOT NULL, PRIMARY KEY (player, number)",
        "match_news": "id TEXT PRIMARY KEY, state TEXT NOT NULL",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "notices_in_order": "notices (number)",
        "notices_by_match": "notices (match_id, kind, player)",
        "notices_pending": "notices (player, number) WHERE pending = 1",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        of_matches = [(id, event) for event in events if (id := match_id_of(event))]
        matches = _load(sql, {id for id, _ in of_matches})
        were_pending = _pending(matches)
        newest: dict[tuple[str, str, str], Notice] = {}
        replaced: list[Notice] = []
        for id, event in of_matches:
            for notice in matches[id].read(event):
                key = (id, str(notice.kind), notice.player)
                if key in newest and notice.kind != Kind.YOUR_TURN:
                    replaced.append(newest[key])
                newest[key] = notice
        pending = _pending(matches)
        new_turns = {key for key in newest if key[1] == Kind.YOUR_TURN}
        settled = {key for key in were_pending - new_turns if key not in pending or key in newest}
        sql.run_many(f"DELETE FROM notices WHERE {_ONE_KIND}", new_turns)
        sql.run_many(f"UPDATE notices SET pending = 0 WHERE {_ONE_KIND} AND pending = 1", settled)
        rows = [_row(notice, pending=False) for notice in replaced]
        rows += [_row(notice, pending=key in pending) for key, notice in newest.items()]
        sql.run_many("INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        sql.run_many(
            "INSERT INTO match_news VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state",
            ((id, msgspec.json.encode(news).decode()) for id, news in matches.items()),
        )

    def forget(self, sql: Sql, stream: str) -> None:
        sql.run("UPDATE notices SET pending = 0 WHERE match_id = ?", stream.removeprefix(MATCH_PREFIX))


def _load(sql: Sql, ids: Collection[str]) -> dict[str, MatchNews]:
    rows = sql.rows(f"SELECT id, state FROM match_news WHERE id IN ({', '.join('?' * len(ids))})", *ids) if ids else []
    stored = {row["id"]: row["state"] for row in rows}
    return {id: _decode_news(stored[id]) if id in stored else MatchNews() for id in ids}


def _pending(matches: Mapping[str, MatchNews]) -> set[tuple[str, str, str]]:
    return {(id, str(kind), player) for id, news in matches.items() for kind, player in news.pending()}


def _row(notice: Notice, *, pending: bool) -> tuple[object, ...]:
    number = 10 * notice.cause.cursor + _DIGITS[notice.kind]
    data = msgspec.json.encode(notice.data).decode()
    return notice.player, number, str(notice.kind), notice.data["matchId"], notice.sender, notice.at, data, int(pending)
