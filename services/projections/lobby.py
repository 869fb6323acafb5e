"""Every match with its seats, for the lobby, "my matches" and "my turn"."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import msgspec

from domain.match.events import MatchCreated
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import MATCH_PREFIX, Summary, envelope_of, event_in, match_id_of

NOT_YET_SEATED = "[]"
"""`players`, until the last event of a match's first append has been taken in."""


class LobbyProjection(Projection):
    """`created` is the cursor of a match's first event. `waiting_for` has a bit for each seat that is to act."""

    name = "lobby"
    tables: ClassVar[Mapping[str, str]] = {
        "matches": "id TEXT PRIMARY KEY, created BIGINT NOT NULL, game TEXT NOT NULL, private INTEGER NOT NULL, "
        "terms TEXT NOT NULL, created_at BIGINT NOT NULL, status TEXT NOT NULL, players TEXT NOT NULL, "
        "version INTEGER NOT NULL, waiting_for BIGINT NOT NULL",
        "seatings": "match_id TEXT, seat INTEGER, player TEXT NOT NULL, created BIGINT NOT NULL, "
        "status TEXT NOT NULL, PRIMARY KEY (match_id, seat)",
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "matches_newest": "matches (private, created)",
        "matches_by_status": "matches (private, status, created)",
        "matches_by_game": "matches (private, game, created)",
        "matches_by_both": "matches (private, game, status, created)",
        "seatings_newest": "seatings (player, created)",
        "seatings_by_status": "seatings (player, status, created)",
    }

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        created = []
        progress: dict[str, tuple[int, int, str]] = {}
        reseated: dict[str, Summary] = {}
        for event in events:
            if (id := match_id_of(event)) is None:
                continue
            envelope = envelope_of(event)
            if event.version == 1:
                terms = event_in(envelope, MatchCreated).terms
                created.append((id, event.cursor, terms.game, int(terms.private), _json(terms), envelope.at))
            if summary := envelope.summary:
                progress[id] = (event.version, sum(1 << seat for seat in summary.waiting_for), id)
                if summary.players is not None:
                    reseated[id] = summary
        sql.run_many(f"INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, 'OPEN', '{NOT_YET_SEATED}', 1, 0)", created)
        sql.run_many("UPDATE matches SET version = ?, waiting_for = ? WHERE id = ?", progress.values())
        _reseat(sql, reseated)

    def forget(self, sql: Sql, stream: str) -> None:
        sql.run("DELETE FROM matches WHERE id = ?", stream.removeprefix(MATCH_PREFIX))
        sql.run("DELETE FROM seatings WHERE match_id = ?", stream.removeprefix(MATCH_PREFIX))


def _reseat(sql: Sql, summaries: Mapping[str, Summary]) -> None:
    sql.run_many(
        "UPDATE matches SET status = ?, players = ? WHERE id = ?",
        ((summary.status.value, _json(summary.players), id) for id, summary in summaries.items()),
    )
    sql.run_many("DELETE FROM seatings WHERE match_id = ?", ([id] for id in summaries))
    taken = [
        (seat, player, id)
        for id, summary in summaries.items()
        for seat, player in enumerate(summary.players or ())
        if player
    ]
    sql.run_many("INSERT INTO seatings SELECT id, ?, ?, created, status FROM matches WHERE id = ?", taken)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
