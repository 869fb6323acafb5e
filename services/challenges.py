"""The daily challenge: one solo deal for each game and UTC day, one attempt for each player, and a leaderboard.

An attempt is private, since even the types of its events would tell how long each round lasts.
"""

import hmac
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any

import msgspec
from eventsourcing.persistence import Notification

from domain.canonical import digest
from domain.game import Game
from domain.match import seating
from domain.match.events import MatchCreated, MatchFinished, MatchResultSet
from domain.refusal import Code, Refusal, invalid, quoted
from domain.shape import Shape, doc
from services import paging
from services.ambient import iso, now
from services.matches.presenter import Presenter
from services.matches.rows import KIND, read_entry
from services.matches.shapes import Match
from services.matches.table import Table, invite_code_from
from services.players.caller import Caller
from services.players.names import Names, Player
from services.store.database import Sql
from services.store.log import Log
from services.store.projector import Projector

_DAY = 24 * 3600 * 1000
_EPOCH = date(1970, 1, 1)
_PREFIX = "daily-"


class Challenge(Shape, frozen=True):
    """One day's challenge in one game."""

    game: Annotated[str, doc("The game's id.")]
    day: Annotated[str, doc("The UTC day, as 2030-05-04.")]
    ends_at: Annotated[str, doc("An attempt counts if it is finished before this time. Then the deal is released.")]
    over: Annotated[bool, doc("Whether that time has come.")]
    finishers: Annotated[int, doc("How many are on the leaderboard.")]
    match_id: Annotated[str | None, doc("The caller's attempt, if there is one.")]
    score: Annotated[int | None, doc("The caller's score on the leaderboard.")]
    rank: Annotated[int | None, doc("The caller's place on the leaderboard.")]


class ChallengeScore(Shape, frozen=True):
    """A finished attempt on the leaderboard."""

    rank: Annotated[int, doc("1 is best. Equal scores share a rank.")]
    player: Annotated[Player, doc("Whose attempt it is.")]
    score: Annotated[int, doc("The score.")]
    match_id: Annotated[str, doc("The attempt. It is private.")]
    invite_code: Annotated[str | None, doc("Opens the attempt to anyone. Null until the day is over.")]


class ChallengeProjection:
    name = "challenges"
    tables: Mapping[str, str] = {
        "attempts": "match_id TEXT PRIMARY KEY, game TEXT NOT NULL, day TEXT NOT NULL, player TEXT NOT NULL, "
        "ends_at BIGINT NOT NULL, invite_code TEXT NOT NULL, position BIGINT NOT NULL, score INTEGER"
    }
    indexes: Mapping[str, str] = {"attempts_best": "attempts (game, day, score DESC, position)"}

    def project(self, sql: Sql, events: Sequence[Notification]) -> None:
        for event in events:
            stream = str(event.originator_id)
            if not stream.startswith(KIND + _PREFIX):
                continue
            id, entry = stream.removeprefix(KIND), read_entry(event.state)
            if event.topic == MatchCreated.topic:
                terms = msgspec.json.decode(entry.data, type=MatchCreated).terms
                values = (terms.game, terms.challenge, terms.creator, terms.release_at, invite_code_from(entry.salt))
                sql.run("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", id, *values, event.id)
            elif event.topic in (MatchFinished.topic, MatchResultSet.topic):
                score = msgspec.json.decode(entry.data, type=MatchFinished).result.standings[0].score
                # After the day's end the deal is public, so only a correction still counts.
                in_time = "(ends_at > ? OR score IS NOT NULL)"
                sql.run(f"UPDATE attempts SET score = ? WHERE match_id = ? AND {in_time}", score, id, entry.at)


def _day(sent: str | None) -> str:
    """A past day or today. No day means today."""
    today = iso(now())[:10]
    if not sent or sent.strip().lower() in ("", "today"):
        return today
    try:
        day = date(*map(int, re.split(r"[-/.]", sent.strip()))).isoformat()
    except (ValueError, TypeError, OverflowError):
        day = ""
    if day < _EPOCH.isoformat():
        raise invalid(f"Cannot read the day {quoted(sent)}. Write it as {today}.")
    if day > today:
        raise Refusal(Code.NOT_FOUND, f"The challenge of {day} has not begun. It is {today} in UTC.")
    return day


def _end_of(day: str) -> int:
    return ((date.fromisoformat(day) - _EPOCH).days + 1) * _DAY


def _attempt_id(game: str, day: str, player: str) -> str:
    """The same on every node, so nobody has two."""
    return f"{_PREFIX}{day}-{digest(f'{game}/{player}'.encode())[:20]}"


class Challenges:
    def __init__(
        self, log: Log, projector: Projector, table: Table, presenter: Presenter, names: Names, secret: str
    ) -> None:
        projector.add(ChallengeProjection())
        self._log = log
        self._projector = projector
        self._table = table
        self._presenter = presenter
        self._names = names
        self._secret = secret.encode()

    async def attempt(self, caller: Caller, game_id: str) -> Match:
        """Start today's attempt, or return it as it stands."""
        game, day, player = self._game(game_id), _day(None), caller.id
        caller.require_player()
        match = self._table.prepare(
            *(_attempt_id(game.id, day, player), game.id, 1, game.daily_options),
            seed=hmac.digest(self._secret, f"challenge/{game.id}/{day}".encode(), "sha256").hex(),
            creator=player,
            challenge=day,
            private=True,
            shared_deal=True,
            release_at=_end_of(day),
        )
        match = await self._table.create(match, player, lambda draft: seating.join(draft, player), caller.key)
        return await self._presenter.match(match, player)

    async def challenge(self, caller: Caller, game_id: str, sent_day: str | None) -> Challenge:
        game, day = self._game(game_id).id, _day(sent_day)
        await self._projector.catch_up()
        own = await self._log.rows(
            "SELECT match_id, score FROM attempts WHERE match_id = ?", _attempt_id(game, day, caller.player or "")
        )
        match_id, score = (own[0]["match_id"], own[0]["score"]) if own else (None, None)
        counts = "COUNT(score) AS finishers, COUNT(CASE WHEN score > ? THEN 1 END) AS ahead"
        [row] = await self._log.rows(f"SELECT {counts} FROM attempts WHERE game = ? AND day = ?", score or 0, game, day)
        rank = None if score is None else row["ahead"] + 1
        return Challenge(game, day, iso(_end_of(day)), now() >= _end_of(day), row["finishers"], match_id, score, rank)

    async def leaderboard(self, game_id: str, sent_day: str | None, first: int, after: str | None) -> Shape:
        game, day, start = self._game(game_id).id, _day(sent_day), paging.position(after)
        await self._projector.catch_up()
        rows = await self._log.rows(
            "SELECT *, RANK() OVER (ORDER BY score DESC) AS rank FROM attempts "
            "WHERE game = ? AND day = ? AND score IS NOT NULL ORDER BY score DESC, position LIMIT ? OFFSET ?",
            *(game, day, first + 1, start),
        )
        players, over = await self._names.of(row["player"] for row in rows), now() >= _end_of(day)
        scores = (
            ChallengeScore(
                r["rank"], players[r["player"]], r["score"], r["match_id"], r["invite_code"] if over else None
            )
            for r in rows
        )
        return paging.page(ChallengeScore, list(enumerate(scores, start + 1)), first, after)

    def _game(self, id: str) -> Game[Any]:
        game = self._table.game(id)
        if game.daily_options is None:
            raise Refusal(Code.NOT_FOUND, f"{game.name} has no daily challenge.")
        return game
