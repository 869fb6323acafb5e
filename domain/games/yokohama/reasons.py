"""Why each payment and gain of a move was made. Events store no reason, but their type and their facts imply it."""

from collections.abc import Iterable, Iterator

from domain.games.yokohama import events, keys
from domain.games.yokohama.facts import AnyFact
from domain.games.yokohama.facts.base import Activates, Gains, Pays, Says
from domain.games.yokohama.facts.cards import Fulfils, TakesCard, TakesToken
from domain.games.yokohama.facts.pieces import Builds, Occupies
from domain.games.yokohama.terms import Reason, Zone, is_order, zone_of_post

_PAYMENTS: dict[type[events.Played], Reason] = {
    events.AssistantPlaced: Reason.PLACING_FEE,
    events.PresidentMoved: Reason.PRESIDENT_TOLL,
    events.ItemExchanged: Reason.EXCHANGE,
    events.OrderTaken: Reason.SECOND_ORDER,
    events.TechnologyTaken: Reason.TECHNOLOGY_PRICE,
    events.DonationMade: Reason.DONATION,
    events.SpaceOccupied: Reason.CUSTOMS_SALE,
    events.PieceFetched: Reason.WAREHOUSE_PRICE,
    events.OrderFulfilled: Reason.ORDER_COST,
    events.TechnologyUsed: Reason.TECHNOLOGY_USE,
}
# The moves whose gain follows no fact that earns it.
_OWN_GAINS: dict[type[events.Played], Reason] = {
    events.ItemExchanged: Reason.EXCHANGE,
    events.GoodPicked: Reason.PICKED_GOOD,
    events.TechnologyUsed: Reason.TECHNOLOGY_USE,
}
_POST_REWARDS = {
    Zone.CHURCH_SPACE: Reason.CHURCH_REWARD,
    Zone.CUSTOMS_SPACE: Reason.CUSTOMS_REWARD,
    Zone.ACHIEVEMENT: Reason.ACHIEVEMENT_REWARD,
}


def with_reasons(
    kind: type[events.Played], seat: int, facts: Iterable[AnyFact]
) -> Iterator[tuple[AnyFact, Reason | None]]:
    """Each fact of an event of this type and seat, in order. Only `Pays` and `Gains` have a reason."""
    earned = _OWN_GAINS.get(kind)
    for fact in facts:
        if isinstance(fact, Pays):
            reason = _PAYMENTS[kind]
            yield fact, Reason.CANAL_TOLL if reason is Reason.PRESIDENT_TOLL and fact.to is None else reason
        elif not isinstance(fact, Gains):
            earned = _earns(fact) or earned
            yield fact, None
        elif fact.seat != seat and earned is not Reason.STOCK_MARKET:
            yield fact, Reason.TRADING_HOUSE_INCOME
        elif earned is Reason.PRODUCTION and "points" in fact.amounts:
            yield fact, Reason.FULL_POWER
        else:
            yield fact, earned


def _earns(fact: AnyFact) -> Reason | None:
    """The reason for a gain that follows this fact."""
    match fact:
        case Activates():
            return Reason.PRODUCTION
        case TakesToken():
            return Reason.TOKEN_REWARD
        case TakesCard():
            return Reason.FULL_POWER if is_order(fact.card) else Reason.TECHNOLOGY_REWARD
        case Builds():
            return Reason.TRADING_HOUSE_REWARD if fact.space is None else Reason.SHOP_REWARD
        case Occupies():
            return _POST_REWARDS[zone_of_post(fact.post)]
        case Fulfils():
            return Reason.ORDER_REWARD
        case Says() if keys.split(fact.words)[0] == keys.BEGINS_TURN:
            return Reason.STOCK_MARKET
    return None
