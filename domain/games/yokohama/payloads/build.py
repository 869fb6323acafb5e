"""From a stored event to its payload."""

from collections.abc import Iterable, Iterator

from domain.game import EventPayload, score_key
from domain.games.yokohama import events, keys
from domain.games.yokohama.facts import AnyFact
from domain.games.yokohama.facts.base import Activates, Gains, Pays, Resigns, Says, Triggers
from domain.games.yokohama.facts.cards import Fulfils, GainsAgent, SendsAgent, Slides, TakesCard, TakesToken
from domain.games.yokohama.facts.pieces import Builds, Fetches, Occupies, PlacesStation, Shifts, Travels
from domain.games.yokohama.moves import amounts
from domain.games.yokohama.payloads import effects, shapes
from domain.games.yokohama.payloads.effects import Effect, YokohamaPieceMovedEffect, YokohamaPlace
from domain.games.yokohama.payloads.history import History
from domain.games.yokohama.payloads.transfers import transfers
from domain.games.yokohama.reasons import with_reasons
from domain.games.yokohama.terms import HAND, CardKind, Piece, Zone, is_order, zone_of_post
from domain.results import StoredStanding

_HAND = YokohamaPlace(Zone.HAND)
_DECLINED_STEPS = {key: step for step, key in keys.DECLINES.items()}


def payload(event: events.Outcome, earlier: Iterator[events.Outcome]) -> EventPayload:
    match event:
        case events.CityLaidOut():
            return _city(event)
        case events.OrdersDealt():
            return shapes.YokohamaOrdersDealtEvent(event.seat, event.orders)
        case events.OrderKept():
            return shapes.YokohamaOrderKeptEvent(event.seat, event.kept, event.discarded)
        case events.BoardRefilled():
            filled = zip(History(earlier).gaps(), event.orders + event.technologies, strict=False)
            return shapes.YokohamaBoardRefilledEvent(tuple(_draws(event.board, filled)))
        case events.GameScored():
            return shapes.YokohamaGameScoredEvent(event.ending, tuple(map(_final_score, event.result.standings)))
    assert isinstance(event, events.Played)
    return shapes.YokohamaPlayedEvent(event.seat, tuple(_effects(event, History(earlier))), event.turn.agenda[0].step)


def _card_kind(card: str) -> CardKind:
    return CardKind.ORDER if is_order(card) else CardKind.TECHNOLOGY


def _draws(board: str, filled: Iterable[tuple[int, str]]) -> Iterator[shapes.YokohamaDraw]:
    return (shapes.YokohamaDraw(_card_kind(card), card, board, slot) for slot, card in filled)


def _city(event: events.CityLaidOut) -> shapes.YokohamaCityLaidOutEvent:
    # A store does not keep the order of an event's keys.
    boards = sorted(event.boards.items())
    return shapes.YokohamaCityLaidOutEvent(
        first_player=event.first,
        tiles=tuple(shapes.YokohamaLaidTile(tile.id, tile.slot, tile.site, tile.token) for tile in event.tiles),
        achievements=event.achievements,
        draws=tuple(draw for board, cards in boards for draw in _draws(board, enumerate(cards, 1))),
        stocks=tuple(shapes.YokohamaStartingStock(seat, amounts(stock)) for seat, stock in enumerate(event.stocks)),
        order_deck=event.order_deck,
        technology_deck=event.technology_deck,
    )


def _final_score(standing: StoredStanding) -> shapes.YokohamaFinalScore:
    lines = tuple(shapes.YokohamaFinalLine(score_key(line.name), line.points) for line in standing.breakdown)
    return shapes.YokohamaFinalScore(standing.seat, standing.rank, standing.score, lines)


def _effects(event: events.Played, past: History) -> Iterator[Effect]:
    for fact, reason in with_reasons(type(event), event.seat, event.facts):
        match fact:
            case Pays() | Gains() if reason:
                yield from transfers(event, fact, reason, past)
            case Shifts() | Fetches() | Builds() | Occupies():
                yield _piece_moved(fact)
            case Travels():
                yield effects.YokohamaPresidentMovedEffect(
                    fact.seat, past.president(fact.seat), fact.through, fact.tile
                )
            case Resigns():
                yield effects.YokohamaSeatLeftEffect(fact.seat)
                if origin := past.president(fact.seat):
                    yield effects.YokohamaPresidentMovedEffect(fact.seat, origin, (), None)
            case Slides():
                if slides := _slides(fact, past):
                    yield effects.YokohamaCardsSlidEffect(fact.board, slides)
            case Says():
                yield _said(event, fact, past)
            case _:
                yield _as_stored(fact)
        past.add(fact)


def _tile_or_hand(place: str) -> YokohamaPlace:
    return _HAND if place == HAND else YokohamaPlace(Zone.TILE, place)


def _piece_moved(fact: Shifts | Fetches | Builds | Occupies) -> YokohamaPieceMovedEffect:
    match fact:
        case Shifts():
            source, target = _tile_or_hand(fact.source), _tile_or_hand(fact.target)
            return YokohamaPieceMovedEffect(fact.seat, Piece.ASSISTANT, fact.count, source, target)
        case Fetches():
            return YokohamaPieceMovedEffect(fact.seat, fact.piece, 1, YokohamaPlace(Zone.WAREHOUSE), _HAND)
        case Builds(space=None):
            target = YokohamaPlace(Zone.TRADING_HOUSE_SPACE, fact.tile)
            return YokohamaPieceMovedEffect(fact.seat, Piece.TRADING_HOUSE, 1, _HAND, target)
        case Builds():
            target = YokohamaPlace(Zone.SHOP_SPACE, fact.tile, fact.space)
            return YokohamaPieceMovedEffect(fact.seat, Piece.SHOP, 1, _HAND, target)
        case Occupies():
            target = YokohamaPlace(zone_of_post(fact.post), fact.post)
            return YokohamaPieceMovedEffect(fact.seat, Piece.ASSISTANT, 1, _tile_or_hand(fact.source), target)


def _slides(fact: Slides, past: History) -> tuple[effects.YokohamaSlide, ...]:
    """Gaps from earlier activations are all on the right, so only this activation's takes move a card."""
    emptied = past.emptied_slots()
    old_slots = (slot for slot in range(1, len(fact.cards) + 1) if slot not in emptied)
    moves = enumerate(zip(fact.cards, old_slots, strict=False), 1)
    return tuple(effects.YokohamaSlide(card, old, new) for new, (card, old) in moves if card and old != new)


def _said(event: events.Played, fact: Says, past: History) -> Effect:
    key, value = keys.split(fact.words)
    match key:
        case keys.BEGINS_TURN:
            return effects.YokohamaTurnBeganEffect(fact.seat, int(value))
        case keys.ENDS_TURN:
            return effects.YokohamaTurnEndedEffect(fact.seat)
        case keys.REACHES_FAITH:
            return effects.YokohamaFaithReachedEffect(fact.seat, int(value))
        case keys.USES_TECHNOLOGY:
            return effects.YokohamaTechnologyUsedEffect(fact.seat, event.turn.used[-1])
        case keys.LEAVES_ASSISTANT:
            return effects.YokohamaAssistantLeftEffect(fact.seat, past.activated_tile() or "")
        case keys.LIFTS_FROM_HAND:
            return effects.YokohamaAssistantChosenEffect(fact.seat, _HAND)
        case keys.LIFTS_FROM_TILE:
            return effects.YokohamaAssistantChosenEffect(fact.seat, YokohamaPlace(Zone.TILE, keys.id_of(value)))
    return effects.YokohamaStepDeclinedEffect(fact.seat, _DECLINED_STEPS[key])


def _as_stored(fact: AnyFact) -> Effect:
    """For the facts that hold all that their effect needs."""
    match fact:
        case Activates():
            return effects.YokohamaTileActivatedEffect(fact.seat, fact.tile, fact.power)
        case TakesToken():
            return effects.YokohamaTokenTakenEffect(fact.seat, fact.tile, fact.token)
        case TakesCard():
            return effects.YokohamaCardTakenEffect(fact.seat, _card_kind(fact.card), fact.card, fact.board, fact.slot)
        case Fulfils():
            return effects.YokohamaOrderFulfilledEffect(fact.seat, fact.order)
        case GainsAgent():
            return effects.YokohamaAgentGainedEffect(fact.seat, fact.nation)
        case SendsAgent():
            return effects.YokohamaAgentSentEffect(fact.seat)
        case PlacesStation():
            return effects.YokohamaStationPlacedEffect(fact.seat, fact.tile)
        case Triggers():
            return effects.YokohamaEndTriggeredEffect(fact.seat, fact.ending, fact.last_round)
    raise AssertionError(f"No effect stands for {fact!r}.")
