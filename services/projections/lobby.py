"""Every match with its seats, times and result, for each list of matches."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec

from domain.match.events import (
    InvitationDeclined,
    MatchAborted,
    MatchCreated,
    MatchFinished,
    MatchResultSet,
    MatchStarted,
    MovesUndone,
    PlayerJoined,
)
from domain.match.rating import MatchUnratedReason, unrated_by_terms
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import MATCH_PREFIX, Envelope, Summary, envelope_of, event_in, match_id_of

NOT_YET_SEATED = "[]"
"""`players`, until the last event of a match's first append has been taken in."""

_NONE_KEPT = "{}"
_ENDINGS = frozenset([MatchFinished.topic, MatchResultSet.topic])
_MILESTONES = _ENDINGS | {
    kind.topic for kind in (PlayerJoined, InvitationDeclined, MatchStarted, MatchAborted, MovesUndone)
}


class LobbyProjection(Projection):
    """`created` is the cursor of a match's first event. `waiting_for` has a bit for each seat that is to act.

    `kept` maps a seat to its invited player, or to null once they have answered. `standings` holds a seat, a rank and a
    score for each seat. A bot that has several seats of a match has one seating. `unrated` is the reason, or null.
    """

    name = "lobby"
    revision = 3
    tables: ClassVar[Mapping[str, str]] = {
        "matches": "id TEXT PRIMARY KEY, created BIGINT NOT NULL, game TEXT NOT NULL, private INTEGER NOT NULL, "
        "terms TEXT NOT NULL, created_at BIGINT NOT NULL, unrated TEXT, kept TEXT NOT NULL, "
        "status TEXT NOT NULL, players TEXT NOT NULL, version INTEGER NOT NULL, waiting_for BIGINT NOT NULL, "
        "started_at BIGINT, ended_at BIGINT, standings TEXT",
        "seatings": "match_id TEXT, seat INTEGER, player TEXT NOT NULL, created BIGINT NOT NULL, "
        "status TEXT NOT NULL, private INTEGER NOT NULL, game TEXT NOT NULL, PRIMARY KEY (match_id, seat)",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "matches_newest": "matches (private, created)",
        "matches_by_status": "matches (private, status, created)",
        "matches_by_game": "matches (private, game, created)",
        "matches_by_both": "matches (private, game, status, created)",
        "seatings_by_status": "seatings (player, status, private, created)",
        "seatings_by_both": "seatings (player, game, status, private, created)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        created = []
        milestones = _Milestones()
        progress: dict[str, tuple[int, int, str]] = {}
        reseated: dict[str, Summary] = {}
        for event in events:
            if (id := match_id_of(event)) is None:
                continue
            envelope = envelope_of(event)
            if event.version == 1:
                terms = event_in(envelope, MatchCreated).terms
                fixed = (terms.game, int(terms.private), _json(terms), envelope.at)
                unrated = unrated_by_terms(terms)
                created.append((id, event.cursor, *fixed, unrated and unrated.value, _json(terms.kept)))
            elif event.topic in _MILESTONES:
                milestones.add(id, event.topic, envelope)
            if summary := envelope.summary:
                progress[id] = (event.version, sum(1 << seat for seat in summary.waiting_for), id)
                if summary.players is not None:
                    reseated[id] = summary
        sql.run_many(
            f"INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'OPEN', '{NOT_YET_SEATED}', 1, 0, NULL, NULL, NULL)",
            created,
        )
        sql.run_many("UPDATE matches SET version = ?, waiting_for = ? WHERE id = ?", progress.values())
        milestones.store(sql)
        _reseat(sql, reseated)

    def forget(self, sql: Sql, stream: str) -> None:
        sql.run("DELETE FROM matches WHERE id = ?", stream.removeprefix(MATCH_PREFIX))
        sql.run("DELETE FROM seatings WHERE match_id = ?", stream.removeprefix(MATCH_PREFIX))


class _Milestones:
    """What the few events that are no ordinary moves do to their matches' rows."""

    def __init__(self) -> None:
        self._answered: list[tuple[str, str]] = []
        self._unrated: list[tuple[str, str]] = []
        self._started: list[tuple[int, str]] = []
        self._endings: list[tuple[int, int | None, str | None, str]] = []
        """In order: 1 for an ending or 0 for a reopening, then the time, the standings and the id."""

    def add(self, id: str, topic: str, envelope: Envelope) -> None:
        if topic == PlayerJoined.topic:
            joined = event_in(envelope, PlayerJoined)
            if joined.bot:
                self._unrated.append((MatchUnratedReason.BOT.value, id))
            else:
                self._answered.append((_json(joined.player), id))
        elif topic == InvitationDeclined.topic:
            self._answered.append((_json(event_in(envelope, InvitationDeclined).player), id))
        elif topic == MatchStarted.topic:
            self._started.append((envelope.at, id))
        elif topic == MatchAborted.topic:
            self._endings.append((1, envelope.at, None, id))
        elif topic in _ENDINGS:
            ending = event_in(envelope, MatchFinished)
            standings = [(each.seat, each.rank, each.score) for each in ending.result.standings]
            self._endings.append((1, envelope.at, _json(standings), id))
            if not ending.rated:
                self._unrated.append((MatchUnratedReason.NEVER_MOVED.value, id))
        elif event_in(envelope, MovesUndone).reopens:
            self._endings.append((0, None, None, id))
            self._unrated.append((MatchUnratedReason.REOPENED.value, id))

    def store(self, sql: Sql) -> None:
        sql.run_many(
            f"UPDATE matches SET kept = REPLACE(kept, ?, 'null') WHERE id = ? AND kept <> '{_NONE_KEPT}'",
            self._answered,
        )
        # NEVER_MOVED stands only where there is no other reason.
        sql.run_many(
            "UPDATE matches SET unrated = ? WHERE id = ? "
            f"AND (unrated IS NULL OR unrated = '{MatchUnratedReason.NEVER_MOVED}')",
            self._unrated,
        )
        sql.run_many("UPDATE matches SET started_at = ? WHERE id = ?", self._started)
        # A correction leaves the time of the end as it was.
        sql.run_many(
            "UPDATE matches SET ended_at = CASE WHEN ? = 1 THEN COALESCE(ended_at, ?) END, standings = ? WHERE id = ?",
            self._endings,
        )


def _reseat(sql: Sql, summaries: Mapping[str, Summary]) -> None:
    sql.run_many(
        "UPDATE matches SET status = ?, players = ? WHERE id = ?",
        ((summary.status.value, _json(summary.players), id) for id, summary in summaries.items()),
    )
    sql.run_many("DELETE FROM seatings WHERE match_id = ?", ([id] for id in summaries))
    taken = [
        (seat, player, id)
        for id, summary in summaries.items()
        for player, seat in {player: seat for seat, player in enumerate(summary.players or ())}.items()
        if player
    ]
    sql.run_many(
        "INSERT INTO seatings SELECT id, ?, ?, created, status, private, game FROM matches WHERE id = ?", taken
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
