"""The boards of cards: Port and Dock (Y41 to Y44), Laboratory and Research Center (Y45 to Y49)."""

from domain.games.yokohama import technologies
from domain.games.yokohama.components import action
from domain.games.yokohama.draft import Draft, Refill, StepRules
from domain.games.yokohama.facts.cards import Slides, TakesCard
from domain.games.yokohama.facts.pieces import PlacesStation
from domain.games.yokohama.flags import check_for_agent
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, bundle, done, offer
from domain.games.yokohama.names import card_name, counted
from domain.games.yokohama.notation import with_imports
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.terms import CANAL, Bundle, Ending, Kind, Step
from domain.games.yokohama.tile_names import tile_name
from domain.language import _, cached_by_language


@cached_by_language(maxsize=1024)
def _taking(card: str, slot: int) -> str:
    return _("Take {card} from slot {slot}").format(card=card_name(card), slot=slot)


@cached_by_language(maxsize=1024)
def _price(units: int, rate: int, held_yen: int, held_imports: int) -> str:
    if units > 1:
        text = _("It costs {imports} or {yen}, in any mix. You have {held_yen} and {held_imports}.")
    else:
        text = _("It costs {imports} or {yen}. You have {held_yen} and {held_imports}.")
    return text.format(
        imports=counted(units, "imports"),
        yen=counted(units * rate, "yen"),
        held_yen=counted(held_yen, "yen"),
        held_imports=counted(held_imports, "imports"),
    )


def _ways_to_pay(state: State, kind: Kind, slot: int, card: str, units: int, gain: Bundle, rule: str) -> Offers:
    """Each unit is an import or its price in yen, in any mix. The notation names only the imports."""
    player, rate = state.mover, state.data.prices.yen_per_import
    label = _taking(card, slot)
    if units:
        yield Bar(f"take {card}", rule, _price(units, rate, player.yen, player.imports), key="cannot-pay")
    else:
        yield Bar(f"take {card}", rule, _("There is nothing to pay for that card."), key="wrong-payment")
    for imports in range(min(units, player.imports) + 1):
        if (yen := (units - imports) * rate) <= player.yen:
            notation = f"take {card} {with_imports(imports)}" if imports else f"take {card}"
            cost = {"yen": yen, "imports": imports}
            yield offer(kind, notation, label, cost, gain, tile=state.turn.tile, card=card, slot=slot)


def _order_offers(state: State) -> Offers:
    if len(state.mover.orders) >= state.data.limits.orders_in_hand:  # Y42
        return
    reach, second = state.task.left, bool(state.task.chosen)
    # V9: in the RULEBOOK the points for full power come with the first card.
    points = state.data.scoring.order_board_by_power[state.turn.power - 1] if state.rulebook and not second else 0
    yield done(_("Take no more orders") if second else _("Take no order"))
    yield Bar("take", "Y41", _("No order on this board has that id."), key="unknown-order")
    for slot, card in enumerate(state.boards[state.turn.tile], 1):
        if card and slot > reach:
            reason = _("Power {power} reaches only slots 1 to {reach}.").format(power=state.turn.power, reach=reach)
            yield Bar(f"take {card}", "Y41", reason, key="slot-out-of-reach")
        elif card:
            yield from _ways_to_pay(state, Kind.TAKE_ORDER, slot, card, int(second), {"points": points}, "Y41")


def _take(draft: Draft, move: YokohamaMove) -> str:
    assert move.card and move.slot
    draft.pay(move)
    draft.record(TakesCard(draft.seat, draft.state.turn.tile, move.slot, move.card))
    draft.gain(bundle(move.gain))
    return move.card


def take_order(draft: Draft, move: YokohamaMove) -> None:
    task, card = draft.state.task, _take(draft, move)
    if task.chosen:
        draft.become()
    else:
        draft.become(Task(Step.ORDERS, task.left, (card,)), Task(Step.REFILL))


def _technology_offers(state: State) -> Offers:
    data, mine = state.data, technologies.owned(state)
    fee = int(len(mine) >= data.limits.technologies_without_fee)
    yield done(_("Take no technology"))
    yield Bar("take", "Y45", _("Name one card of this board by its id."), key="unknown-technology")
    for slot, card in enumerate(state.boards[state.turn.tile], 1):
        if card and data.technology_cards[card] in mine:
            reason = _("You own {technology} already.").format(technology=card_name(card))
            yield Bar(f"take {card}", "Y48", reason, key="technology-already-owned")
        elif card:
            shortfall = max(0, data.technology(card).cost + data.prices.surcharges[slot - 1] - state.task.left)
            gain, rule = technologies.reward_for_taking(state, card), "Y47" if fee else "Y46"
            yield from _ways_to_pay(state, Kind.TAKE_TECHNOLOGY, slot, card, shortfall + fee, gain, rule)


def take_technology(draft: Draft, move: YokohamaMove) -> None:
    card = _take(draft, move)
    draft.become(*technologies.tasks_for_taking(draft.state, card), Task(Step.REFILL))
    check_for_agent(draft, draft.state.data.technology(card).nation)


def _station_offers(state: State) -> Offers:
    yield Bar(
        "station", "Y75", _("The station goes on a tile of this city, and never on the Canal."), key="bad-station-tile"
    )
    for tile in state.tiles:
        if tile != CANAL:
            label = _("Put the station {on_tile}").format(on_tile=tile_name(tile).on)
            yield offer(Kind.STATION, f"station {tile}", label, tile=tile)


def place_station(draft: Draft, move: YokohamaMove) -> None:
    assert move.tile
    draft.record(PlacesStation(draft.seat, move.tile))
    draft.become()


def refill(draft: Draft) -> None:
    """Y44, Y85. Only the deck's size matters here. The cards are drawn once the move is worked out."""
    state, board = draft.state, draft.state.turn.tile
    cards = tuple(card for card in state.boards[board] if card)
    gaps = len(state.boards[board]) - len(cards)
    draft.record(Slides(draft.seat, board, cards + (None,) * gaps))
    of_orders = action(state.data, board).step is Step.ORDERS
    if count := min(gaps, (state.orders if of_orders else state.technologies).size):
        draft.refill = Refill(board, of_orders, count)
    if of_orders and count < gaps:
        draft.trigger(Ending.ORDERS)


ORDERS = StepRules("Y41", _order_offers)
TECHNOLOGY = StepRules("Y45", _technology_offers)
STATION = StepRules("Y75", _station_offers)
REFILL = StepRules("Y44", close=refill)
