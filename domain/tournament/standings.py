"""The standings, their tie-breaks, and who goes on in a knockout."""

from collections.abc import Mapping, Sequence
from math import fsum

import msgspec

from domain.tournament.records import DIGITS, Scored, annulled, scored
from domain.tournament.records import Attendance as Attendance
from domain.tournament.records import RoundRecord as RoundRecord
from domain.tournament.scoring import Earned
from domain.tournament.state import EntrantStatus, Round, TournamentState
from domain.tournament.terms import Format

Key = tuple[float, ...]


class Line(msgspec.Struct, frozen=True):
    rank: int
    player: str
    seed: int
    status: EntrantStatus
    points: float
    score_share: float
    opponent_strength: float
    records: tuple[RoundRecord, ...]
    ranked: bool = False
    """Some table has given points, so that the rank means something."""
    missed_cut: bool = False
    final_place: int | None = None
    annulled: bool = False


def standings(state: TournamentState) -> list[Line]:
    if "standings" not in state.memo:
        state.memo["standings"] = _standings(state, [round for round in state.rounds if round.opened])
    lines: list[Line] = state.memo["standings"]
    return lines


def _standings(state: TournamentState, rounds: list[Round]) -> list[Line]:
    past, out = [scored(state, round) for round in rounds], _eliminated(state, rounds)
    earned = [each.earned for each in past]
    records = {
        player: tuple([each.records.get(player) or _missed(state, each.round, player, player in out) for each in past])
        for player in state.entrants
    }
    knockout = state.terms.format is Format.KNOCKOUT
    # A Swiss final settles the top places and nothing else.
    counted = len(rounds) - (bool(rounds) and rounds[-1].final and not knockout)
    totals = {player: fsum([each.points for each in own]) for player, own in records.items()}
    strengths = _strengths(past[:counted], records, totals)
    merits = {
        player: (
            round(totals[player], DIGITS),
            _mean([share for won in earned[:counted] if player in won and (share := won[player].share) is not None]),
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
    ranked, leavers = any(earned), annulled(state)
    final = earned[-1] if rounds and rounds[-1].final else {}
    eliminated = out if knockout or state.terms.policy < 2 else set()
    lines: list[Line] = []
    for place, player in enumerate(sorted(keys, key=keys.__getitem__), 1):
        points, score_share, opponent_strength = merits[player]
        line = Line(
            rank=lines[-1].rank if lines and keys[lines[-1].player] == keys[player] else place,
            player=player,
            seed=seeds[player],
            status=EntrantStatus.ELIMINATED if player in eliminated else state.entrants[player].status,
            points=points,
            score_share=score_share,
            opponent_strength=opponent_strength,
            records=records[player],
            ranked=ranked,
            missed_cut=player in out and not knockout,
            final_place=final[player].place if player in final else None,
            annulled=player in leavers,
        )
        lines.append(line)
    return lines


def _mean(values: Sequence[float]) -> float:
    return round(fsum(values) / len(values), DIGITS) if values else 0.0


def _eliminated(state: TournamentState, rounds: list[Round]) -> set[str]:
    if not rounds or not (rounds[-1].final or state.terms.format is Format.KNOCKOUT):
        return set()
    last = rounds[-1]
    return set(state.active).difference(
        survivors(state, last) if last.ended and not last.final else last.seating.players
    )


def _missed(state: TournamentState, played: Round, player: str, eliminated: bool) -> RoundRecord:
    if state.entrants[player].first_round > played.number:
        return RoundRecord(played.number, Attendance.NOT_YET_JOINED)
    cut = played.final or state.terms.format is Format.KNOCKOUT
    return RoundRecord(played.number, Attendance.ELIMINATED if cut and eliminated else Attendance.ABSENT)


def _strengths(
    rounds: list[Scored], records: Mapping[str, tuple[RoundRecord, ...]], totals: Mapping[str, float]
) -> dict[str, float]:
    """Opponents' points per round that they took part in, so that one who leaves early drags nobody down."""
    took_part, points = (Attendance.PLAYED, Attendance.BYE), dict(totals)
    counts = {
        player: sum([each.attendance in took_part for each in own[: len(rounds)]]) for player, own in records.items()
    }
    for played in rounds:
        for player in played.conceded:
            points[player] -= played.records[player].points
            counts[player] -= 1
    form = {player: points[player] / max(1, count) for player, count in counts.items()}
    faced, opponents = dict.fromkeys(records, 0.0), dict.fromkeys(records, 0)
    for played in rounds:
        for table in played.games:
            together = sum(map(form.__getitem__, table))
            for player in table:
                faced[player] += together - form[player]
                opponents[player] += len(table) - 1
    return {player: round(faced[player] / count, DIGITS) for player, count in opponents.items() if count}


def _finish(earned: Earned | None) -> Key:
    return (-round(earned.points, DIGITS), earned.place) if earned else (1, 0)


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
    earned = scored(state, played).earned
    seeds = {player: seed for seed, player in enumerate(state.entrants)}
    through = set(played.seating.byes)
    for table in played.seating.tables:
        staying = [player for player in table if state.is_active(player) and player not in played.absent]
        if any(player in earned for player in staying):
            staying.sort(key=lambda player: (*_finish(earned.get(player)), seeds[player]))
            del staying[min(state.terms.advance or 1, len(table) - 1) :]
        through.update(staying)
    return [player for player in state.active if player in through]
