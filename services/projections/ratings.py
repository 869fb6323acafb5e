"""Ratings for each game, from its finished matches in the order of the log.

A corrected result keeps its place in that order. Every later rating that it touches is then worked out again, a few
matches at a time.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import ClassVar

from domain.match.events import MatchFinished, MatchResultSet, MovesUndone
from domain.tournament.ratings import Skill, rate
from services.projections import bans
from services.projections.projection import Projection
from services.store.database import Row, Sql
from services.store.events import LoggedEvent
from services.store.match_codec import envelope_of, event_in, match_id_of

BANNED = "rating_bans"

_SKILL = "mu DOUBLE PRECISION NOT NULL, sigma DOUBLE PRECISION NOT NULL"
_SEATS_OF_PLAYER = "FROM rated_seats WHERE player = ? AND game = ?"


class RatingProjection(Projection):
    """`ended` is the cursor of the event that first rated a match.

    A `stale` seat has a new place. `rating_repairs` says from where each game is to be rated again.
    A ban changes no rating. It only keeps the player off the leaderboard.
    """

    name = "ratings"
    revision = 2
    topics = (MatchFinished.topic, MatchResultSet.topic, MovesUndone.topic, *bans.TOPICS)
    tables: ClassVar[Mapping[str, str]] = {
        "ratings": f"player TEXT, game TEXT, {_SKILL}, rating DOUBLE PRECISION NOT NULL, matches INTEGER NOT NULL, "
        "PRIMARY KEY (player, game)",
        "rated_seats": "match_id TEXT, seat INTEGER, game TEXT NOT NULL, ended BIGINT NOT NULL, at BIGINT NOT NULL, "
        "player TEXT NOT NULL, place INTEGER NOT NULL, old_mu DOUBLE PRECISION NOT NULL, "
        f"old_sigma DOUBLE PRECISION NOT NULL, {_SKILL}, stale INTEGER NOT NULL, PRIMARY KEY (match_id, seat)",
        "rating_repairs": "game TEXT PRIMARY KEY, start BIGINT NOT NULL",
        BANNED: bans.COLUMNS,
    }
    indexes: ClassVar[Mapping[str, str]] = {
        "ratings_best": "ratings (game, rating DESC, player)",
        "rated_seats_in_order": "rated_seats (game, ended)",
        "rated_seats_by_player": "rated_seats (player, game, ended)",
    }
    unfinished = "SELECT game, start FROM rating_repairs ORDER BY start LIMIT 1"

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        for event in bans.take_in(sql, BANNED, events):
            if (id := match_id_of(event)) is None:
                continue
            envelope = envelope_of(event)
            if event.topic == MovesUndone.topic:
                if event_in(envelope, MovesUndone).reopens:
                    _remove(sql, id)
            elif (ending := event_in(envelope, MatchFinished)).rated:
                places = _places(ending)
                if event.topic == MatchFinished.topic or not _correct(sql, id, places):
                    _add(sql, id, ending, places, ended=event.cursor, at=envelope.at)

    def finish_some(self, sql: Sql, amount: int) -> None:
        for repair in sql.rows(self.unfinished):
            _repair(sql, repair["game"], repair["start"], matches=amount)


def skill_before(seat: Row) -> Skill:
    return Skill(seat["old_mu"], seat["old_sigma"])


def skill_of(row: Row) -> Skill:
    return Skill(row["mu"], row["sigma"])


def _places(ending: MatchFinished) -> list[int]:
    """Each seat's place for ratings. Raises KeyError if the result leaves a seat out."""
    ranks = {standing.seat: standing.rank for standing in ending.result.standings}
    places = [ranks[seat] for seat in range(len(ending.players))]
    if not ending.rated_last:
        return places
    ahead = [place for seat, place in enumerate(places) if seat not in ending.rated_last]
    return [
        1 + (len(ahead) if seat in ending.rated_last else sum(other < place for other in ahead))
        for seat, place in enumerate(places)
    ]


def _add(sql: Sql, id: str, ending: MatchFinished, places: list[int], *, ended: int, at: int) -> None:
    game, players = ending.game, ending.players
    marks = ", ".join("?" * len(players))
    rows = sql.rows(f"SELECT * FROM ratings WHERE game = ? AND player IN ({marks})", game, *players)
    known = {row["player"]: skill_of(row) for row in rows}
    before = [known.get(player, Skill()) for player in players]
    after = rate(before, places)
    seats = [
        (id, seat, game, ended, at, player, place, old.mu, old.sigma, new.mu, new.sigma)
        for seat, (player, place, old, new) in enumerate(zip(players, places, before, after, strict=True))
    ]
    sql.run_many("INSERT INTO rated_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", seats)
    sql.run_many(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (player, game) DO UPDATE SET mu = excluded.mu, "
        "sigma = excluded.sigma, rating = excluded.rating, matches = ratings.matches + 1",
        ((player, game, new.mu, new.sigma, new.rating) for player, new in zip(players, after, strict=True)),
    )


def _seats_of(sql: Sql, id: str) -> list[Row]:
    return sql.rows("SELECT * FROM rated_seats WHERE match_id = ? ORDER BY seat", id)


def _correct(sql: Sql, id: str, places: list[int]) -> bool:
    """Give a rated match new places. False if it was never rated."""
    seats = _seats_of(sql, id)
    if seats and places != [seat["place"] for seat in seats]:
        statement = "UPDATE rated_seats SET place = ?, stale = 1 WHERE match_id = ? AND seat = ?"
        sql.run_many(statement, ((place, id, seat) for seat, place in enumerate(places)))
        _repair_from(sql, seats[0])
    return bool(seats)


def _remove(sql: Sql, id: str) -> None:
    """Take a match out of the ratings."""
    seats = _seats_of(sql, id)
    if not seats:
        return
    sql.run("DELETE FROM rated_seats WHERE match_id = ?", id)
    players = [(seat["player"], seat["game"]) for seat in seats]
    sql.run_many("UPDATE ratings SET matches = matches - 1 WHERE player = ? AND game = ?", players)
    sql.run_many("DELETE FROM ratings WHERE player = ? AND game = ? AND matches = 0", players)
    # For a player whose last match this was, no repair will come by.
    for player, game in players:
        for last in sql.rows(f"SELECT mu, sigma, ended {_SEATS_OF_PLAYER} ORDER BY ended DESC LIMIT 1", player, game):
            _show(sql, game, {player: (skill_of(last), last["ended"])})
    _repair_from(sql, seats[0])


def _repair_from(sql: Sql, seat: Row) -> None:
    sql.run(
        "INSERT INTO rating_repairs VALUES (?, ?) ON CONFLICT (game) DO UPDATE SET start = excluded.start "
        "WHERE excluded.start < rating_repairs.start",
        seat["game"],
        seat["ended"],
    )


def _repair(sql: Sql, game: str, start: int, *, matches: int) -> None:
    """Rate some matches again, from `start` on. All earlier ones are right."""
    beyond = sql.rows(
        "SELECT ended FROM rated_seats WHERE game = ? AND ended >= ? AND seat = 0 ORDER BY ended LIMIT 1 OFFSET ?",
        game,
        start,
        matches,
    )
    if beyond:
        sql.run("UPDATE rating_repairs SET start = ? WHERE game = ?", beyond[0]["ended"], game)
    else:
        sql.run("DELETE FROM rating_repairs WHERE game = ?", game)
    previous = "FROM rated_seats p WHERE p.player = s.player AND p.game = s.game AND p.ended < s.ended"
    seats = sql.rows(
        f"SELECT s.*, (SELECT mu {previous} ORDER BY ended DESC LIMIT 1) AS previous_mu, "
        f"(SELECT sigma {previous} ORDER BY ended DESC LIMIT 1) AS previous_sigma "
        "FROM rated_seats s WHERE game = ? AND ended >= ? AND ended < ? ORDER BY ended, seat",
        game,
        start,
        beyond[0]["ended"] if beyond else 2**62,
    )
    changed: dict[str, tuple[Skill, int]] = {}
    updates = []
    for id, group in groupby(seats, lambda seat: seat["match_id"]):
        match = list(group)
        before = [changed[seat["player"]][0] if seat["player"] in changed else _previous(seat) for seat in match]
        if not match[0]["stale"] and before == [skill_before(seat) for seat in match]:
            for seat in match:
                changed.pop(seat["player"], None)
            continue
        after = rate(before, [seat["place"] for seat in match])
        for seat, old, new in zip(match, before, after, strict=True):
            changed[seat["player"]] = (new, seat["ended"])
            updates.append((old.mu, old.sigma, new.mu, new.sigma, id, seat["seat"]))
    sql.run_many(
        "UPDATE rated_seats SET old_mu = ?, old_sigma = ?, mu = ?, sigma = ?, stale = 0 "
        "WHERE match_id = ? AND seat = ?",
        updates,
    )
    _show(sql, game, changed)


def _previous(seat: Row) -> Skill:
    return Skill() if seat["previous_mu"] is None else Skill(seat["previous_mu"], seat["previous_sigma"])


def _show(sql: Sql, game: str, skills: Mapping[str, tuple[Skill, int]]) -> None:
    """Put each skill on the leaderboard, if the match that ended at that cursor is its player's last."""
    sql.run_many(
        "UPDATE ratings SET mu = ?, sigma = ?, rating = ? WHERE player = ? AND game = ? "
        f"AND NOT EXISTS (SELECT 1 {_SEATS_OF_PLAYER} AND ended > ?)",
        (
            (skill.mu, skill.sigma, skill.rating, player, game, player, game, ended)
            for player, (skill, ended) in skills.items()
        ),
    )
