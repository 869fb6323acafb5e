"""Payments and gains as effects, each with its cause."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.games.yokohama import technologies
from domain.games.yokohama.components import parse, published
from domain.games.yokohama.events import Played
from domain.games.yokohama.facts.base import Gains, Pays
from domain.games.yokohama.facts.cards import Fulfils, TakesCard, TakesToken
from domain.games.yokohama.facts.pieces import Occupies, Shifts
from domain.games.yokohama.moves import amounts
from domain.games.yokohama.payloads.effects import YokohamaCause, YokohamaTransferEffect
from domain.games.yokohama.payloads.history import History
from domain.games.yokohama.technologies import Occasion
from domain.games.yokohama.terms import CANAL, Reason, technology_of

_OCCASIONS = {
    Reason.ORDER_REWARD: Occasion.ORDER,
    Reason.CUSTOMS_REWARD: Occasion.CUSTOMS,
    Reason.CHURCH_REWARD: Occasion.CHURCH,
    Reason.SHOP_REWARD: Occasion.SHOP,
    Reason.TRADING_HOUSE_REWARD: Occasion.TRADING_HOUSE,
    Reason.TECHNOLOGY_REWARD: Occasion.TECHNOLOGY,
}


def transfers(event: Played, fact: Pays | Gains, reason: Reason, past: History) -> list[YokohamaTransferEffect]:
    """A stored gain includes what technologies add to it. Here each of those is a transfer of its own, after it."""
    cause = _cause(event, fact, reason, past)
    if isinstance(fact, Pays):
        return [YokohamaTransferEffect(fact.seat, fact.to, amounts(fact.amounts), cause)]
    rest, bonuses = dict(fact.amounts), []
    for card, item, count in _bonuses(fact, cause, past):
        rest[item] -= count
        bonus_cause = replace(cause, reason=Reason.TECHNOLOGY_BONUS, card=card)
        bonuses.append(YokohamaTransferEffect(None, fact.seat, amounts({item: count}), bonus_cause))
    if not any(rest.values()):
        return bonuses
    return [YokohamaTransferEffect(None, fact.seat, amounts(rest), cause), *bonuses]


def _bonuses(gain: Gains, cause: YokohamaCause, past: History) -> Iterator[tuple[str, str, int]]:
    occasion = _OCCASIONS.get(cause.reason)
    # Finding a seat's technologies reads many events, so it is left out where none can apply.
    if technologies.may_be_boosted(gain.amounts, occasion):
        cards = [card for card in past.technologies(gain.seat) if card != cause.card]
        yield from technologies.boosts_within(parse(published()), cards, gain.amounts, occasion)


def _cause(event: Played, fact: Pays | Gains, reason: Reason, past: History) -> YokohamaCause:
    match reason:
        case Reason.PLACING_FEE:
            return YokohamaCause(reason, next(each.target for each in event.facts if isinstance(each, Shifts)))
        case Reason.PRESIDENT_TOLL if isinstance(fact, Pays) and fact.to is not None:
            return YokohamaCause(reason, past.president(fact.to))
        case Reason.CANAL_TOLL:
            return YokohamaCause(reason, CANAL)
        case Reason.STOCK_MARKET:
            cards = (card for card in past.technologies(fact.seat) if technology_of(card) == "stock-market")
            return YokohamaCause(reason, card=next(cards, None))
        case Reason.CHURCH_REWARD | Reason.CUSTOMS_REWARD | Reason.CUSTOMS_SALE:
            space = next(each.post for each in event.facts if isinstance(each, Occupies))
            return YokohamaCause(reason, past.activated_tile(), space=space)
    return YokohamaCause(reason, past.activated_tile(), _card(event, reason))


def _card(event: Played, reason: Reason) -> str | None:
    """A move has at most one fact of each of these kinds."""
    match reason:
        case Reason.SECOND_ORDER | Reason.TECHNOLOGY_PRICE | Reason.TECHNOLOGY_REWARD:
            return next(fact.card for fact in event.facts if isinstance(fact, TakesCard))
        case Reason.ORDER_COST | Reason.ORDER_REWARD:
            return next(fact.order for fact in event.facts if isinstance(fact, Fulfils))
        case Reason.TOKEN_REWARD:
            return next(fact.token for fact in event.facts if isinstance(fact, TakesToken))
        case Reason.ACHIEVEMENT_REWARD:
            return next(fact.post for fact in event.facts if isinstance(fact, Occupies))
        case Reason.TECHNOLOGY_USE:
            return event.turn.used[-1]
    return None
