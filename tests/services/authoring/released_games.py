"""Games as the first release allowed them. They know nothing of payloads, and their events hold all kinds of things."""

import dataclasses
import datetime
from enum import Enum, IntEnum, IntFlag, StrEnum
from typing import Annotated, Any, Generic, Literal, NamedTuple, NotRequired, TypedDict, TypeVar

import msgspec
from msgspec.structs import replace

from kifu.game import Event, Result, ScoreLine, Shape, Shown, Standing, View, doc
from tests.services.authoring.sticks import Sticks

T = TypeVar("T")


class Suit(Enum):
    CUPS = "cups"
    COINS = "coins"


class Rank(IntEnum):
    LOW = 1
    HIGH = 2


class Mood(StrEnum):
    ÉMU = "ému"


class Walls(IntFlag):
    NORTH = 1
    EAST = 2


class Seat(msgspec.Struct, frozen=True, omit_defaults=True):
    """The server has a type of this name."""

    id: str
    coins: int = 3


class Tree(msgspec.Struct, frozen=True):
    leaf: int
    branches: "tuple[Tree, ...]" = ()


class Walk(msgspec.Struct, frozen=True, tag=True):
    steps: int


class Rest(msgspec.Struct, frozen=True, tag=True):
    pass


class Pair(msgspec.Struct, frozen=True, array_like=True):
    x: int
    y: int


class Box(msgspec.Struct, Generic[T], frozen=True):
    held: T


class Spot(NamedTuple):
    row: int
    column: str


@dataclasses.dataclass(frozen=True)
class Price:
    amount: int


class Note(TypedDict):
    words: str
    page: NotRequired[int]


class Nothing(Event, frozen=True):
    topic = "nothing.happened"


class Nested(Event, frozen=True):
    topic = "Nested"
    owner: Seat
    tree: Tree
    journey: Walk | Rest
    journeys: list[Walk | Rest]
    pair: Pair
    box: Box[int]
    spot: Spot
    price: Price
    note: Note
    result: Result
    detour: Annotated[Walk | Rest | None, doc("Another way.")] = None


class Gathered(Event, frozen=True):
    topic = "Gathered"
    corner: tuple[int, int]
    mixed: tuple[str, int]
    stock: dict[str, int]
    hands: dict[str, list[Suit]]
    marks: frozenset[int]
    grid: tuple[tuple[int | None, ...], ...]
    extra: dict[str, Any]


class Valued(Event, frozen=True):
    topic = "Valued"
    suit: Suit
    rank: Rank
    mood: Mood
    walls: Walls
    side: Literal["left", "right"]
    blob: bytes
    day: datetime.date
    anything: Any
    either: int | str
    huge: int
    count: int = 7
    unset: int | msgspec.UnsetType = msgspec.UNSET


class Named(Event, frozen=True):
    topic = "Named"
    id: str
    key: str
    type: str
    from_: str
    größe: int
    self: int
    dashed: int = msgspec.field(name="a-b")
    numbered: int = msgspec.field(name="1st")
    reserved: int = msgspec.field(name="__typename")


class Hidden(Event, frozen=True):
    topic = "Hidden"
    how: str
    card: str


class Counted(msgspec.Struct):
    cards: int


class LookAlike(msgspec.Struct):
    how: str
    card: str


ODD_EVENTS = (
    Nothing(),
    Nested(
        owner=Seat("a"),
        tree=Tree(1, (Tree(2),)),
        journey=Walk(2),
        journeys=[Rest(), Walk(1)],
        pair=Pair(1, 2),
        box=Box(5),
        spot=Spot(1, "c"),
        price=Price(4),
        note={"words": "hm"},
        result=Result((Standing(0, 1, 2, (ScoreLine("Long roads", 2),)),)),
    ),
    Gathered(
        corner=(1, 2),
        mixed=("a", 1),
        stock={"tea": 2, "silk": 1},
        hands={"north": [Suit.CUPS]},
        marks=frozenset({10, 9}),
        grid=((1, None),),
        extra={"a": [1]},
    ),
    Valued(
        suit="coins",
        rank=Rank.HIGH,
        mood=Mood.ÉMU,
        walls=Walls.NORTH | Walls.EAST,
        side="left",
        blob=b"hi",
        day=datetime.date(2020, 1, 2),
        anything={"b": None},
        either="x",
        huge=2**40,
    ),
    Named(id="i", key="k", type="t", from_="f", größe=1, self=2, dashed=3, numbered=4, reserved=5),
    *(Hidden(how, "ace") for how in ("counted", "blanked", "masked", "withheld")),
)
_REDACTED = {
    "counted": lambda event: Counted(1),
    "blanked": lambda event: replace(event, card=None),
    "masked": lambda event: LookAlike(event.how, "?"),
    "withheld": lambda event: None,
}


class Attic(Sticks):
    """Sticks, after a setup with every odd event."""

    id, name = "attic", "Attic"
    odd_events = ODD_EVENTS
    event_types = (*Sticks.event_types, Nothing, Nested, Gathered, Valued, Named, Hidden)

    def setup(self, state, chance):
        return [*self.odd_events, *super().setup(state, chance)]

    def evolve(self, state, event):
        return super().evolve(state, event) if type(event) in Sticks.event_types else state

    def view_event(self, event, viewer):
        if type(event) in Sticks.event_types:
            return super().view_event(event, viewer)
        return Shown("Dust rises.", data=_REDACTED[event.how](event) if isinstance(event, Hidden) else event)


OtherSeat = msgspec.defstruct("Seat", [("chair", str)], frozen=True)
OtherNested = msgspec.defstruct(
    "Nested", [("sitter", OtherSeat)], bases=(Event,), namespace={"topic": "Nested"}, frozen=True
)


class Cellar(Attic):
    """Its classes have the names of the attic's, and it has its own use for `payload` and `payload_types`."""

    id, name = "7-cellars", "Cellars"
    odd_events = (OtherNested(OtherSeat("oak")),)
    event_types = (*Sticks.event_types, OtherNested)
    payload_types = ("coal", "wine")

    def payload(self, barrels):
        return 50 * barrels


class AtticNamedEvent(Shape, frozen=True):
    """It has the name that one of the attic's payloads would get."""

    heap: Annotated[int, doc("The sticks that are left.")]


class UndoKind(StrEnum):
    """The server has since taken this name."""

    NONE = "NONE"


class SeatGameView(View, frozen=True):
    """A view."""

    last: Annotated[AtticNamedEvent, doc("The heap.")]
    undo: Annotated[UndoKind, doc("What may be undone.")] = UndoKind.NONE
    luck: Annotated[int | None, doc("A title does not make it a union.", title="Luck")] = None


Resigned = msgspec.defstruct("Resigned", [("mood", str)], bases=(Event,), namespace={"topic": "Resigned"}, frozen=True)


class SeatGame(Attic):
    """The name of its payload would be that of the match's SeatResignedEvent."""

    id, name = "seat", "Seat"
    odd_events = (Resigned("calm"),)
    event_types = (*Sticks.event_types, Resigned)
    view_type = SeatGameView

    def view(self, state, viewer):
        return SeatGameView(AtticNamedEvent(state.heap))
