"""The score lines of a result that a referee has set: how they are stored, and how any result is shown."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from domain import keys, wording
from domain.game import Event, Game, Result
from domain.match.events import MatchFinished, MatchResultSet, MovesUndone
from domain.results import StoredLine, StoredResult, as_result

MOST_STORED_CORRECTIONS = 10
"""Verifiers of format 1 expect one line for each change of a seat's score. Past this many, the lines are summed."""


def corrections(lines: tuple[StoredLine, ...]) -> int:
    """How many referee lines the breakdown ends with."""
    return next((count for count, line in enumerate(reversed(lines)) if line.name != keys.REFEREE_LINE), len(lines))


def with_one_correction(lines: tuple[StoredLine, ...]) -> tuple[StoredLine, ...]:
    """The breakdown with its referee lines summed into one."""
    earned = len(lines) - corrections(lines)
    if earned == len(lines):
        return lines
    return (*lines[:earned], StoredLine(keys.REFEREE_LINE, sum(line.points for line in lines[earned:])))


def were_corrections_summed(events: Iterable[Event]) -> bool:
    """Whether any ruling among a match's events summed a seat's referee lines."""
    stacked: dict[int, int] = {}
    for event in events:
        if isinstance(event, MovesUndone) and event.reopens:
            stacked = {}
        elif isinstance(event, MatchFinished):
            before = stacked
            stacked = {each.seat: corrections(each.breakdown) for each in event.result.standings}
            if any(count < before.get(seat, 0) for seat, count in stacked.items()):
                return True
    return False


def shown_result(game: Game[Any], ending: MatchFinished, *, keyed: bool = False) -> Result:
    """The result as clients see it: in words, and with at most one referee line for each seat."""
    if not isinstance(ending, MatchResultSet):
        return as_result(ending.result, game.score_line_name, keyed=keyed)
    standings = tuple(replace(each, breakdown=with_one_correction(each.breakdown)) for each in ending.result.standings)
    return as_result(
        StoredResult(standings), lambda key: wording.ruling_line(key) or game.score_line_name(key), keyed=keyed
    )
