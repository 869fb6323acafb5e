"""The types of the effects that make up a move.

GraphQL wants one type for each field name across a union, so `seat`, `tile` and `card` are never null in an effect.
"""

from typing import Annotated

from domain.games.yokohama.moves import Amounts
from domain.games.yokohama.terms import CardKind, Ending, Nation, Piece, Reason, Step, Zone
from domain.shape import Shape, doc, union

_Seat = Annotated[int, doc("The seat that acts.")]
_Board = Annotated[str, doc("The key of the board's tile.")]


class YokohamaPlace(Shape, frozen=True):
    """Where an assistant or a building is."""

    zone: Annotated[Zone, doc("The kind of place. A hand or a warehouse is that of the effect's seat.")]
    key: Annotated[str | None, doc("The tile, space or achievement. Null for a hand or a warehouse.")] = None
    slot: Annotated[int | None, doc("SHOP_SPACE: which one, from 1.")] = None


class YokohamaCause(Shape, frozen=True):
    """Why something is paid or gained."""

    reason: Annotated[Reason, doc("The rule that asks for it or gives it.")]
    tile: Annotated[str | None, doc("The tile of a fee or a toll. Otherwise the tile being activated, if any.")] = None
    card: Annotated[str | None, doc("The order, technology, achievement or five-power token concerned.")] = None
    space: Annotated[str | None, doc("The Church or Customs space concerned.")] = None


class YokohamaSlide(Shape, frozen=True):
    """One card that slides along its board."""

    card: Annotated[str, doc("Its key.")]
    from_slot: Annotated[int, doc("The slot that it leaves, from 1.")]
    to_slot: Annotated[int, doc("The slot that it reaches.")]


class _Effect(Shape, frozen=True, tag=True):
    pass


class YokohamaTransferEffect(_Effect, frozen=True):
    """Points, yen, imports or goods change hands."""

    payer: Annotated[int | None, doc("The seat that loses them. Null for the supply.")]
    payee: Annotated[int | None, doc("The seat that gains them. Null for the supply.")]
    amounts: Annotated[Amounts, doc("What changes hands.")]
    cause: Annotated[YokohamaCause, doc("Why.")]


class YokohamaPieceMovedEffect(_Effect, frozen=True):
    """Assistants, a shop or a trading house go from one place to another."""

    seat: Annotated[int, doc("Their owner.")]
    piece: Annotated[Piece, doc("What moves.")]
    count: Annotated[int, doc("How many.")]
    source: Annotated[YokohamaPlace, doc("Where from.")]
    target: Annotated[YokohamaPlace, doc("Where to.")]


class YokohamaPresidentMovedEffect(_Effect, frozen=True):
    """A President enters, walks, jumps or leaves the city. A RULEBOOK recall may find it in the hand already."""

    seat: Annotated[int, doc("Its owner.")]
    origin: Annotated[str | None, doc("The tile that it leaves. Null for the hand.")]
    through: Annotated[tuple[str, ...], doc("The tiles that it crosses, in order. A jump crosses none.")]
    destination: Annotated[str | None, doc("The tile where it stops. Null for the hand.")]


class YokohamaTileActivatedEffect(_Effect, frozen=True):
    """An activation begins."""

    seat: _Seat
    tile: Annotated[str, doc("The tile's key.")]
    power: Annotated[int, doc("From 1 to 5.")]


class YokohamaTokenTakenEffect(_Effect, frozen=True):
    """A five-power token goes from its tile to a seat."""

    seat: _Seat
    tile: Annotated[str, doc("The tile that it leaves.")]
    token: Annotated[str, doc("The token's key.")]


class YokohamaCardTakenEffect(_Effect, frozen=True):
    """A card leaves a board. An order goes to the seat's hand, and a technology to its technologies."""

    seat: _Seat
    card_kind: Annotated[CardKind, doc("An order or a technology.")]
    card: Annotated[str, doc("The card's key.")]
    board: _Board
    slot: Annotated[int, doc("The slot that it leaves empty, from 1.")]


class YokohamaCardsSlidEffect(_Effect, frozen=True):
    """A board's cards slide left. If the deck fills the gaps, that is the next event."""

    board: _Board
    slides: Annotated[tuple[YokohamaSlide, ...], doc("The cards that move, from left to right. At least one.")]


class YokohamaOrderFulfilledEffect(_Effect, frozen=True):
    """An order goes from a seat's hand to its fulfilled orders."""

    seat: _Seat
    card: Annotated[str, doc("The order's key.")]


class YokohamaAgentGainedEffect(_Effect, frozen=True):
    """A foreign agent goes from the supply to a seat."""

    seat: _Seat
    nation: Annotated[Nation, doc("The agent's nation.")]


class YokohamaAgentSentEffect(_Effect, frozen=True):
    """One more of a seat's foreign agents is used. The next effect names the tile."""

    seat: _Seat


class YokohamaStationPlacedEffect(_Effect, frozen=True):
    """The station goes on a tile, for good."""

    seat: _Seat
    tile: Annotated[str, doc("The tile's key.")]


class YokohamaEndTriggeredEffect(_Effect, frozen=True):
    """The last round is set."""

    seat: _Seat
    ending: Annotated[Ending, doc("What triggers the end.")]
    last_round: Annotated[int, doc("The final round.")]


class YokohamaSeatLeftEffect(_Effect, frozen=True):
    """A seat is out of the game. If it had yet to keep an order, both go to its discards."""

    seat: Annotated[int, doc("The seat. The match's own event says why it left.")]


class YokohamaTurnBeganEffect(_Effect, frozen=True):
    """A turn begins."""

    seat: Annotated[int, doc("Whose turn it is.")]
    round: Annotated[int, doc("From 1.")]


class YokohamaTurnEndedEffect(_Effect, frozen=True):
    """A seat ends its turn."""

    seat: _Seat


class YokohamaFaithReachedEffect(_Effect, frozen=True):
    """A donation adds to the faith of this activation."""

    seat: _Seat
    faith: Annotated[int, doc("The new total.")]


class YokohamaTechnologyUsedEffect(_Effect, frozen=True):
    """A once-a-turn technology is spent for this turn."""

    seat: _Seat
    card: Annotated[str, doc("The card's key.")]


class YokohamaAssistantLeftEffect(_Effect, frozen=True):
    """One assistant stays on the activated tile, thanks to the Telephone."""

    seat: _Seat
    tile: Annotated[str, doc("The tile's key.")]


class YokohamaAssistantChosenEffect(_Effect, frozen=True):
    """An assistant is chosen for an assistant move. It stays where it is until the seat's next move."""

    seat: _Seat
    source: Annotated[YokohamaPlace, doc("Where it is.")]


class YokohamaStepDeclinedEffect(_Effect, frozen=True):
    """A seat declines what remains of a step."""

    seat: _Seat
    step: Annotated[Step, doc("The step.")]


Effect = Annotated[
    YokohamaTransferEffect
    | YokohamaPieceMovedEffect
    | YokohamaPresidentMovedEffect
    | YokohamaTileActivatedEffect
    | YokohamaTokenTakenEffect
    | YokohamaCardTakenEffect
    | YokohamaCardsSlidEffect
    | YokohamaOrderFulfilledEffect
    | YokohamaAgentGainedEffect
    | YokohamaAgentSentEffect
    | YokohamaStationPlacedEffect
    | YokohamaEndTriggeredEffect
    | YokohamaSeatLeftEffect
    | YokohamaTurnBeganEffect
    | YokohamaTurnEndedEffect
    | YokohamaFaithReachedEffect
    | YokohamaTechnologyUsedEffect
    | YokohamaAssistantLeftEffect
    | YokohamaAssistantChosenEffect
    | YokohamaStepDeclinedEffect,
    union("YokohamaEffect", "One thing that a Yokohama move does."),
]
