"""Every tournament with its entrants, and the news that its director has yet to act on."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec

from domain.match import events as match_events
from domain.match.terms import Status
from domain.tournament import events
from domain.tournament.state import table_named
from domain.tournament.terms import TournamentTerms
from services.players.account import ACCOUNT_STREAMS, AccountClosed, PlayerBanned, PlayerUnbanned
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
    match_events.MatchPaused.topic,
    match_events.MatchResumed.topic,
)
_BANS = (PlayerBanned.topic, PlayerUnbanned.topic, AccountClosed.topic)
_STATUSES: Mapping[type, Status] = {
    events.TournamentStarted: Status.ACTIVE,
    events.TournamentFinished: Status.FINISHED,
    events.TournamentAborted: Status.ABORTED,
}


class TournamentProjection(Projection):
    """`created` is the cursor of a tournament's first event, and `touched` that of the last which may call for work.

    `first_event` is kept without its seed and with the latest terms, since lists are built from it.

    `attended` is how far the director has got. A rebuild sets it back to 0, which costs one look at each tournament
    and changes nothing.
    """

    name = "tournaments"
    # A table's creation counts too: the tournament may have been aborted a moment before.
    topics = (*events.TOPICS, *_TABLE_NEWS, match_events.MatchCreated.topic, *_BANS)
    revision = 2
    tables: ClassVar[Mapping[str, str]] = {
        "tournaments": "id TEXT PRIMARY KEY, created BIGINT NOT NULL, game TEXT NOT NULL, organiser TEXT NOT NULL, "
        "private INTEGER NOT NULL, first_event TEXT NOT NULL, starts_at BIGINT, status TEXT NOT NULL, "
        "round INTEGER NOT NULL, touched BIGINT NOT NULL, attended BIGINT NOT NULL",
        "entrants": "tournament TEXT, player TEXT, PRIMARY KEY (tournament, player)",
        "tournament_referees": "tournament TEXT, player TEXT, PRIMARY KEY (tournament, player)",
        "tournament_bans": "player TEXT, cause TEXT, PRIMARY KEY (player, cause)",
        "table_news": "tournament TEXT, logged BIGINT, match_id TEXT NOT NULL, PRIMARY KEY (tournament, logged)",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "tournaments_newest": "tournaments (private, created)",
        "tournaments_by_status": "tournaments (private, status, created)",
        "tournaments_by_organiser": "tournaments (organiser)",
        "tournaments_scheduled": "tournaments (starts_at) WHERE starts_at IS NOT NULL",
        "tournaments_touched": "tournaments (touched) WHERE touched > attended",
        "entrants_by_player": "entrants (player)",
        "tournament_referees_by_player": "tournament_referees (player)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        touched = {}
        for event in events:
            if id := TOURNAMENT_STREAMS.id_of(event):
                touched[id] = event.cursor
                _note(sql, id, event)
            elif player := ACCOUNT_STREAMS.id_of(event):
                touched |= dict.fromkeys(_note_ban(sql, player, event), event.cursor)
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


def _note_ban(sql: Sql, player: str, logged: LoggedEvent) -> list[str]:
    """Returns the tournaments that may have seated the player in a round that is yet to start."""
    if logged.topic == PlayerUnbanned.topic:
        sql.run("DELETE FROM tournament_bans WHERE player = ? AND cause = ?", player, PlayerBanned.topic)
        return []
    sql.run("INSERT INTO tournament_bans VALUES (?, ?) ON CONFLICT DO NOTHING", player, logged.topic)
    running = "SELECT id FROM entrants JOIN tournaments ON id = tournament WHERE player = ? AND status = 'ACTIVE'"
    return [row["id"] for row in sql.rows(running, player)]


def _note_edit(sql: Sql, id: str, terms: TournamentTerms) -> None:
    for row in sql.rows("SELECT first_event FROM tournaments WHERE id = ?", id):
        created = msgspec.json.decode(row["first_event"], type=events.TournamentCreated)
        first_event = msgspec.json.encode(msgspec.structs.replace(created, terms=terms)).decode()
        values = (terms.game, int(terms.private), first_event, terms.starts_at, id)
        sql.run("UPDATE tournaments SET game = ?, private = ?, first_event = ?, starts_at = ? WHERE id = ?", *values)


def _note(sql: Sql, id: str, logged: LoggedEvent) -> None:
    match event := TOURNAMENT_STREAMS.codec.decode(logged):
        case events.TournamentCreated(terms=terms):
            first_event = msgspec.json.encode(msgspec.structs.replace(event, seed=None)).decode()
            row = (id, logged.cursor, terms.game, terms.organiser, int(terms.private), first_event, terms.starts_at)
            sql.run("INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, 'OPEN', 0, 0, 0)", *row)
        case events.TournamentEdited():
            _note_edit(sql, id, event.terms)
        case events.RefereesNamed():
            sql.run("DELETE FROM tournament_referees WHERE tournament = ?", id)
            sql.run_many("INSERT INTO tournament_referees VALUES (?, ?)", ((id, player) for player in event.players))
        case events.PlayerEntered():
            sql.run("INSERT INTO entrants VALUES (?, ?) ON CONFLICT DO NOTHING", id, event.player)
        case events.PlayerWithdrew():
            still_open = "SELECT id FROM tournaments WHERE id = ? AND status = 'OPEN'"
            sql.run(f"DELETE FROM entrants WHERE player = ? AND tournament IN ({still_open})", event.player, id)
            # A referee who entered stopped being one.
            sql.run("DELETE FROM tournament_referees WHERE tournament = ? AND player = ?", id, event.player)
        case events.TablesOpened():
            sql.run("UPDATE tournaments SET round = ? WHERE id = ?", event.number, id)
        case _ if status := _STATUSES.get(type(event)):
            sql.run("UPDATE tournaments SET status = ?, starts_at = NULL WHERE id = ?", status.value, id)
