"""Ratings for each game, as a projection of finished matches in the order of the log.

A corrected result keeps its place in that order, and every later rating that it touches is worked out again.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Annotated, Any

import msgspec
from eventsourcing.persistence import Notification

from domain.match.events import MatchFinished, MatchResultSet, MovesUndone
from domain.shape import Shape, doc
from domain.tournament.ratings import Skill, rate
from services import paging
from services.ambient import iso
from services.matches.rows import KIND, read_entry
from services.players.names import Names, Player
from services.store.database import Row, Sql
from services.store.log import Log
from services.store.projector import Projector


class Rating(Shape, frozen=True):
    """A player's rating in one game."""

    game: Annotated[str, doc("The game's id.")]
    player: Annotated[Player, doc("Whose it is.")]
    rank: Annotated[int, doc("The place on the game's leaderboard. Equal ratings share one.")]
    rating: Annotated[float, doc("mu - 3 * sigma. It starts at 0.")]
    mu: Annotated[float, doc("The estimate of skill. It starts at 25.")]
    sigma: Annotated[float, doc("How unsure that estimate is. It starts at 25/3.")]
    matches: Annotated[int, doc("Rated matches played.")]


class Ratings(Shape, frozen=True):
    """A player's ratings."""

    ratings: Annotated[tuple[Rating, ...], doc("One for each game in which the player has a rated match.")]


class RatingChange(Shape, frozen=True):
    """What one match did to a player's rating."""

    match_id: Annotated[str, doc("The match.")]
    at: Annotated[str, doc("When it ended, in ISO 8601.")]
    place: Annotated[int, doc("Where the player finished.")]
    rating: Annotated[float, doc("The rating after it.")]
    change: Annotated[float, doc("The gain. A loss is negative.")]
    mu: Annotated[float, doc("The estimate of skill after it.")]
    sigma: Annotated[float, doc("How unsure that estimate was.")]


_SKILL = "mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL"


class RatingProjection:
    name = "ratings"
    tables: Mapping[str, str] = {
        "ratings": f"player TEXT, game TEXT, {_SKILL}, rating DOUBLE PRECISION NOT NULL, matches INTEGER NOT NULL, "
        "PRIMARY KEY (player, game)",
        "rated_seats": "match_id TEXT, seat INTEGER, game TEXT NOT NULL, position BIGINT NOT NULL, at BIGINT NOT NULL, "
        "player TEXT NOT NULL, place INTEGER NOT NULL, old_mu DOUBLE PRECISION NOT NULL, "
        f"old_sigma DOUBLE PRECISION NOT NULL, {_SKILL}, PRIMARY KEY (match_id, seat)",
    }
    indexes: Mapping[str, str] = {
        "ratings_best": "ratings (game, rating DESC, player)",
        "rated_seats_in_order": "rated_seats (game, position)",
        "rated_seats_by_player": "rated_seats (player, game, position)",
    }

    def project(self, sql: Sql, events: Sequence[Notification]) -> None:
        for event in events:
            if event.topic not in (MatchFinished.topic, MatchResultSet.topic, MovesUndone.topic):
                continue
            id, entry = str(event.originator_id).removeprefix(KIND), read_entry(event.state)
            if event.topic == MovesUndone.topic:
                if msgspec.json.decode(entry.data, type=MovesUndone).reopens:
                    _correct(sql, id, None)
            elif (ended := msgspec.json.decode(entry.data, type=MatchFinished)).rated:
                places = [each.rank for each in sorted(ended.result.standings, key=lambda each: each.seat)]
                if event.topic == MatchFinished.topic or not _correct(sql, id, places):
                    _add(sql, id, event.id, entry.at, ended, places)


def _add(sql: Sql, id: str, position: int, at: int, ended: MatchFinished, places: list[int]) -> None:
    marks = ", ".join("?" * len(ended.players))
    rows = sql.rows(f"SELECT * FROM ratings WHERE game = ? AND player IN ({marks})", ended.game, *ended.players)
    known = {row["player"]: Skill(row["mu"], row["sigma"]) for row in rows}
    before = [known.get(player, Skill()) for player in ended.players]
    after = rate(before, places)
    sql.run_many(
        "INSERT INTO rated_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                id,
                seat,
                ended.game,
                position,
                at,
                ended.players[seat],
                places[seat],
                old.mu,
                old.sigma,
                new.mu,
                new.sigma,
            )
            for seat, (old, new) in enumerate(zip(before, after, strict=True))
        ),
    )
    _keep(sql, ended.game, dict(zip(ended.players, after, strict=True)), 1)


def _keep(sql: Sql, game: str, skills: Mapping[str, Skill], more_matches: int) -> None:
    sql.run_many(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, game) DO UPDATE SET mu = excluded.mu, "
        "sigma = excluded.sigma, rating = excluded.rating, matches = ratings.matches + excluded.matches",
        ((player, game, skill.mu, skill.sigma, skill.rating, more_matches) for player, skill in skills.items()),
    )


def _old(row: Row) -> Skill:
    return Skill(row["old_mu"], row["old_sigma"])


def _correct(sql: Sql, id: str, places: list[int] | None) -> bool:
    """Give a rated match new places, or with None take it out. False if it was never rated."""
    seats = sql.rows("SELECT * FROM rated_seats WHERE match_id = ? ORDER BY seat", id)
    if not seats or places == [row["place"] for row in seats]:
        return bool(seats)
    game, changed = seats[0]["game"], {row["player"]: _old(row) for row in seats}
    if places is None:
        sql.run("DELETE FROM rated_seats WHERE match_id = ?", id)
        _keep(sql, game, changed, -1)
    else:
        statement = "UPDATE rated_seats SET place = ? WHERE match_id = ? AND seat = ?"
        sql.run_many(statement, ((place, id, seat) for seat, place in enumerate(places)))
    _keep(sql, game, _replay(sql, game, seats[0]["position"], changed), 0)
    sql.run_many("DELETE FROM ratings WHERE player = ? AND matches = 0", ([row["player"]] for row in seats))
    return True


def _replay(sql: Sql, game: str, position: int, changed: dict[str, Skill]) -> dict[str, Skill]:
    """Rate again each match from there on in which someone's skill has changed. Returns the last skills."""
    updates: list[tuple[Any, ...]] = []
    later = sql.rows(
        "SELECT * FROM rated_seats WHERE game = ? AND position >= ? ORDER BY position, seat", game, position
    )
    for id, group in groupby(later, lambda row: row["match_id"]):
        seats = list(group)
        if any(row["player"] in changed for row in seats):
            before = [changed.get(row["player"]) or _old(row) for row in seats]
            for row, old, new in zip(seats, before, rate(before, [row["place"] for row in seats]), strict=True):
                changed[row["player"]] = new
                updates.append((old.mu, old.sigma, new.mu, new.sigma, id, row["seat"]))
    statement = "UPDATE rated_seats SET old_mu = ?, old_sigma = ?, mu = ?, sigma = ? WHERE match_id = ? AND seat = ?"
    sql.run_many(statement, updates)
    return changed


_RANK = "1 + (SELECT COUNT(*) FROM ratings above WHERE above.game = r.game AND above.rating > r.rating)"


class RatingBook:
    def __init__(self, log: Log, projector: Projector, names: Names) -> None:
        projector.add(RatingProjection())
        self._log = log
        self._projector = projector
        self._names = names

    async def leaderboard(self, game: str, first: int, after: str | None) -> Shape:
        start, ranked = paging.position(after), "SELECT *, RANK() OVER (ORDER BY rating DESC) AS rank FROM ratings"
        statement = f"{ranked} WHERE game = ? ORDER BY rating DESC, player LIMIT ? OFFSET ?"
        ratings = await self._ratings(statement, game, first + 1, start)
        return paging.page(Rating, list(enumerate(ratings, start + 1)), first, after)

    async def of_player(self, player: str) -> Ratings:
        statement = f"SELECT r.*, {_RANK} AS rank FROM ratings r WHERE player = ? ORDER BY game"
        return Ratings(tuple(await self._ratings(statement, player)))

    async def history(self, player: str, game: str, first: int, after: str | None) -> Shape:
        await self._projector.catch_up()
        statement = "SELECT * FROM rated_seats WHERE player = ? AND game = ? AND position < ? ORDER BY position DESC"
        rows = await self._log.rows(f"{statement} LIMIT ?", player, game, paging.position(after, 2**62), first + 1)
        return paging.page(RatingChange, [(row["position"], _change(row)) for row in rows], first, after)

    async def _ratings(self, statement: str, *values: Any) -> list[Rating]:
        await self._projector.catch_up()
        rows = await self._log.rows(statement, *values)
        players = await self._names.of(row["player"] for row in rows)
        return [
            Rating(r["game"], players[r["player"]], r["rank"], r["rating"], r["mu"], r["sigma"], r["matches"])
            for r in rows
        ]


def _change(row: Row) -> RatingChange:
    new = Skill(row["mu"], row["sigma"])
    gain = new.rating - _old(row).rating
    return RatingChange(row["match_id"], iso(row["at"]), row["place"], new.rating, gain, new.mu, new.sigma)
