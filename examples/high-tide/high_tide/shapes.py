"""What clients see and send. Each name starts with the game's, since it becomes a type of both APIs."""

from typing import Annotated

from kifu.game import Form, MoveDetails, Shape, View, doc


class HighTideOptions(Form, frozen=True):
    """The options of a High Tide match."""

    rounds: Annotated[int, doc("How many turns each seat has.", ge=1, le=50)] = 8


class HighTideDeal(Form, frozen=True):
    """Fixes part of the chance. A list may stop short."""

    boats: Annotated[tuple[str, ...], doc("The first deck from the top: three for each seat, then draws.")] = ()
    tides: Annotated[tuple[tuple[int, ...], ...], doc("Two faces for each turn, in order.", max_length=200)] = ()


class HighTideSeat(Shape, frozen=True):
    """One seat in High Tide."""

    hand: Annotated[tuple[str, ...] | None, doc("Its boats. Null when they are hidden from you.")]
    turns_left: Annotated[int, doc("How many more boats it will launch.")]


class HighTideView(View, frozen=True):
    """A game of High Tide."""

    dice: Annotated[tuple[int, ...], doc("This turn's tide.")]
    deck_size: Annotated[int, doc("The boats that are left in the deck.")]
    discards: Annotated[tuple[str, ...], doc("The boats launched since the last shuffle, oldest first.")]
    seats: Annotated[tuple[HighTideSeat, ...], doc("Every seat, in order.")]


class HighTideMove(MoveDetails, frozen=True):
    """A launch in High Tide."""

    boat: Annotated[str, doc("The boat that it launches.")]
    points: Annotated[int, doc("What it scores.")]
