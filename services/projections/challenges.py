"""Every attempt at a daily challenge, with its score."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from domain.match.events import MatchCreated, MatchFinished, MatchResultSet
from services.matches.visibility import invite_code_from
from services.projections import bans
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent
from services.store.match_codec import envelope_of, event_in, match_id_of

ATTEMPT_PREFIX = "daily-"
"""The id of an attempt starts with it."""
BANNED = "challenge_bans"


class ChallengeProjection(Projection):
    """`created` is the cursor of an attempt's first event."""

    name = "challenges"
    revision = 2
    topics = (MatchCreated.topic, MatchFinished.topic, MatchResultSet.topic, *bans.TOPICS)
    tables: ClassVar[Mapping[str, str]] = {
        "attempts": "match_id TEXT PRIMARY KEY, game TEXT NOT NULL, day TEXT NOT NULL, player TEXT NOT NULL, "
        "ends_at BIGINT NOT NULL, invite_code TEXT NOT NULL, created BIGINT NOT NULL, score INTEGER",
        BANNED: bans.COLUMNS,
    }
    indexes: ClassVar[Mapping[str, str]] = {"attempts_best": "attempts (game, day, score DESC, created)"}

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        for event in bans.take_in(sql, BANNED, events):
            id = match_id_of(event)
            if id is None or not id.startswith(ATTEMPT_PREFIX):
                continue
            envelope = envelope_of(event)
            if event.topic == MatchCreated.topic:
                terms = event_in(envelope, MatchCreated).terms
                invite_code = invite_code_from(envelope.salt)
                row = (id, terms.game, terms.challenge, terms.creator, terms.release_at, invite_code, event.cursor)
                sql.run("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", *row)
            else:
                score = event_in(envelope, MatchFinished).result.standings[0].score
                # After the day's end the deal is public, so only a correction still counts.
                in_time = "(ends_at > ? OR score IS NOT NULL)"
                sql.run(f"UPDATE attempts SET score = ? WHERE match_id = ? AND {in_time}", score, id, envelope.at)
