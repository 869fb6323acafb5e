"""The boards of cards: Port and Dock (Y41 to Y44), Laboratory and Research Center (Y45 to Y49)."""

from domain.games.yokohama import technologies
from domain.games.yokohama.components import action
from domain.games.yokohama.draft import Draft, Refill, StepRules
from domain.games.yokohama.facts.cards import Slides, TakesCard
from domain.games.yokohama.facts.pieces import PlacesStation
from domain.games.yokohama.flags import check_for_agent
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, bundle, done, offer
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.terms import CANAL, Bundle, Ending, Kind, Step, card_title, counted, title


def _ways_to_pay(state: State, kind: Kind, slot: int, card: str, units: int, gain: Bundle, rule: str) -> Offers:
    """Each unit is an import or its price in yen, in any mix. The notation names only the imports."""
    player, rate = state.mover, state.data.prices.yen_per_import
    label = f"Take {title(card) if kind is Kind.TAKE_ORDER else card_title(card)} from slot {slot}"
    price = f"{counted(units, 'imports')} or {units * rate} yen" + (", in any mix" if units > 1 else "")
    owes = f"It costs {price}. You have {player.yen} yen and {counted(player.imports, 'imports')}."
    yield Bar(f"take {card}", rule, owes if units else "There is nothing to pay for that card.")
    for imports in range(min(units, player.imports) + 1):
        if (yen := (units - imports) * rate) <= player.yen:
            notation = f"take {card}" + (f" with {counted(imports, 'imports')}" if imports else "")
            cost = {"yen": yen, "imports": imports}
            yield offer(kind, notation, label, cost, gain, tile=state.turn.tile, card=card, slot=slot)


def _order_offers(state: State) -> Offers:
    if len(state.mover.orders) >= state.data.limits.orders_in_hand:  # Y42
        return
    reach, second = state.task.left, bool(state.task.chosen)
    # V9: in the RULEBOOK the points for full power come with the first card.
    points = state.data.scoring.order_board_by_power[state.turn.power - 1] if state.rulebook and not second else 0
    yield done("Take no more orders" if second else "Take no order")
    yield Bar("take", "Y41", "No order on this board has that id.")
    for slot, card in enumerate(state.boards[state.turn.tile], 1):
        if card and slot > reach:
            yield Bar(f"take {card}", "Y41", f"Power {state.turn.power} reaches only slots 1 to {reach}.")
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
    yield done("Take no technology")
    yield Bar("take", "Y45", "Name one card of this board by its id.")
    for slot, card in enumerate(state.boards[state.turn.tile], 1):
        if card and data.technology_cards[card] in mine:
            yield Bar(f"take {card}", "Y48", f"You own {card_title(card)} already.")
        elif card:
            shortfall = max(0, data.technology(card).cost + data.prices.surcharges[slot - 1] - state.task.left)
            gain, rule = technologies.reward_for_taking(state, card), "Y47" if fee else "Y46"
            yield from _ways_to_pay(state, Kind.TAKE_TECHNOLOGY, slot, card, shortfall + fee, gain, rule)


def take_technology(draft: Draft, move: YokohamaMove) -> None:
    card = _take(draft, move)
    draft.become(*technologies.tasks_for_taking(draft.state, card), Task(Step.REFILL))
    check_for_agent(draft, draft.state.data.technology(card).nation)


def _station_offers(state: State) -> Offers:
    yield Bar("station", "Y75", "The station goes on a tile of this city, and never on the Canal.")
    for tile in state.tiles:
        if tile != CANAL:
            yield offer(Kind.STATION, f"station {tile}", f"Put the station on {title(tile)}", tile=tile)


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
