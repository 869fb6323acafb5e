"""The open calls for a referee at tournaments' tables, so that a desk finds them without folding every table."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from domain.match.events import MatchAborted, MatchCallsClosed, MatchFinished, MatchRefereeCalled, MatchResultSet
from domain.tournament.state import table_named
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import MATCH_PREFIX, envelope_of, event_in, match_id_of


class CallProjection(Projection):
    """`called` is the cursor of the call's event."""

    name = "calls"
    topics = tuple(
        kind.topic for kind in (MatchRefereeCalled, MatchCallsClosed, MatchFinished, MatchResultSet, MatchAborted)
    )
    tables: ClassVar[Mapping[str, str]] = {
        "open_calls": "match_id TEXT, seat INTEGER, tournament TEXT NOT NULL, called BIGINT NOT NULL, "
        "PRIMARY KEY (match_id, seat)"
    }
    indexes: ClassVar[Mapping[str, str]] = {"open_calls_by_tournament": "open_calls (tournament)"}

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        for event in events:
            id = match_id_of(event)
            if id is None or (table := table_named(id)) is None:
                continue
            if event.topic == MatchRefereeCalled.topic:
                seat = event_in(envelope_of(event), MatchRefereeCalled).seat
                sql.run("INSERT INTO open_calls VALUES (?, ?, ?, ?)", id, seat, table[0], event.cursor)
            elif event.topic == MatchCallsClosed.topic:
                seats = event_in(envelope_of(event), MatchCallsClosed).seats
                sql.run_many("DELETE FROM open_calls WHERE match_id = ? AND seat = ?", ((id, seat) for seat in seats))
            else:
                _close_all(sql, id)

    def forget(self, sql: Sql, stream: str) -> None:
        _close_all(sql, stream.removeprefix(MATCH_PREFIX))


def _close_all(sql: Sql, match_id: str) -> None:
    sql.run("DELETE FROM open_calls WHERE match_id = ?", match_id)
