"""What can happen in a match. These are stored, so a released field keeps its name and meaning."""

from typing import ClassVar

import msgspec

from domain.game import Event
from domain.results import StoredStanding

Bonuses = tuple[tuple[str, int], ...]


class Fact(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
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


class TableDealt(Event, frozen=True):
    topic: ClassVar[str] = "TableDealt"
    reveals: ClassVar[bool] = True

    pencils: tuple[tuple[str, ...], ...]
    """For each seat, its pencil in each round."""
    objectives: tuple[str, ...] = ()
    powers: tuple[tuple[str, str], ...] = ()
    """Each pencil with its power."""


class RoundStarted(Event, frozen=True):
    topic: ClassVar[str] = "RoundStarted"
    reveals: ClassVar[bool] = True

    round: int
    departures: tuple[Departure, ...]
    special_station: SpecialStation | None = None


class TurnRevealed(Event, frozen=True):
    topic: ClassVar[str] = "TurnRevealed"
    reveals: ClassVar[bool] = True

    round: int
    turn: int
    cards: tuple[str, ...]
    symbol: str | None
    may_branch: bool = False
    special_power: str | None = None
    ends_round: bool = False


class AnswerSealed(Event, frozen=True):
    topic: ClassVar[str] = "AnswerSealed"
    sealed: ClassVar[bool] = True

    seat: int
    answer: Answer


class TurnResolved(Event, frozen=True):
    topic: ClassVar[str] = "TurnResolved"
    reveals: ClassVar[bool] = True

    drawings: tuple[Drawing, ...]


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
