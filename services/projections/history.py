"""Each player's games, wins and missed reveals, and the records that each reader may fetch. No move concerns it."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import ClassVar

import msgspec

from domain.match.events import (
    MatchCreated,
    MatchFinished,
    MatchRefereesNamed,
    MatchResultSet,
    MatchSecretsReleased,
    MovesUndone,
    RevealMissed,
)
from services.projections.projection import Projection
from services.store.database import Row, Sql
from services.store.events import LoggedEvent
from services.store.match_codec import MATCH_PREFIX, envelope_of, event_in, match_id_of

EVERYONE = ""
"""The reader of a public match's record."""


class HistoryProjection(Projection):
    """`outcomes.won` says for each player of a finished match whether they won it. `tallies` sums the public ones.

    A record's `place` is the cursor at which it first opened. It keeps that place whatever a referee does later,
    so that a download can resume after it. `set_aside_notes` is not worked out from the log: `SetAsideList` writes it.
    """

    name = "history"
    revision = 2
    topics = tuple(
        kind.topic
        for kind in (
            MatchCreated,
            MatchFinished,
            MatchResultSet,
            MovesUndone,
            MatchSecretsReleased,
            RevealMissed,
            MatchRefereesNamed,
        )
    )
    tables: ClassVar[Mapping[str, str]] = {
        "outcomes": "match_id TEXT PRIMARY KEY, game TEXT NOT NULL, private INTEGER NOT NULL, referees TEXT NOT NULL, "
        "embargoed INTEGER NOT NULL, fair_deal INTEGER NOT NULL, won TEXT NOT NULL",
        "tallies": "player TEXT, game TEXT, played INTEGER NOT NULL, won INTEGER NOT NULL, PRIMARY KEY (player, game)",
        "missed_reveals": "player TEXT, short_notice INTEGER, missed INTEGER NOT NULL, "
        "PRIMARY KEY (player, short_notice)",
        "open_records": "match_id TEXT, player TEXT, reader TEXT, game TEXT NOT NULL, place BIGINT NOT NULL, "
        "PRIMARY KEY (match_id, player, reader)",
        "set_aside_notes": "stream TEXT PRIMARY KEY, cause TEXT NOT NULL, first_at BIGINT NOT NULL, "
        "last_at BIGINT NOT NULL",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "open_records_in_order": "open_records (player, reader, place)",
        "open_records_by_game": "open_records (player, reader, game, place)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        of_matches = [(id, event) for event in events if (id := match_id_of(event))]
        created = [_first_row(id, event) for id, event in of_matches if event.topic == MatchCreated.topic]
        sql.run_many("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, '{}')", created)
        for id, event in of_matches:
            if event.topic == MatchSecretsReleased.topic:
                for match in sql.rows("UPDATE outcomes SET embargoed = 0 WHERE match_id = ? RETURNING *", id):
                    _open_record(sql, match, list(msgspec.json.decode(match["won"])), event.cursor)
            elif event.topic == MovesUndone.topic:
                if event_in(envelope_of(event), MovesUndone).reopens:
                    _set_outcome(sql, id, {})
            elif event.topic == RevealMissed.topic:
                _count_miss(sql, id, event)
            elif event.topic == MatchRefereesNamed.topic:
                _change_referees(sql, id, event)
            elif event.topic != MatchCreated.topic:
                won = _who_won(event_in(envelope_of(event), MatchFinished))
                if (finished := _set_outcome(sql, id, won)) and not finished["embargoed"]:
                    _open_record(sql, finished, list(won), event.cursor)

    def forget(self, sql: Sql, stream: str) -> None:
        _set_outcome(sql, stream.removeprefix(MATCH_PREFIX), {})


def _first_row(id: str, event: LoggedEvent) -> tuple[str, str, int, str, int, int]:
    terms = event_in(envelope_of(event), MatchCreated).terms
    referees = msgspec.json.encode(terms.referees).decode()
    return id, terms.game, int(terms.private), referees, int(terms.shared_deal), int(terms.fair_deal)


def _count_miss(sql: Sql, id: str, event: LoggedEvent) -> None:
    """A private match leaves no trace in a profile. Outside a fair deal, the topic may be one of the game's own."""
    if sql.rows("SELECT 1 FROM outcomes WHERE match_id = ? AND fair_deal = 1 AND private = 0", id):
        missed = event_in(envelope_of(event), RevealMissed)
        sql.run(
            "INSERT INTO missed_reveals VALUES (?, ?, 1) "
            "ON CONFLICT (player, short_notice) DO UPDATE SET missed = missed_reveals.missed + 1",
            missed.player,
            int(missed.short_notice),
        )


def _change_referees(sql: Sql, id: str, event: LoggedEvent) -> None:
    """The record of a private table is for its referees of today. For a new one, it opens at this event."""
    referees = event_in(envelope_of(event), MatchRefereesNamed).referees
    statement = "UPDATE outcomes SET referees = ? WHERE match_id = ? RETURNING *"
    for match in sql.rows(statement, msgspec.json.encode(referees).decode(), id):
        players = list(msgspec.json.decode(match["won"]))
        if match["private"] and players and not match["embargoed"]:
            readers = [*players, *referees]
            marks = ", ".join("?" * len(readers))
            sql.run(f"DELETE FROM open_records WHERE match_id = ? AND reader NOT IN ({marks})", id, *readers)
            _open_record(sql, match, players, event.cursor)


def _who_won(ending: MatchFinished) -> dict[str, bool]:
    """A win is a first place ahead of somebody, so nobody wins alone or in a tie of all."""
    ranks = [standing.rank for standing in ending.result.standings]
    won = dict.fromkeys(ending.players, False)
    for standing in ending.result.standings:
        won[ending.players[standing.seat]] |= standing.rank == min(ranks) < max(ranks)
    return won


def _set_outcome(sql: Sql, id: str, won: Mapping[str, bool]) -> Row | None:
    """Count this outcome in place of the match's earlier one. Returns the match's row as it was."""
    rows = sql.rows("SELECT * FROM outcomes WHERE match_id = ?", id)
    if not rows:
        return None
    (match,) = rows
    sql.run("UPDATE outcomes SET won = ? WHERE match_id = ?", msgspec.json.encode(won).decode(), id)
    if not match["private"]:
        changes = ((-1, msgspec.json.decode(match["won"])), (1, won))
        sql.run_many(
            "INSERT INTO tallies VALUES (?, ?, ?, ?) ON CONFLICT (player, game) "
            "DO UPDATE SET played = tallies.played + excluded.played, won = tallies.won + excluded.won",
            ((player, match["game"], sign, sign * wins) for sign, each in changes for player, wins in each.items()),
        )
    return match


def _open_record(sql: Sql, match: Row, players: Sequence[str], place: int) -> None:
    """A row for each reader, so that no reader ever has to pass over the private matches of others."""
    readers = [*players, *msgspec.json.decode(match["referees"])] if match["private"] else [EVERYONE]
    sql.run_many(
        "INSERT INTO open_records VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        ((match["match_id"], player, reader, match["game"], place) for player, reader in product(players, readers)),
    )
