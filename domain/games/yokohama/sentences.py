"""Each event as one viewer sees it, with its sentence for the log.

The match's own events tell of a resignation and give the final scores, so these sentences do neither.
"""

from itertools import groupby

import msgspec

from domain.game import Shown, Viewer, who
from domain.games.yokohama import events, wording
from domain.games.yokohama.components import parse, published
from domain.games.yokohama.facts import AnyFact
from domain.games.yokohama.facts.base import Activates, Gains, Pays, Resigns, Says, Triggers
from domain.games.yokohama.facts.cards import Fulfils, GainsAgent, SendsAgent, TakesCard, TakesToken
from domain.games.yokohama.facts.pieces import Builds, Fetches, Occupies, PlacesStation, Shifts, Travels
from domain.games.yokohama.names import card_name, nation_name, space_name, spoken
from domain.games.yokohama.reasons import with_reasons
from domain.games.yokohama.terms import HAND, Piece, Reason, Zone, title, zone_of_post
from domain.games.yokohama.tile_names import tile_name
from domain.language import N_, _, all_of, cached_by_language, ngettext

_BOARDS = {
    "port": N_("The Port board is refilled with {cards}."),
    "dock": N_("The Dock board is refilled with {cards}."),
    "laboratory": N_("The Laboratory board is refilled with {cards}."),
    "research-center": N_("The Research Center board is refilled with {cards}."),
}
_PAYMENTS = {
    Reason.PLACING_FEE: N_("pays {amounts} to {rival} for placing beside their President"),
    Reason.PRESIDENT_TOLL: N_("pays {amounts} to {rival} as a toll for meeting their President"),
    Reason.CANAL_TOLL: N_("pays {amounts} to the supply to cross the Canal"),
    Reason.SECOND_ORDER: N_("pays {amounts} to the supply for a second order"),
    Reason.TECHNOLOGY_PRICE: N_("pays {amounts} to the supply for a technology"),
    Reason.DONATION: N_("donates {amounts} to the Church"),
    Reason.CUSTOMS_SALE: N_("sells {amounts} at Customs"),
    Reason.WAREHOUSE_PRICE: N_("pays {amounts} to the supply for that building"),
    Reason.ORDER_COST: N_("pays {amounts} for that order"),
    Reason.EXCHANGE: N_("pays {amounts} for an exchange in Chinatown"),
    Reason.TECHNOLOGY_USE: N_("pays {amounts} for its effect"),
}
# Any other gain comes just after the phrase that explains it.
_GAINS = {
    Reason.FULL_POWER: N_("gains {amounts} for full power"),
    Reason.TRADING_HOUSE_INCOME: N_("gains {amounts} from the supply, as their trading house stands there"),
    Reason.PICKED_GOOD: N_("picks {amounts} as a reward"),
    Reason.STOCK_MARKET: N_("gains {amounts} from the Stock Market"),
}
_FETCHES = {
    Piece.ASSISTANT: N_("brings an assistant from the warehouse"),
    Piece.SHOP: N_("brings a shop from the warehouse"),
    Piece.TRADING_HOUSE: N_("brings a trading house from the warehouse"),
}


def shown(event: events.Outcome, viewer: Viewer) -> Shown:
    if isinstance(event, events.Played):
        return Shown(_move(type(event), event.seat, msgspec.json.encode(event.facts)), event.seat, event)
    match event:
        case events.CityLaidOut():
            text = _("The city is laid out. {who} is the first player.").format(who=who(event.first))
            return Shown(text, None, event)
        case events.OrdersDealt() if viewer.knows(event.seat):
            text = _("{who} is dealt {orders}.").format(who=who(event.seat), orders=_cards(event.orders))
            return Shown(text, event.seat, event)
        case events.OrdersDealt():
            count = len(event.orders)
            text = ngettext("{who} is dealt {count} order.", "{who} is dealt {count} orders.", count)
            return Shown(text.format(who=who(event.seat), count=count), event.seat)
        case events.OrderKept() if viewer.knows(event.seat):
            text = _("{who} keeps {order}.").format(who=who(event.seat), order=_card(event.kept))
            return Shown(text, event.seat, event)
        case events.OrderKept():
            return Shown(_("{who} keeps an order.").format(who=who(event.seat)), event.seat)
        case events.BoardRefilled():
            return Shown(_(_BOARDS[event.board]).format(cards=_cards(event.orders + event.technologies)), None, event)
    assert isinstance(event, events.GameScored)
    return Shown(_("The game is over, as {ending}.").format(ending=wording.ending(event.ending)), None, event)


@cached_by_language(maxsize=512)
def _card(card: str) -> str:
    """An order's number tells a player nothing, so its face goes with it."""
    order = parse(published()).orders.get(card)
    if order is None:
        return card_name(card)
    # Translators: an order card, the goods that it asks for, and what it gives.
    text = _("{order} ({cost} for {reward})")
    return text.format(order=card_name(card), cost=spoken(order.cost), reward=spoken(order.reward))


def _cards(cards: tuple[str, ...]) -> str:
    return all_of(map(_card, cards))


# A payload reads earlier events through `shown`, so this must be cheap. Facts hold dicts, which are no keys.
@cached_by_language(maxsize=8192)
def _move(kind: type[events.Played], seat: int, encoded_facts: bytes) -> str:
    facts = msgspec.json.decode(encoded_facts, type=tuple[AnyFact, ...])
    told = [(fact.seat, text) for fact, reason in with_reasons(kind, seat, facts) if (text := _phrase(fact, reason))]
    return " ".join(
        # Translators: a player, and a list of the phrases that start with a verb, such as "ends the turn".
        _("{who} {deeds}.").format(who=who(subject), deeds=all_of(text for _seat, text in run))
        for subject, run in groupby(told, lambda each: each[0])
    )


def _phrase(fact: AnyFact, reason: Reason | None) -> str:
    """What the fact's seat does, to follow its name. Empty when it goes without saying."""
    match fact:
        case Pays() if reason:
            rival = "" if fact.to is None else who(fact.to)
            return _(_PAYMENTS[reason]).format(amounts=spoken(fact.amounts), rival=rival)
        case Gains():
            text = _(_GAINS[reason]) if reason in _GAINS else _("gains {amounts}")
            return text.format(amounts=spoken(fact.amounts))
        case Activates():
            return _("activates {tile} at power {power}").format(tile=tile_name(fact.tile).the, power=fact.power)
        case Triggers():
            text = _("makes round {number} the last ({ending})")
            return text.format(number=fact.last_round, ending=wording.ending(fact.ending))
        case Resigns():
            return _("takes the President out of play, leaving all other pieces where they are")
        case Says():
            return wording.phrase(fact.words)
        case Shifts():
            return _shift(fact)
        case Travels():
            return _journey(fact)
        case Occupies():
            return _post(fact.post)
    return _other_phrase(fact)


def _other_phrase(fact: AnyFact) -> str:
    match fact:
        case Fetches():
            return _(_FETCHES[fact.piece])
        case Builds(space=None):
            return _("builds a trading house {on_tile}").format(on_tile=tile_name(fact.tile).on)
        case Builds():
            return _("builds a shop {on_tile}").format(on_tile=tile_name(fact.tile).on)
        case PlacesStation():
            return _("puts the station {on_tile}").format(on_tile=tile_name(fact.tile).on)
        case TakesToken():
            return _("takes the five-power token")
        case TakesCard():
            return _("takes {card} from slot {slot}").format(card=_card_in_slot(fact), slot=fact.slot)
        case Fulfils():
            return _("fulfils {order}").format(order=card_name(fact.order))
        case GainsAgent():
            return _("gains a foreign agent ({nation})").format(nation=nation_name(fact.nation))
        case SendsAgent():
            return _("sends a foreign agent")
    return ""


def _card_in_slot(take: TakesCard) -> str:
    """A technology goes with the figures that make its price."""
    data = parse(published())
    if take.card not in data.technology_cards:
        return _card(take.card)
    cost, surcharge = data.technology(take.card).cost, data.prices.surcharges[take.slot - 1]
    text = _("{technology} (cost {cost}, surcharge {surcharge})") if surcharge else _("{technology} (cost {cost})")
    return text.format(technology=card_name(take.card), cost=cost, surcharge=surcharge)


def _shift(fact: Shifts) -> str:
    if fact.source == HAND:
        return _("places an assistant {on_tile}").format(on_tile=tile_name(fact.target).on)
    source = tile_name(fact.source).from_
    if fact.target == HAND:
        text = ngettext(
            "takes back {count} assistant {from_tile}", "takes back {count} assistants {from_tile}", fact.count
        )
        return text.format(count=fact.count, from_tile=source)
    return _("moves an assistant {from_tile} {to_tile}").format(from_tile=source, to_tile=tile_name(fact.target).to)


def _journey(fact: Travels) -> str:
    if fact.tile is None:
        return _("recalls the President")
    goal = tile_name(fact.tile).to
    if not fact.through:
        return _("takes the President {to_tile}").format(to_tile=goal)
    crossed = all_of(tile_name(tile).the for tile in fact.through)
    return _("takes the President through {tiles} {to_tile}").format(tiles=crossed, to_tile=goal)


def _post(post: str) -> str:
    if zone_of_post(post) is not Zone.ACHIEVEMENT:
        return _("puts an assistant on {space}").format(space=space_name(post))
    achievement = parse(published()).achievements.get(post)
    condition = _(achievement.description).removesuffix(".") if achievement else title(post)
    return _("claims the achievement “{condition}”").format(condition=condition)
