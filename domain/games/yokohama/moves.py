"""Moves as the steps offer them. A move's details are also the command that its step then carries out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from domain.game import LegalMove, MoveDetails
from domain.games.yokohama.notation import split_payment
from domain.games.yokohama.state import Player
from domain.games.yokohama.terms import Bundle, Item, Kind, Piece, counted, spoken
from domain.shape import Shape, doc


class YokohamaAmount(Shape, frozen=True):
    """So many of one item."""

    item: Annotated[Item, doc("What is counted.")]
    count: Annotated[int, doc("How many, at least 1.")]


Amounts = tuple[YokohamaAmount, ...]


class YokohamaPayment(Shape, frozen=True):
    """Yen that goes to a rival."""

    seat: Annotated[int, doc("Who receives it.")]
    yen: Annotated[int, doc("How much.")]


class YokohamaMove(MoveDetails, frozen=True):
    """What a Yokohama move does, and what to click for it."""

    kind: Annotated[Kind, doc("The kind of move.")]
    tile: Annotated[str | None, doc("The tile's key. Null on LIFT means the hand, and on TAKE_BACK every tile.")] = None
    route: Annotated[tuple[str, ...], doc("MOVE: every tile of the walk, from the start to the goal.")] = ()
    card: Annotated[str | None, doc("The key of the order, technology card or achievement.")] = None
    space: Annotated[str | None, doc("OCCUPY: the key of the Church or Customs space.")] = None
    slot: Annotated[int | None, doc("The card's slot on its board, or the shop space, from 1.")] = None
    piece: Annotated[Piece | None, doc("The piece that is built, or brought from the warehouse.")] = None
    at_power: Annotated[int | None, doc("The power at which the move activates its tile.")] = None
    cost: Annotated[Amounts, doc("All that the player pays, `payments` included.")] = ()
    payments: Annotated[tuple[YokohamaPayment, ...], doc("The part of the cost that goes to rivals.")] = ()
    gain: Annotated[
        Amounts, doc("What it brings, with technologies. For an activation, what the area gives unasked.")
    ] = ()


class Bar(NamedTuple):
    """Why the moves that start with these words are not open. The longest match explains a refusal."""

    words: str
    rule: str
    reason: str


Offers = Iterator[LegalMove | Bar]
_Counts = tuple[tuple[str, int], ...]


@lru_cache(maxsize=2048)
def _amounts(counts: _Counts) -> Amounts:
    held = dict(counts)
    return tuple(YokohamaAmount(item, held[item.lower()]) for item in Item if held.get(item.lower()))


def amounts(counts: Bundle) -> Amounts:
    return _amounts(tuple(counts.items()))


def bundle(counts: Amounts) -> dict[str, int]:
    return {amount.item.lower(): amount.count for amount in counts}


def offer(
    kind: Kind, notation: str, label: str, cost: Bundle | None = None, gain: Bundle | None = None, **details: Any
) -> LegalMove:
    """The same move is the same object every time, so the API encodes it once."""
    paid, gained = tuple(cost.items()) if cost else (), tuple(gain.items()) if gain else ()
    return _offer(kind, notation, label, paid, gained, **details)


@lru_cache(maxsize=8192)
def _offer(kind: Kind, notation: str, label: str, cost: _Counts, gain: _Counts, **details: Any) -> LegalMove:
    move = YokohamaMove(kind, cost=_amounts(cost), gain=_amounts(gain), **details)
    terms = [f"{verb} {spoken(bundle(part))}" for verb, part in (("pay", move.cost), ("gain", move.gain)) if part]
    return LegalMove(notation, f"{label} ({'; '.join(terms)})" if terms else label, move)


def done(label: str) -> LegalMove:
    return offer(Kind.DONE, "done", label)


def details(move: LegalMove) -> YokohamaMove:
    assert isinstance(move.details, YokohamaMove)
    return move.details


def spelt_out(move: LegalMove) -> str:
    """The move with its whole payment, in the words of its label."""
    action, cost = move.notation.partition(" with ")[0], details(move).cost
    return f"{action} with {spoken(bundle(cost))}" if cost else action


def same_action(text: str, offers: Iterable[LegalMove | Bar]) -> list[LegalMove]:
    """The listed moves that differ from the text in nothing but the payment."""
    action = split_payment(text)[0]
    return [move for move in offers if isinstance(move, LegalMove) and split_payment(move.notation)[0] == action]


def affordable(player: Player, move: LegalMove, rule: str = "Y14") -> LegalMove | Bar:
    """Y14: a move is open only to a player who can pay for it in full."""
    for amount in details(move).cost:
        item = amount.item.lower()
        if player.count(item) < amount.count:
            reason = f"That takes {counted(amount.count, item)}, and you have {player.count(item)}."
            return Bar(move.notation, rule, reason)
    return move
