"""The types of the payloads. They hold keys and figures, and no text for people."""

from typing import Annotated

from domain.game import EventPayload
from domain.games.yokohama.moves import Amounts
from domain.games.yokohama.payloads.effects import Effect
from domain.games.yokohama.terms import CardKind, Ending, Step
from domain.shape import Shape, doc


class YokohamaLaidTile(Shape, frozen=True):
    """A tile as setup lays it."""

    key: Annotated[str, doc("Such as silk-mill-1.")]
    slot: Annotated[str, doc("Its place in the layout, such as r2-c1.")]
    site: Annotated[str | None, doc("The key of its building site. Null on the Canal.")]
    token: Annotated[str | None, doc("The key of its five-power token. Null on the Canal.")]


class YokohamaDraw(Shape, frozen=True):
    """A card that goes from its deck to an empty slot."""

    card_kind: Annotated[CardKind, doc("Which deck it comes from.")]
    card: Annotated[str, doc("Its key.")]
    board: Annotated[str, doc("The key of the board's tile.")]
    slot: Annotated[int, doc("From 1 on the left.")]


class YokohamaStartingStock(Shape, frozen=True):
    """The yen and goods that a seat starts with."""

    seat: Annotated[int, doc("The seat's index.")]
    amounts: Annotated[Amounts, doc("What it gets from the supply.")]


class YokohamaFinalLine(Shape, frozen=True):
    """One source of a final score."""

    key: Annotated[str, doc("The key of the result's score line, such as foreign-agents.")]
    points: Annotated[int, doc("The points.")]


class YokohamaFinalScore(Shape, frozen=True):
    """One seat's final scoring."""

    seat: Annotated[int, doc("The seat's index.")]
    rank: Annotated[int, doc("1 is best.")]
    score: Annotated[int, doc("The total.")]
    lines: Annotated[tuple[YokohamaFinalLine, ...], doc("Lines that sum to the score.")]


class YokohamaCityLaidOutEvent(EventPayload, frozen=True):
    """Setup lays out the city, the boards and the players' stocks."""

    first_player: Annotated[int, doc("The seat that starts each round.")]
    tiles: Annotated[tuple[YokohamaLaidTile, ...], doc("The city, row by row.")]
    achievements: Annotated[tuple[str, ...], doc("The keys of the three in play.")]
    draws: Annotated[tuple[YokohamaDraw, ...], doc("The cards that fill the boards.")]
    stocks: Annotated[tuple[YokohamaStartingStock, ...], doc("By seat.")]
    order_deck: Annotated[int, doc("The orders in the deck after these draws, before hands are dealt.")]
    technology_deck: Annotated[int, doc("The technologies in the deck after these draws.")]


class YokohamaOrdersDealtEvent(EventPayload, frozen=True):
    """Orders go from the deck to a seat, which will keep one."""

    seat: Annotated[int, doc("The seat's index.")]
    orders: Annotated[tuple[str, ...], doc("Their keys.")]


class YokohamaOrderKeptEvent(EventPayload, frozen=True):
    """A seat chooses its first order."""

    seat: Annotated[int, doc("The seat's index.")]
    kept_order: Annotated[str, doc("The key of the order that goes to its hand.")]
    discarded_orders: Annotated[tuple[str, ...], doc("The keys of those that go to its discards.")]


class YokohamaBoardRefilledEvent(EventPayload, frozen=True):
    """The deck fills a board's empty slots."""

    draws: Annotated[tuple[YokohamaDraw, ...], doc("From left to right.")]


class YokohamaGameScoredEvent(EventPayload, frozen=True):
    """The game is over, and final scoring is done."""

    ended_by: Annotated[Ending, doc("Why it is over.")]
    final_scores: Annotated[tuple[YokohamaFinalScore, ...], doc("Every seat, best first.")]


class YokohamaPlayedEvent(EventPayload, frozen=True):
    """A public move, the start of the first turn, or a seat's leaving. The event's `type` says which."""

    seat: Annotated[int, doc("The seat that acts.")]
    effects: Annotated[tuple[Effect, ...], doc("All that happens, in order.")]
    next_step: Annotated[Step, doc("The step that the game then waits at.")]


PAYLOAD_TYPES: tuple[type[EventPayload], ...] = (
    YokohamaCityLaidOutEvent,
    YokohamaOrdersDealtEvent,
    YokohamaOrderKeptEvent,
    YokohamaBoardRefilledEvent,
    YokohamaGameScoredEvent,
    YokohamaPlayedEvent,
)
