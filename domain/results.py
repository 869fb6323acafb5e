"""A result as events store it, apart from the shapes that clients see, and the check that comes before storing one."""

from collections.abc import Callable

import msgspec

from domain.game import GameFault, Result, ScoreLine, Standing, score_key

# GraphQL's Int, and an SQL integer.
_LEAST, _MOST = -(2**31), 2**31 - 1


class StoredLine(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    """A key that never changes. `Game.score_line_name` words it."""
    points: int


class StoredStanding(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    seat: int
    rank: int
    score: int
    breakdown: tuple[StoredLine, ...]


class StoredResult(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    standings: tuple[StoredStanding, ...]


def stored_result(result: Result) -> StoredResult:
    standings = []
    for each in result.standings:
        lines = tuple(StoredLine(name=line.name, points=line.points) for line in each.breakdown)
        standings.append(StoredStanding(seat=each.seat, rank=each.rank, score=each.score, breakdown=lines))
    return StoredResult(tuple(standings))


def as_result(stored: StoredResult, name_of: Callable[[str], str] = str, *, keyed: bool = False) -> Result:
    """The result as a shape. Its lines have their stored names, unless `name_of` words them. A record's have no key."""
    standings = []
    for each in stored.standings:
        lines = tuple(
            ScoreLine(name=name_of(line.name), points=line.points, key=score_key(line.name) if keyed else None)
            for line in each.breakdown
        )
        standings.append(Standing(seat=each.seat, rank=each.rank, score=each.score, breakdown=lines))
    return Result(tuple(standings))


class BadResult(GameFault):
    """A game's `result` gave something that no match can end with."""


def check_result(result: object, seats: int, *, strict: bool = False) -> None:
    """Raise BadResult unless the result places each seat once, with values that can be stored and sent.

    `strict` adds what the protocol asks for but a server can do without: best first, ranks that count from 1 and skip
    after a tie, and lines that sum to the score. `kifu verify` demands the sums.
    """
    if not isinstance(result, Result) or not _is_sequence_of(result.standings, Standing):
        raise BadResult("The result must be a Result that holds a tuple of Standing.")
    for standing in result.standings:
        _check_standing(standing)
    placed = sorted(standing.seat for standing in result.standings)
    if placed != list(range(seats)):
        raise BadResult(f"The result must place each seat from 0 to {seats - 1} exactly once, but it places {placed}.")
    if strict:
        _check_ranks_and_sums(result)


def _check_standing(standing: Standing) -> None:
    _check_number(standing.seat, "A seat in the result", least=0)
    _check_number(standing.rank, f"The rank of seat {standing.seat}", least=0)
    _check_number(standing.score, f"The score of seat {standing.seat}")
    if not _is_sequence_of(standing.breakdown, ScoreLine):
        raise BadResult(f"The breakdown of seat {standing.seat} must be a tuple of ScoreLine.")
    for line in standing.breakdown:
        if not isinstance(line.name, str):
            raise BadResult(f"A score line of seat {standing.seat} has the name {line.name!r}, which is not text.")
        _check_number(line.points, f"The line {line.name!r} of seat {standing.seat}")


def _check_ranks_and_sums(result: Result) -> None:
    ranks = [standing.rank for standing in result.standings]
    if ranks != sorted(1 + sum(other < rank for other in ranks) for rank in ranks):
        raise BadResult(f"The ranks must run from 1, best first, and skip after a tie, but they are {ranks}.")
    for standing in result.standings:
        total = sum(line.points for line in standing.breakdown)
        if total != standing.score:
            raise BadResult(f"Seat {standing.seat} scores {standing.score}, but its breakdown sums to {total}.")


def _check_number(value: object, what: str, least: int = _LEAST) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= _MOST:
        raise BadResult(f"{what} is {value!r}, but must be an int from {least} to {_MOST}.")


def _is_sequence_of(value: object, kind: type) -> bool:
    return isinstance(value, tuple | list) and all(isinstance(each, kind) for each in value)
