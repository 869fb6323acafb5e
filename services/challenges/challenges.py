"""The daily challenge: one solo deal for each game and UTC day, one attempt for each player, and a leaderboard.

An attempt is private, since even the types of its events would tell how long each round lasts.
"""

import hmac
import re
from datetime import date, timedelta
from functools import partial
from typing import Annotated, Any

from domain.canonical import digest
from domain.chance import commitment
from domain.game import Game
from domain.language import _
from domain.match import seating
from domain.match.creation import new_match
from domain.refusal import Code, Refusal, invalid, quoted
from domain.shape import Shape, doc, timestamp
from services import paging
from services.ambient import iso
from services.matches.games import Games
from services.matches.presenter import Presenter
from services.matches.repository import MatchRepository
from services.matches.shapes import Match
from services.players.caller import Caller
from services.players.names import Names, Player
from services.projections.bans import not_banned
from services.projections.challenges import ATTEMPT_PREFIX, BANNED, ChallengeProjection
from services.projections.projector import Projector
from services.signing.store_secrets import StoreSecrets

_DAY = 24 * 3600 * 1000
_EPOCH = date(1970, 1, 1)
_ON_THE_BOARD = f"game = ? AND day = ? AND score IS NOT NULL AND {not_banned(BANNED, 'attempts.player')}"


class Challenge(Shape, frozen=True):
    """One day's challenge in one game."""

    game: Annotated[str, doc("The game's id.")]
    day: Annotated[str, doc("The UTC day, as 2030-05-04.")]
    ends_at: Annotated[
        str, timestamp("An attempt counts if it is finished before this time. Then the deal is released.")
    ]
    over: Annotated[bool, doc("Whether that time has come.")]
    finishers: Annotated[int, doc("How many are on the leaderboard.")]
    match_id: Annotated[str | None, doc("The caller's attempt, if there is one.")]
    score: Annotated[int | None, doc("The caller's score on the leaderboard.")]
    rank: Annotated[int | None, doc("The caller's place on the leaderboard.")]
    commitment: Annotated[str, doc("The SHA-256 of the day's seed. Every attempt at that day has it too.")]
    next_commitment: Annotated[str, doc("The `commitment` of the day after. Keep it, to compare on that day.")]
    seed: Annotated[str | None, doc("The day's seed, in hex. Null until the day is over.")]


class ChallengeScore(Shape, frozen=True):
    """A finished attempt on the leaderboard."""

    rank: Annotated[int, doc("1 is best. Equal scores share a rank.")]
    player: Annotated[Player, doc("Whose attempt it is.")]
    score: Annotated[int, doc("The score.")]
    match_id: Annotated[str, doc("The attempt. It is private.")]
    invite_code: Annotated[str | None, doc("Opens the attempt to anyone. Null until the day is over.")]


def _day(sent: str | None, now: int) -> str:
    """A past day or today. No day means today."""
    today = iso(now)[:10]
    if not sent or sent.strip().lower() in ("", "today"):
        return today
    try:
        day = date(*map(int, re.split(r"[-/.]", sent.strip()))).isoformat()
    except (ValueError, TypeError, OverflowError):
        day = ""
    if day < _EPOCH.isoformat():
        raise invalid(
            _("Cannot read the day {day}. Write it as {today}.").format(day=quoted(sent), today=today), key="bad-day"
        )
    if day > today:
        raise Refusal(
            Code.NOT_FOUND,
            _("The challenge of {day} has not begun. It is {today} in UTC.").format(day=day, today=today),
            key="challenge-not-begun",
        )
    return day


def _end_of(day: str) -> int:
    return ((date.fromisoformat(day) - _EPOCH).days + 1) * _DAY


def _day_after(day: str) -> str:
    return (date.fromisoformat(day) + timedelta(days=1)).isoformat()


def first_day_dealt_after(rotation: int) -> str:
    """The first day whose deal comes from a secret that took effect at this time."""
    return iso(rotation - 1 + 2 * _DAY)[:10]


def _attempt_id(game: str, day: str, player: str) -> str:
    """The same on every node, so nobody has two."""
    return f"{ATTEMPT_PREFIX}{day}-{digest(f'{game}/{player}'.encode())[:20]}"


class Challenges:
    def __init__(
        self,
        games: Games,
        matches: MatchRepository,
        projector: Projector,
        presenter: Presenter,
        names: Names,
        secrets: StoreSecrets,
    ) -> None:
        self._projection = projector.add(ChallengeProjection())
        self._games = games
        self._matches = matches
        self._clock = matches.clock
        self._presenter = presenter
        self._names = names
        self._secrets = secrets

    async def attempt(self, caller: Caller, game_id: str) -> Match:
        """Start today's attempt, or return it as it stands."""
        game, day, player = self._game(game_id), _day(None, self._clock.now()), caller.id
        caller.require_player()
        build = partial(
            new_match,
            game,
            id=_attempt_id(game.id, day, player),
            seats=1,
            seed=self._seed(game.id, day),
            options=game.daily_options,
            creator=player,
            challenge=day,
            private=True,
            shared_deal=True,
            release_at=_end_of(day),
        )
        match = self._matches.guard.call_early(game.id, build)
        match = await self._matches.create(match, player, partial(seating.join, player=player), caller.key)
        return await self._presenter.signed_match(match, player)

    async def challenge(self, caller: Caller, game_id: str, sent_day: str | None) -> Challenge:
        game, day = self._game(game_id).id, _day(sent_day, self._clock.now())
        own = await self._projection.rows(
            "SELECT match_id, score FROM attempts WHERE match_id = ?", _attempt_id(game, day, caller.player or "")
        )
        match_id, score = (own[0]["match_id"], own[0]["score"]) if own else (None, None)
        (counts,) = await self._projection.rows(
            "SELECT COUNT(score) AS finishers, COUNT(CASE WHEN score > ? THEN 1 END) AS ahead "
            f"FROM attempts WHERE {_ON_THE_BOARD}",
            score or 0,
            game,
            day,
        )
        seed, over = self._seed(game, day), self._clock.now() >= _end_of(day)
        return Challenge(
            game=game,
            day=day,
            ends_at=iso(_end_of(day)),
            over=over,
            finishers=counts["finishers"],
            match_id=match_id,
            score=score,
            rank=None if score is None else counts["ahead"] + 1,
            commitment=commitment(seed),
            next_commitment=commitment(self._seed(game, _day_after(day))),
            seed=seed if over else None,
        )

    async def leaderboard(self, game_id: str, sent_day: str | None, first: int, after: str | None) -> Shape:
        """A page of a day's finished attempts, best first, without those of banned players."""
        game, day, start = self._game(game_id).id, _day(sent_day, self._clock.now()), paging.position(after)
        rows = await self._projection.rows(
            "SELECT *, RANK() OVER (ORDER BY score DESC) AS rank FROM attempts "
            f"WHERE {_ON_THE_BOARD} ORDER BY score DESC, created LIMIT ? OFFSET ?",
            game,
            day,
            first + 1,
            start,
        )
        players = await self._names.shown(row["player"] for row in rows)
        over = self._clock.now() >= _end_of(day)
        scores = (
            ChallengeScore(
                rank=row["rank"],
                player=players[row["player"]],
                score=row["score"],
                match_id=row["match_id"],
                invite_code=row["invite_code"] if over else None,
            )
            for row in rows
        )
        return paging.page(ChallengeScore, list(enumerate(scores, start + 1)), first, after)

    def _seed(self, game: str, day: str) -> str:
        """From the secret of the moment when its commitment was first shown, so no rotation changes it after that."""
        start_of_day_before = _end_of(day) - 2 * _DAY
        secret = self._secrets.at(start_of_day_before).text.encode()
        return hmac.digest(secret, f"challenge/{game}/{day}".encode(), "sha256").hex()

    def _game(self, id: str) -> Game[Any]:
        game = self._games.named(id)
        if game.daily_options is None:
            raise Refusal(
                Code.NOT_FOUND, _("{game} has no daily challenge.").format(game=game.name), key="no-daily-challenge"
            )
        return game
