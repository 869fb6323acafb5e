"""The President enters, walks, jumps or is recalled (Y15, Y18 to Y24)."""

from collections.abc import Iterator

from domain.game import LegalMove
from domain.games.yokohama import technologies
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.pieces import Shifts, Travels
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, YokohamaPayment, affordable, done, offer
from domain.games.yokohama.routes import Roads, Route
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.steps import activation, placement
from domain.games.yokohama.terms import CANAL, HAND, Kind, Step, listed, title


def main_action(state: State) -> Offers:
    """Y13, V1: all that can begin or carry on the main action."""
    roads = Roads(state)
    may_recall = state.rulebook or (roads.start and not state.task.chosen)
    or_recall = ", or you may recall" if may_recall else ""
    if roads.start:
        yield Bar("enter", "Y13", f"Your President is on a tile already, so it moves from there{or_recall}.")
        yield from (_walk(state, roads, route) for route in roads.walks(state.mover.yen))
        for tile in dict.fromkeys(tile for tile, needs in roads.jumps if not needs or tile in roads.staffed):
            yield _arrival(state, Kind.JUMP, f"jump {tile}", f"Jump to {title(tile)}", tile)
    else:
        reason = f"Your President is in your hand, so it enters a tile{or_recall}."
        yield from (Bar(verb, "V1" if state.rulebook else "Y13", reason) for verb in ("move", "jump"))
        yield from _entries(state, roads)
    if roads.start or state.rulebook:
        yield from placement.offers(state, roads)
    else:
        yield Bar("place", "Y15", "With your President in hand you enter, and place no assistants.")
    if may_recall:
        yield offer(Kind.RECALL, "recall", "Recall your President, and any assistants")
    elif roads.start:
        yield Bar("recall", "Y18", "You have placed assistants, so your President must move.")
    else:
        yield Bar("recall", "Y13", "Your President is in your hand, so it must enter.")


def _entries(state: State, roads: Roads) -> Offers:
    yield Bar("enter", "Y15", "Name one tile of this city, such as: enter bank.")
    for tile in state.tiles:
        notation = f"enter {tile}"
        if tile in roads.no_stop:
            yield Bar(notation, "Y15", _why_no_stop(tile))
        elif state.rulebook and tile not in roads.staffed:
            yield Bar(notation, "V2", f"You have no assistant on {title(tile)}.")
        else:
            move = _arrival(state, Kind.ENTER, notation, f"Enter {title(tile)}", tile, (), *_fees(roads, (tile,)))
            yield affordable(state.mover, move, "Y73")


def _why_no_stop(tile: str) -> str:
    return "A President cannot stop on the Canal." if tile == CANAL else f"A rival President is on {title(tile)}."


def _fees(roads: Roads, entered: Route) -> tuple[int, tuple[YokohamaPayment, ...]]:
    tolled = [tile for tile in entered if tile in roads.tolls]
    if not tolled:
        return 0, ()
    payments = tuple(YokohamaPayment(rival, roads.fee) for tile in tolled for rival in roads.rivals.get(tile, ()))
    return sum(roads.tolls[tile] for tile in tolled), payments


def _walk(state: State, roads: Roads, route: Route) -> LegalMove:
    """A walk is named by its goal and the tolls that it crosses, as nothing else about it matters."""
    goal, via = route[-1], [tile for tile in route[1:-1] if tile in roads.tolls]
    notation, label = f"move {goal}", f"Walk to {title(goal)}"
    if via:
        notation, label = f"{notation} via {' '.join(via)}", f"{label} via {listed(map(title, via))}"
    return _arrival(state, Kind.MOVE, notation, label, goal, route, *_fees(roads, route[1:]))


def _arrival(
    state: State,
    kind: Kind,
    notation: str,
    label: str,
    tile: str,
    route: Route = (),
    yen: int = 0,
    payments: tuple[YokohamaPayment, ...] = (),
) -> LegalMove:
    power = activation.power_on(state, tile, with_president=True)
    gain = activation.unasked_gain(state, tile, power)
    label = f"{label} at power {power}"
    return offer(kind, notation, label, {"yen": yen}, gain, tile=tile, route=route, at_power=power, payments=payments)


def why_no_way(state: State) -> Iterator[Bar]:
    """Explains a refused walk or jump. It is too much work to do for every list of moves."""
    roads = Roads(state)
    if not roads.start:
        return
    yield from technologies.why_no_jump(state)
    yield Bar("move", "Y18", "Name one tile of this city, such as: move bank.")
    affordable_routes, all_routes = roads.walks(state.mover.yen), roads.walks(sum(roads.tolls.values()))
    for tile in state.tiles:
        words = f"move {tile}"
        if tile == roads.start:
            yield Bar(words, "Y18", "Your President must walk to a different tile.")
        elif tile in roads.no_stop:
            yield Bar(words, "Y21" if tile == CANAL else "Y20", _why_no_stop(tile))
        elif tile not in roads.staffed:
            yield Bar(words, "Y19", f"You have no assistant on {title(tile)}.")
        elif ways := [_walk(state, roads, route).notation for route in affordable_routes if route[-1] == tile]:
            yield Bar(words, "Y22", f"After via, name just the tiles where you pay. You can: {listed(ways, 'or')}.")
        elif fares := [_fees(roads, route[1:]) for route in all_routes if route[-1] == tile]:
            yen, payments = min(fares, key=lambda fare: fare[0])
            reason = f"The cheapest route there costs {yen} yen, and you have {state.mover.yen}."
            yield Bar(words, "Y20" if payments else "Y21", reason)
        else:
            yield Bar(words, "Y19", f"No chain of your assistants leads to {title(tile)}.")


def arrive(draft: Draft, move: YokohamaMove) -> None:
    assert move.tile
    draft.record(Travels(draft.seat, move.tile, move.route[1:-1]))
    draft.pay(move)
    draft.become(Task(Step.END))
    activation.begin(draft, move)


def recall(draft: Draft, move: YokohamaMove) -> None:
    draft.record(Travels(draft.seat))
    draft.become(Task(Step.RECALL), Task(Step.END))


def _staffed(state: State) -> list[str]:
    return [tile.id for tile in state.tiles.values() if tile.assistants[state.turn.seat]]


def _recall_offers(state: State) -> Offers:
    yield done("Leave the other assistants where they are")
    yield Bar("take back", "Y24", "Name a tile that holds one of your assistants, or all.")
    if staffed := _staffed(state):
        yield offer(Kind.TAKE_BACK, "take back all", "Take back all your assistants")
    for tile in staffed:
        yield offer(Kind.TAKE_BACK, f"take back {tile}", f"Take back an assistant from {title(tile)}", tile=tile)


def take_back(draft: Draft, move: YokohamaMove) -> None:
    for tile in [move.tile] if move.tile else _staffed(draft.state):
        count = 1 if move.tile else draft.state.tiles[tile].assistants[draft.seat]
        draft.record(Shifts(draft.seat, tile, HAND, count))


PLACE = StepRules("Y18", main_action)
RECALL = StepRules("Y24", _recall_offers)
