"""Each round as it counts: what every player earned in it, and their record of it."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from domain.shape import Shape, doc
from domain.tournament.leavers import annuls_games, leavers
from domain.tournament.scoring import Earned, earnings
from domain.tournament.seating import Seating
from domain.tournament.state import Round, TournamentState
from domain.tournament.turnout import as_played

DIGITS = 6
"""Sums are rounded to so many places, since thirds that sum to a whole number must tie with it."""


class Attendance(StrEnum):
    """What a player did in a round. PLAYING lasts until the table's points are known, or the tournament is ABORTED."""

    PLAYING = "PLAYING"
    PLAYED = "PLAYED"
    BYE = "BYE"
    ABSENT = "ABSENT"
    NOT_YET_JOINED = "NOT_YET_JOINED"
    ELIMINATED = "ELIMINATED"
    ABORTED = "ABORTED"


class RoundRecord(Shape, frozen=True, gc=False):
    """One player's round."""

    round: Annotated[int, doc("The round's number.")]
    attendance: Annotated[Attendance, doc("What the player did.")]
    points: Annotated[float, doc("What it earned.")] = 0.0
    table: Annotated[int | None, doc("The table's number, if the player had one.")] = None
    place: Annotated[int | None, doc("The place at that table.")] = None
    score: Annotated[int | None, doc("The score in the game.")] = None
    walkover: Annotated[bool, doc("Whether it was won without play, and so counts like a bye.")] = False
    rescored: Annotated[
        bool, doc("Whether it is scored without someone at the table whose standing is `annulled`.")
    ] = False


class Scored(msgspec.Struct, frozen=True):
    round: Round
    annulled: frozenset[str]
    """The leavers who are left out of its scoring."""
    earned: dict[str, Earned]
    records: dict[str, RoundRecord]
    games: list[list[str]]
    """Those at each table whose game counts in the tie-breaks."""
    conceded: list[str]
    """Those who have a place, but neither played nor won."""
    as_played: Seating
    memo: dict[Any, Any] = {}
    """Views of this very scoring."""


def scored(state: TournamentState, round: Round) -> Scored:
    """Any round that has started. It is scored again only when it changes, or who is annulled."""
    whole = _with_everyone(state, round)
    gone = annulled(state)
    if not gone:
        return whole
    known: Scored | None = whole.memo.get("annulled")
    if known is None or known.annulled != gone:
        known = whole.memo["annulled"] = _score(state, round, gone)
    return known


def annulled(state: TournamentState) -> frozenset[str]:
    """The leavers of a round robin, whose games count for none of their opponents."""
    if not annuls_games(state):
        return frozenset()
    if "annulled" not in state.memo:
        past = [_with_everyone(state, round).as_played for round in state.rounds if round.opened]
        state.memo["annulled"] = leavers(state, past)
    found: frozenset[str] = state.memo["annulled"]
    return found


def _with_everyone(state: TournamentState, round: Round) -> Scored:
    known: Scored | None = state.scored.get(round.number)
    if known is None or known.round is not round:
        known = state.scored[round.number] = _score(state, round, frozenset())
    return known


def _score(state: TournamentState, round: Round, gone: frozenset[str]) -> Scored:
    earned = earnings(state.terms, round, gone)
    compared = {player for player, each in earned.items() if each.share is not None}
    games = [[player for player in table if player in compared] for table in round.seating.tables]
    played = as_played(state.terms, round)
    took_part = played.players
    conceded = [player for player in earned if player not in took_part]
    return Scored(round, gone, earned, _records(state, round, earned), games, conceded, played)


def _records(state: TournamentState, played: Round, earned: Mapping[str, Earned]) -> dict[str, RoundRecord]:
    number, unfinished = played.number, Attendance.ABORTED if played.aborted else Attendance.PLAYING
    records = dict.fromkeys(played.seating.byes, RoundRecord(number, Attendance.BYE, state.terms.bye_points))
    for table, players in enumerate(played.seating.tables, 1):
        for player in players:
            if won := earned.get(player):
                records[player] = RoundRecord(
                    round=number,
                    attendance=Attendance.PLAYED,
                    points=round(won.points, DIGITS + 3),
                    table=table,
                    place=won.place,
                    score=won.score,
                    walkover=won.walkover,
                    rescored=won.rescored,
                )
            else:
                waiting = player not in played.absent and not played.ended
                records[player] = RoundRecord(number, unfinished if waiting else Attendance.ABSENT, 0.0, table)
    return records
