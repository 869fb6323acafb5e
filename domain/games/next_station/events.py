"""What can happen in a match. These are stored, so a released field keeps its name and meaning."""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar, Self, TypeVar

import msgspec
from msgspec.structs import replace

from domain.codec import RecurringEvent
from domain.game import Event
from domain.results import StoredStanding

Bonuses = tuple[tuple[str, int], ...]

Value = TypeVar("Value")


class Fact(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True, gc=False):
    """A part of an event."""


class Answer(Fact, frozen=True):
    """Each tunnel is a station of the line, then the new station. A pass has none."""

    tunnels: tuple[tuple[str, str], ...] = ()
    power: str | None = None
    doubled: str | None = None


class LineScore(Fact, frozen=True):
    points: int
    districts: int
    busiest: int
    river_crossings: int = 0


class Tally(Fact, frozen=True):
    """A seat's running score. Earlier lines keep the points that their last tally gave them."""

    total: int
    line: LineScore
    bonuses: Bonuses
    """Every other source of points, by its key in `keys`."""
    stamps: tuple[str, ...] = ()
    tourist_visits: int = 0
    objectives_met: tuple[str, ...] = ()


class Departure(Fact, frozen=True):
    seat: int
    pencil: str
    tally: Tally


class Drawing(Fact, frozen=True):
    """An answer that has taken effect. A plain pass changes no score, and has no tally."""

    seat: int
    answer: Answer
    tally: Tally | None = None


class SpecialStation(Fact, frozen=True):
    symbol: str
    power: str


_shared: Callable[[Value], Value] = lru_cache(maxsize=8192)(lambda value: value)
"""The first of the equal values that it was given lately."""


@lru_cache(maxsize=8192)
def _shared_tally(tally: Tally) -> Tally:
    return Tally(
        total=tally.total,
        line=_shared(tally.line),
        bonuses=_shared(tally.bonuses),
        stamps=_shared(tally.stamps),
        tourist_visits=tally.tourist_visits,
        objectives_met=_shared(tally.objectives_met),
    )


class TableDealt(RecurringEvent, frozen=True):
    topic: ClassVar[str] = "TableDealt"
    reveals: ClassVar[bool] = True

    pencils: tuple[tuple[str, ...], ...]
    """For each seat, its pencil in each round."""
    objectives: tuple[str, ...] = ()
    powers: tuple[tuple[str, str], ...] = ()
    """Each pencil with its power."""

    def shared(self) -> Self:
        return replace(self, pencils=_shared(self.pencils))


class RoundStarted(RecurringEvent, frozen=True):
    topic: ClassVar[str] = "RoundStarted"
    reveals: ClassVar[bool] = True

    round: int
    departures: tuple[Departure, ...]
    special_station: SpecialStation | None = None

    def shared(self) -> Self:
        departures = [Departure(each.seat, _shared(each.pencil), _shared_tally(each.tally)) for each in self.departures]
        return replace(self, departures=tuple(departures))


class TurnRevealed(RecurringEvent, frozen=True):
    topic: ClassVar[str] = "TurnRevealed"
    reveals: ClassVar[bool] = True

    round: int
    turn: int
    cards: tuple[str, ...]
    symbol: str | None
    may_branch: bool = False
    special_power: str | None = None
    ends_round: bool = False

    def shared(self) -> Self:
        return _shared(self)


class AnswerSealed(RecurringEvent, frozen=True):
    topic: ClassVar[str] = "AnswerSealed"
    sealed: ClassVar[bool] = True

    seat: int
    answer: Answer

    def shared(self) -> Self:
        return _shared(self)


class TurnResolved(RecurringEvent, frozen=True):
    topic: ClassVar[str] = "TurnResolved"
    reveals: ClassVar[bool] = True

    drawings: tuple[Drawing, ...]

    def shared(self) -> Self:
        drawings = [
            Drawing(each.seat, _shared(each.answer), _shared_tally(each.tally)) if each.tally else _shared(each)
            for each in self.drawings
        ]
        return replace(self, drawings=tuple(drawings))


class AnswerPreviewed(Event, frozen=True):
    """One seat's answer, drawn ahead of the others. Only a preview makes it, so it is never stored."""

    topic: ClassVar[str] = "AnswerPreviewed"

    drawing: Drawing


class SheetAbandoned(Event, frozen=True):
    topic: ClassVar[str] = "SheetAbandoned"

    seat: int


class GameScored(Event, frozen=True):
    topic: ClassVar[str] = "GameScored"
    reveals: ClassVar[bool] = True

    standings: tuple[StoredStanding, ...]
    solo_rank: int | None = None


EVENT_TYPES = (
    TableDealt,
    RoundStarted,
    TurnRevealed,
    AnswerSealed,
    TurnResolved,
    AnswerPreviewed,
    SheetAbandoned,
    GameScored,
)
