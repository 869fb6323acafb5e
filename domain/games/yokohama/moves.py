"""Moves as the steps offer them. A move's details are also the command that its step then carries out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from domain.game import LegalMove, MoveDetails, who
from domain.games.yokohama.names import counted, spoken
from domain.games.yokohama.notation import split_payment, with_payment
from domain.games.yokohama.state import Player
from domain.games.yokohama.terms import Bundle, Item, Kind, Piece, Waste
from domain.language import _, all_of, cached_by_language, current_language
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
    waste: Annotated[
        Waste | None, doc("For an activation, a reason why the area's action will give nothing. Null promises nothing.")
    ] = None


class Bar(msgspec.Struct, frozen=True, gc=False):
    """Why the moves that start with these words are not open. The longest match explains a refusal."""

    words: str
    rule: str
    reason: str
    key: str
    """Names the cause in every language and release."""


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
    return _offer(current_language(), kind, notation, label, paid, gained, **details)


@lru_cache(maxsize=16384)
def _offer(
    language: str, kind: Kind, notation: str, label: str, cost: _Counts, gain: _Counts, **details: Any
) -> LegalMove:
    """`language` is only part of the cache's key. `cached_by_language` would add a call to every listed move."""
    move = YokohamaMove(kind, cost=_amounts(cost), gain=_amounts(gain), **details)
    return LegalMove(notation, _with_terms(label, _spoken_cost(move), bundle(move.gain)), move)


def _spoken_cost(move: YokohamaMove) -> str:
    """Only a placement or a journey can cost yen that a rival gets, so only those say who gets it."""
    cost = bundle(move.cost)
    if not cost:
        return ""
    if not move.payments and not move.route:
        return spoken(cost)
    parts = [
        # Translators: what a move costs, after "pay". The rival is a player's name.
        _("{amounts} to {rival}").format(amounts=counted(each.yen, "yen"), rival=who(each.seat))
        for each in move.payments
    ]
    if rest := cost["yen"] - sum(each.yen for each in move.payments):
        parts.append(_("{amounts} to the supply").format(amounts=counted(rest, "yen")))
    return all_of(parts)


def _with_terms(label: str, cost: str, gain: Bundle) -> str:
    if cost and gain:
        return _("{move} (pay {cost}; gain {gain})").format(move=label, cost=cost, gain=spoken(gain))
    if cost:
        return _("{move} (pay {cost})").format(move=label, cost=cost)
    return _("{move} (gain {gain})").format(move=label, gain=spoken(gain)) if gain else label


def done(label: str) -> LegalMove:
    return offer(Kind.DONE, "done", label)


def details(move: LegalMove) -> YokohamaMove:
    assert isinstance(move.details, YokohamaMove)
    return move.details


def spelt_out(move: LegalMove) -> str:
    """The move's notation with its whole payment."""
    action, cost = move.notation.partition(" with ")[0], details(move).cost
    return f"{action} {with_payment(bundle(cost))}" if cost else action


def same_action(text: str, offers: Iterable[LegalMove | Bar]) -> list[LegalMove]:
    """The listed moves that differ from the text in nothing but the payment."""
    action = split_payment(text)[0]
    return [move for move in offers if isinstance(move, LegalMove) and split_payment(move.notation)[0] == action]


def affordable(player: Player, move: LegalMove, rule: str = "Y14") -> LegalMove | Bar:
    """Y14: a move is open only to a player who can pay for it in full."""
    for amount in details(move).cost:
        item = amount.item.lower()
        if player.count(item) < amount.count:
            return Bar(move.notation, rule, _too_little(item, amount.count, player.count(item)), key="cannot-pay")
    return move


@cached_by_language(maxsize=1024)
def _too_little(item: str, needed: int, held: int) -> str:
    return _("That takes {cost}, and you have {held}.").format(cost=counted(needed, item), held=held)
