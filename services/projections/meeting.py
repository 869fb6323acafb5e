"""Open invitations, and the tables that seeks have opened."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from domain.canonical import digest, encode
from domain.match.events import InvitationDeclined, MatchAborted, MatchCreated, MatchStarted, PlayerJoined
from domain.match.terms import Terms
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import MATCH_PREFIX, envelope_of, event_in, match_id_of


def pool_of(terms: Terms) -> str:
    """Names the terms on which seekers must agree."""
    return digest(encode([terms.game, terms.seats, terms.options, terms.clock, terms.unrated]))[:32]


class MeetingProjection(Projection):
    """`created` is the cursor of a match's first event. `opened` counts the tables that a pool has ever had."""

    name = "meeting"
    topics = (MatchCreated.topic, PlayerJoined.topic, InvitationDeclined.topic, MatchStarted.topic, MatchAborted.topic)
    tables: ClassVar[Mapping[str, str]] = {
        "invitations": "match_id TEXT, player TEXT, inviter TEXT NOT NULL, created BIGINT NOT NULL, "
        "PRIMARY KEY (match_id, player)",
        "seek_tables": "match_id TEXT PRIMARY KEY, pool TEXT NOT NULL, created BIGINT NOT NULL",
        "seek_pools": "pool TEXT PRIMARY KEY, opened BIGINT NOT NULL",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "invitations_newest": "invitations (player, created)",
        "seek_tables_oldest": "seek_tables (pool, created)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        answered, closed = [], []
        for event in events:
            if (id := match_id_of(event)) is None:
                continue
            envelope = envelope_of(event)
            if event.topic == MatchCreated.topic:
                _open(sql, event_in(envelope, MatchCreated).terms, event.cursor)
            elif event.topic == PlayerJoined.topic:
                answered.append((id, event_in(envelope, PlayerJoined).player))
            elif event.topic == InvitationDeclined.topic:
                answered.append((id, event_in(envelope, InvitationDeclined).player))
            else:
                closed.append(id)
        sql.run_many("DELETE FROM invitations WHERE match_id = ? AND player = ?", answered)
        _close(sql, closed)

    def forget(self, sql: Sql, stream: str) -> None:
        _close(sql, [stream.removeprefix(MATCH_PREFIX)])


def _open(sql: Sql, terms: Terms, created: int) -> None:
    for player in terms.invited:
        sql.run("INSERT INTO invitations VALUES (?, ?, ?, ?)", terms.id, player, terms.creator, created)
    if terms.quick:
        pool = pool_of(terms)
        sql.run("INSERT INTO seek_tables VALUES (?, ?, ?)", terms.id, pool, created)
        sql.run(
            "INSERT INTO seek_pools VALUES (?, 1) ON CONFLICT (pool) DO UPDATE SET opened = seek_pools.opened + 1", pool
        )


def _close(sql: Sql, ids: Sequence[str]) -> None:
    for table in ("invitations", "seek_tables"):
        sql.run_many(f"DELETE FROM {table} WHERE match_id = ?", ([id] for id in ids))
