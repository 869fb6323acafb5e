"""Every tournament with its entrants, and the news that its director has yet to act on."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec

from domain.match import events as match_events
from domain.match.terms import Status
from domain.tournament import events
from domain.tournament.state import table_named
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import envelope_of, event_in, match_id_of
from services.tournaments.store import TOURNAMENT_STREAMS

_TABLE_NEWS = (
    match_events.MatchFinished.topic,
    match_events.MatchResultSet.topic,
    match_events.MatchAborted.topic,
    match_events.MovesUndone.topic,
)
_STATUSES: Mapping[type, Status] = {
    events.TournamentStarted: Status.ACTIVE,
    events.TournamentFinished: Status.FINISHED,
    events.TournamentAborted: Status.ABORTED,
}


class TournamentProjection(Projection):
    """`created` is the cursor of a tournament's first event, and `touched` that of the last which may call for work.

    `first_event` is kept without its seed, since lists are built from it.

    `attended` is how far the director has got. A rebuild sets it back to 0, which costs one look at each tournament
    and changes nothing.
    """

    name = "tournaments"
    # A table's creation counts too: the tournament may have been aborted a moment before.
    topics = (*events.TOPICS, *_TABLE_NEWS, match_events.MatchCreated.topic)
    tables: ClassVar[Mapping[str, str]] = {
        "tournaments": "id TEXT PRIMARY KEY, created BIGINT NOT NULL, game TEXT NOT NULL, organiser TEXT NOT NULL, "
        "private INTEGER NOT NULL, first_event TEXT NOT NULL, starts_at BIGINT, status TEXT NOT NULL, "
        "round INTEGER NOT NULL, touched BIGINT NOT NULL, attended BIGINT NOT NULL",
        "entrants": "tournament TEXT, player TEXT, PRIMARY KEY (tournament, player)",
        "table_news": "tournament TEXT, logged BIGINT, match_id TEXT NOT NULL, PRIMARY KEY (tournament, logged)",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "tournaments_newest": "tournaments (private, created)",
        "tournaments_by_status": "tournaments (private, status, created)",
        "tournaments_by_organiser": "tournaments (organiser)",
        "tournaments_scheduled": "tournaments (starts_at) WHERE starts_at IS NOT NULL",
        "tournaments_touched": "tournaments (touched) WHERE touched > attended",
        "entrants_by_player": "entrants (player)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        touched = {}
        for event in events:
            if id := TOURNAMENT_STREAMS.id_of(event):
                touched[id] = event.cursor
                _note(sql, id, event)
            elif (match_id := match_id_of(event)) and (table := table_named(match_id)) and _concerns_director(event):
                id = table[0]
                touched[id] = event.cursor
                if event.topic in _TABLE_NEWS:
                    sql.run("INSERT INTO table_news VALUES (?, ?, ?)", id, event.cursor, match_id)
        sql.run_many("UPDATE tournaments SET touched = ? WHERE id = ?", ((at, id) for id, at in touched.items()))

    def forget(self, sql: Sql, stream: str) -> None:
        kind, _, id = stream.partition(":")
        if kind == TOURNAMENT_STREAMS.name:
            sql.run("DELETE FROM tournaments WHERE id = ?", id)


def _concerns_director(event: LoggedEvent) -> bool:
    """Of a table's undos, only a referee's rollback does."""
    if event.topic == match_events.MovesUndone.topic:
        return event_in(envelope_of(event), match_events.MovesUndone).kind is match_events.UndoKind.ROLLBACK
    return event.version == 1 or event.topic in _TABLE_NEWS


def _note(sql: Sql, id: str, logged: LoggedEvent) -> None:
    match event := TOURNAMENT_STREAMS.codec.decode(logged):
        case events.TournamentCreated(terms=terms):
            first_event = msgspec.json.encode(msgspec.structs.replace(event, seed=None)).decode()
            row = (id, logged.cursor, terms.game, terms.organiser, int(terms.private), first_event, terms.starts_at)
            sql.run("INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, 'OPEN', 0, 0, 0)", *row)
        case events.PlayerEntered():
            sql.run("INSERT INTO entrants VALUES (?, ?) ON CONFLICT DO NOTHING", id, event.player)
        case events.PlayerWithdrew():
            still_open = "SELECT id FROM tournaments WHERE id = ? AND status = 'OPEN'"
            sql.run(f"DELETE FROM entrants WHERE player = ? AND tournament IN ({still_open})", event.player, id)
        case events.TablesOpened():
            sql.run("UPDATE tournaments SET round = ? WHERE id = ?", event.number, id)
        case _ if status := _STATUSES.get(type(event)):
            sql.run("UPDATE tournaments SET status = ?, starts_at = NULL WHERE id = ?", status.value, id)
