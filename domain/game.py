"""The Game protocol: all that matches, undo, audit, clocks, bots and tournaments know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import Annotated, Any, ClassVar, Generic, TypeVar

import msgspec

from domain.chance import Chance, Script
from domain.shape import Form, Shape, doc

State = TypeVar("State")


class Event(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True, gc=False):
    """An outcome. It is stored as JSON under its `topic`, for good. No floats.

    A new field with a default needs nothing more. Any other change needs `former_topics` or `upcasters`.
    """

    topic: ClassVar[str]
    reveals: ClassVar[bool] = False
    """It shows someone a card, or a rival's sealed move. Free undo stops here."""
    sealed: ClassVar[bool] = False
    """It is a whole move, made in secret while other seats make theirs. Its notation is secret too."""
    former_topics: ClassVar[tuple[str, ...]] = ()
    """The topics under which earlier releases stored it."""
    upcasters: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()
    """Each turns an older shape of its JSON into the next, oldest first, and returns any newer shape unchanged."""


class GameFault(Exception):
    """A game broke the protocol, so nothing of the command may be stored. It is no Refusal: the player did no wrong."""


class Viewer(msgspec.Struct, frozen=True):
    """One seat, a spectator, or someone to whom every seat's secrets are open. Nobody sees a deck's order."""

    seat: int | None = None
    sees_all: bool = False

    def knows(self, seat: int) -> bool:
        return self.sees_all or self.seat == seat


SPECTATOR = Viewer()
ALL_SEEING = Viewer(sees_all=True)


class Shown(msgspec.Struct, frozen=True):
    """An event as one viewer sees it. `data` is None when it is secret. `text` names seats with `who`."""

    text: str
    seat: int | None = None
    data: msgspec.Struct | None = None


def who(seat: int) -> str:
    """Stands for a seat in a sentence or a move's label. The server puts the player's name there."""
    return f"{{seat:{seat}}}"


class View(Shape, frozen=True, tag=True):
    """All that a client needs to draw a game. Each game has its own type."""


class MoveDetails(Shape, frozen=True, tag=True):
    """What a move does, as data. Each game has its own type."""


class EventPayload(Shape, frozen=True, tag=True):
    """What happened in an event, as data. The match and each game have their own types."""


class LegalMove(Shape, frozen=True):
    """A move that is open to the seat now."""

    notation: Annotated[str, doc("The text to send to play it.")]
    label: Annotated[str, doc("What it does, for a person.")]
    details: Annotated[MoveDetails, doc("What it does, for a program.")]


# A game's own events may embed these three shapes. With `omit_defaults`, a new optional field changes no stored byte.
class ScoreLine(Shape, frozen=True, omit_defaults=True):
    """One source of points."""

    name: Annotated[str, doc("Where the points come from.")]
    points: Annotated[int, doc("The points. A penalty is negative.")]
    key: Annotated[
        str | None, doc("Names the line in every language, such as `foreign-agents`. A record has none.")
    ] = None


def score_key(stored_name: str) -> str:
    """The key of the score line that events store under this name."""
    return "-".join(stored_name.lower().split())


class Standing(Shape, frozen=True, omit_defaults=True):
    """How one seat finished."""

    seat: Annotated[int, doc("The seat's index.")]
    rank: Annotated[int, doc("1 is best. Seats that share a place share its rank, and the next ranks are skipped.")]
    score: Annotated[int, doc("The total.")]
    breakdown: Annotated[tuple[ScoreLine, ...], doc("Lines that sum to the score.")]


class Result(Shape, frozen=True, omit_defaults=True):
    """How a match ended."""

    standings: Annotated[tuple[Standing, ...], doc("Every seat, best first.")]


class NoChoice(Form, frozen=True):
    """For a game with no options, or no deal."""


class Game(ABC, Generic[State]):
    """A game as pure functions. Whatever reads a state must work after any event, also in the middle of a move."""

    id: str
    name: str
    min_seats: int
    max_seats: int
    rules_version: int = 1
    same_draws_since: int = 1
    """The oldest rules version that drew the same cards from a seed. `kifu verify` checks the cards of its records."""
    same_play_since: int | None = None
    """The oldest version since which only scoring has changed. `kifu verify` also checks that its moves are legal."""
    event_types: Sequence[type[Event]]
    view_type: type[View]
    details_type: type[MoveDetails]
    payload_types: Sequence[type[EventPayload]] = ()
    """Every type that `payload` returns. If there are none, kifu derives one from each of the `event_types`."""
    options_type: type[Form] = NoChoice
    deal_type: type[Form] = NoChoice
    daily_options: dict[str, Any] | None = None
    """The options of the game's solo daily challenge, if it has one."""
    cooperative: bool = False
    """The seats win or lose together, so the game's matches are unrated."""

    def choices(self, option: str) -> Sequence[str]:
        """The values of a text option that only the host knows, such as the sheets that it loaded."""
        return ()

    def components(self, options: Any) -> bytes:
        """The boards and cards that these options call for, as JSON. A match pins them. Refuses bad options."""
        return b"{}"

    @abstractmethod
    def initial(self, seats: int, options: Any, components: bytes, first_seat: int | None = None) -> State:
        """The state before any event. A tournament passes `first_seat`; otherwise the rules choose who starts."""

    def script(self, state: State, deal: Any) -> Script:
        """Turn a deal into the cards on top of each deck, given the initial state. Refuses an impossible deal."""
        return {}

    @abstractmethod
    def setup(self, state: State, chance: Chance) -> Sequence[Event]:
        """The opening events."""

    @abstractmethod
    def to_act(self, state: State) -> tuple[int, ...]:
        """The seats with a decision to make, in rising order. It only reads, and runs after every event."""

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> Sequence[LegalMove]:
        """Every move open to the seat. Empty exactly when it is not to act."""

    def canonical(self, state: State, seat: int, move: str) -> str:
        """The notation under which `legal_moves` lists a move as a person typed it. Only called for a legal move."""
        return " ".join(move.lower().split())

    @abstractmethod
    def decide(self, state: State, seat: int, move: str, chance: Chance) -> Sequence[Event]:
        """The events of a listed move, at least one, or a Refusal that names the rule."""

    @abstractmethod
    def resign(self, state: State, seat: int, chance: Chance) -> Sequence[Event]:
        """Take the seat out, at any time. It ranks below all who stay or leave later. A lone survivor wins at once.

        In a co-operative game the seat only has to act no more. The game may go on, or end for everyone.
        """

    @abstractmethod
    def evolve(self, state: State, event: Any) -> State:
        """The next state. It checks no rule, computes no score and never fails."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> View:
        """What the viewer may see, built from permitted fields."""

    @abstractmethod
    def view_event(self, event: Any, viewer: Viewer) -> Shown:
        """What the viewer may see of an event."""

    def payload(self, data: Any, earlier: Iterator[Any]) -> EventPayload | None:
        """An event for programs, from the `data` that `view_event` gave a viewer. So it cannot leak.

        `earlier` gives the same viewer's `data` of the events before it, newest first, without those that were undone.
        It is called only if the game has `payload_types`, and must then give one of them for all data.
        """
        return None

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's public running score."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """Ranks and scores as the events gave them, or None until the end. It places each seat exactly once."""

    def score_line_name(self, key: str) -> str:
        """What people read for a line of `result`. The name that `result` gives is stored, so reword it only here."""
        return key

    def progress_text(self, view: Any) -> str | None:
        """How far play has come, in a few words, such as "Round 2 of 4". It gets a spectator's view, so it cannot leak.

        With None, a tournament's referees see the number of moves.
        """
        return None

    def preview(self, state: State, seat: int, move: str) -> Sequence[Event]:
        """Events that show what a move would do, up to the first that would reveal anything. Never stored."""
        events = self.decide(state, seat, move, Chance(""))
        return list(takewhile(lambda event: not event.reveals, events))

    def default_move(self, state: State, seat: int) -> str:
        """What a seat plays when its time is up. Played again and again, it must end the turn and the game."""
        return self.legal_moves(state, seat)[0].notation

    @staticmethod
    def strong_move(view: Any, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
        """The stronger bot's choice, from the seat's own view. It runs in another process."""
        return random.choice(moves).notation
