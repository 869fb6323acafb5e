"""The standings, their tie-breaks, and who goes on in a knockout."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import fsum
from typing import Annotated

import msgspec

from domain.shape import Shape, doc
from domain.tournament.scoring import Earned, earnings
from domain.tournament.state import EntrantStatus, Round, TournamentState
from domain.tournament.terms import Format

# Thirds that sum to a whole number must tie with it.
_DIGITS = 6

Key = tuple[float, ...]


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


class Line(msgspec.Struct, frozen=True):
    rank: int
    player: str
    seed: int
    status: EntrantStatus
    points: float
    score_share: float
    opponent_strength: float
    records: tuple[RoundRecord, ...]


class Scored(msgspec.Struct, frozen=True):
    round: Round
    earned: dict[str, Earned]
    records: dict[str, RoundRecord]
    came: list[list[str]]
    """Those at each table who have a result."""


def standings(state: TournamentState) -> list[Line]:
    if "standings" not in state.memo:
        state.memo["standings"] = _standings(state, [round for round in state.rounds if round.opened])
    lines: list[Line] = state.memo["standings"]
    return lines


def _standings(state: TournamentState, rounds: list[Round]) -> list[Line]:
    scored, out = [_scored(state, round) for round in rounds], _eliminated(state, rounds)
    earned = [each.earned for each in scored]
    records = {
        player: tuple(
            [each.records.get(player) or _missed(state, each.round, player, player in out) for each in scored]
        )
        for player in state.entrants
    }
    knockout = state.terms.format is Format.KNOCKOUT
    # A Swiss final settles the top places and nothing else.
    counted = len(rounds) - (bool(rounds) and rounds[-1].final and not knockout)
    totals = {player: fsum([each.points for each in own]) for player, own in records.items()}
    strengths = _strengths(scored[:counted], records, totals)
    merits = {
        player: (
            round(totals[player], _DIGITS),
            _mean([won[player].share for won in earned[:counted] if player in won]),
            strengths.get(player, 0.0),
        )
        for player in state.entrants
    }
    seeds = {player: seed for seed, player in enumerate(state.entrants, 1)}
    keys: dict[str, Key] = {player: tuple([-each for each in merit]) for player, merit in merits.items()}
    if knockout:
        keys = _by_progress(state, rounds, earned, keys, seeds)
    elif counted < len(rounds):
        keys = _by_final(rounds[-1], earned[-1], keys, seeds)
    keys = {player: (state.entrants[player].status is EntrantStatus.DISQUALIFIED, *key) for player, key in keys.items()}
    lines: list[Line] = []
    for place, player in enumerate(sorted(keys, key=keys.__getitem__), 1):
        rank = lines[-1].rank if lines and keys[lines[-1].player] == keys[player] else place
        status = EntrantStatus.ELIMINATED if player in out else state.entrants[player].status
        lines.append(Line(rank, player, seeds[player], status, *merits[player], records[player]))
    return lines


def _mean(values: Sequence[float]) -> float:
    return round(fsum(values) / len(values), _DIGITS) if values else 0.0


def _eliminated(state: TournamentState, rounds: list[Round]) -> set[str]:
    if not rounds or not (rounds[-1].final or state.terms.format is Format.KNOCKOUT):
        return set()
    last = rounds[-1]
    return set(state.active).difference(
        survivors(state, last) if last.ended and not last.final else last.seating.players
    )


def _scored(state: TournamentState, played: Round) -> Scored:
    known: Scored | None = state.scored.get(played.number)
    if known is None or known.round is not played:
        earned = earnings(state.terms, played)
        came = [[player for player in table if player in earned] for table in played.seating.tables]
        known = state.scored[played.number] = Scored(played, earned, _records(state, played, earned), came)
    return known


def _records(state: TournamentState, played: Round, earned: Mapping[str, Earned]) -> dict[str, RoundRecord]:
    number, unfinished = played.number, Attendance.ABORTED if played.aborted else Attendance.PLAYING
    records = dict.fromkeys(played.seating.byes, RoundRecord(number, Attendance.BYE, state.terms.bye_points))
    for table, players in enumerate(played.seating.tables, 1):
        for player in players:
            if won := earned.get(player):
                points = round(won.points, _DIGITS + 3)
                records[player] = RoundRecord(number, Attendance.PLAYED, points, table, won.place, won.score)
            else:
                waiting = player not in played.absent and not played.ended
                records[player] = RoundRecord(number, unfinished if waiting else Attendance.ABSENT, 0.0, table)
    return records


def _missed(state: TournamentState, played: Round, player: str, eliminated: bool) -> RoundRecord:
    if state.entrants[player].first_round > played.number:
        return RoundRecord(played.number, Attendance.NOT_YET_JOINED)
    cut = played.final or state.terms.format is Format.KNOCKOUT
    return RoundRecord(played.number, Attendance.ELIMINATED if cut and eliminated else Attendance.ABSENT)


def _strengths(
    rounds: list[Scored], records: Mapping[str, tuple[RoundRecord, ...]], totals: Mapping[str, float]
) -> dict[str, float]:
    """Opponents' points per round that they took part in, so that one who leaves early drags nobody down."""
    took_part = (Attendance.PLAYED, Attendance.BYE)
    form = {
        player: totals[player] / max(1, sum([each.attendance in took_part for each in own[: len(rounds)]]))
        for player, own in records.items()
    }
    faced, opponents = dict.fromkeys(records, 0.0), dict.fromkeys(records, 0)
    for played in rounds:
        for table in played.came:
            together = sum(map(form.__getitem__, table))
            for player in table:
                faced[player] += together - form[player]
                opponents[player] += len(table) - 1
    return {player: round(faced[player] / count, _DIGITS) for player, count in opponents.items() if count}


def _finish(earned: Earned | None) -> Key:
    return (-round(earned.points, _DIGITS), earned.place) if earned else (1, 0)


def _by_final(
    final: Round, earned: Mapping[str, Earned], keys: dict[str, Key], seeds: Mapping[str, int]
) -> dict[str, Key]:
    """A tie at the final table goes to whoever stood higher before it."""
    finalists = final.seating.players
    return {
        player: (0, *_finish(earned.get(player)), *key, seeds[player]) if player in finalists else (1, *key)
        for player, key in keys.items()
    }


def _by_progress(
    state: TournamentState,
    rounds: list[Round],
    earned: list[dict[str, Earned]],
    keys: dict[str, Key],
    seeds: Mapping[str, int],
) -> dict[str, Key]:
    """Who got furthest, then how they finished there. A tie in the final goes to the higher seed."""
    going_on = set(survivors(state, rounds[-1])) if rounds and not rounds[-1].final else set()
    progress: dict[str, Key] = {}
    for played, won in zip(rounds, earned, strict=True):
        for player in played.seating.players:
            finish = (0, 0) if player in going_on else _finish(won.get(player))
            progress[player] = (
                -played.number,
                player not in going_on,
                *finish,
                *(() if played.final else keys[player]),
            )
    return {player: (*progress.get(player, (0,)), seeds[player]) for player in keys}


def survivors(state: TournamentState, played: Round) -> list[str]:
    """Who goes on from a knockout round, best seed first. The place of one who has left passes down the table."""
    earned = _scored(state, played).earned
    seeds = {player: seed for seed, player in enumerate(state.entrants)}
    through = set(played.seating.byes)
    for table in played.seating.tables:
        staying = [player for player in table if state.is_active(player) and player not in played.absent]
        if any(player in earned for player in staying):
            staying.sort(key=lambda player: (*_finish(earned.get(player)), seeds[player]))
            del staying[min(state.terms.advance or 1, len(table) - 1) :]
        through.update(staying)
    return [player for player in state.active if player in through]
