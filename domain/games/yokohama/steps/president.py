"""The President enters, walks, jumps or is recalled (Y15, Y18 to Y24)."""

from collections.abc import Iterator

from domain.game import LegalMove
from domain.games.yokohama import technologies
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.pieces import Shifts, Travels
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, YokohamaPayment, affordable, done, offer
from domain.games.yokohama.names import counted
from domain.games.yokohama.routes import Roads, Route
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.steps import activation, placement
from domain.games.yokohama.terms import CANAL, HAND, Kind, Step
from domain.games.yokohama.tile_names import tile_name
from domain.language import _, all_of, cached_by_language, one_of


def main_action(state: State) -> Offers:
    """Y13, V1: all that can begin or carry on the main action."""
    roads = Roads(state)
    may_recall = state.rulebook or (roads.start and not state.task.chosen)
    if roads.start:
        if may_recall:
            reason = _("Your President is on a tile already, so it moves from there, or you may recall.")
        else:
            reason = _("Your President is on a tile already, so it moves from there.")
        yield Bar("enter", "Y13", reason, key="president-in-city")
        yield from (_walk(state, roads, route) for route in roads.walks(state.mover.yen))
        for tile in dict.fromkeys(tile for tile, needs in roads.jumps if not needs or tile in roads.staffed):
            yield _arrival(state, Kind.JUMP, f"jump {tile}", tile)
    else:
        if may_recall:
            reason = _("Your President is in your hand, so it enters a tile, or you may recall.")
        else:
            reason = _("Your President is in your hand, so it enters a tile.")
        yield from (
            Bar(verb, "V1" if state.rulebook else "Y13", reason, key="president-in-hand") for verb in ("move", "jump")
        )
        yield from _entries(state, roads)
    if roads.start or state.rulebook:
        yield from placement.offers(state, roads)
    else:
        yield Bar(
            "place",
            "Y15",
            _("With your President in hand you enter, and place no assistants."),
            key="no-placing-on-entry",
        )
    if may_recall:
        yield offer(Kind.RECALL, "recall", _("Recall your President, and any assistants"))
    elif roads.start:
        yield Bar(
            "recall", "Y18", _("You have placed assistants, so your President must move."), key="president-must-move"
        )
    else:
        yield Bar("recall", "Y13", _("Your President is in your hand, so it must enter."), key="president-in-hand")


def _entries(state: State, roads: Roads) -> Offers:
    yield Bar("enter", "Y15", _("Name one tile of this city, such as: enter bank."), key="unknown-tile")
    for tile in state.tiles:
        notation = f"enter {tile}"
        if tile in roads.no_stop:
            yield _no_stop(notation, "Y15", tile)
        elif state.rulebook and tile not in roads.staffed:
            yield _no_assistant(notation, "V2", tile)
        else:
            move = _arrival(state, Kind.ENTER, notation, tile, (), (), *_fees(roads, (tile,)))
            yield affordable(state.mover, move, "Y73")


@cached_by_language(maxsize=256)
def _no_stop(words: str, rule: str, tile: str) -> Bar:
    if tile == CANAL:
        return Bar(words, rule, _("A President cannot stop on the Canal."), key="president-on-canal")
    reason = _("A rival President is {on_tile}.").format(on_tile=tile_name(tile).on)
    return Bar(words, rule, reason, key="rival-president-there")


@cached_by_language(maxsize=256)
def _no_assistant(words: str, rule: str, tile: str) -> Bar:
    reason = _("You have no assistant {on_tile}.").format(on_tile=tile_name(tile).on)
    return Bar(words, rule, reason, key="no-assistant-there")


def _fees(roads: Roads, entered: Route) -> tuple[int, tuple[YokohamaPayment, ...]]:
    tolled = [tile for tile in entered if tile in roads.tolls]
    if not tolled:
        return 0, ()
    payments = tuple(YokohamaPayment(rival, roads.fee) for tile in tolled for rival in roads.rivals.get(tile, ()))
    return sum(roads.tolls[tile] for tile in tolled), payments


def _walk(state: State, roads: Roads, route: Route) -> LegalMove:
    """A walk is named by its goal and the tolls that it crosses, as nothing else about it matters."""
    goal, via = route[-1], tuple([tile for tile in route[1:-1] if tile in roads.tolls])
    notation = f"move {goal} via {' '.join(via)}" if via else f"move {goal}"
    return _arrival(state, Kind.MOVE, notation, goal, route, via, *_fees(roads, route[1:]))


def _arrival(
    state: State,
    kind: Kind,
    notation: str,
    tile: str,
    route: Route = (),
    via: tuple[str, ...] = (),
    yen: int = 0,
    payments: tuple[YokohamaPayment, ...] = (),
) -> LegalMove:
    power = activation.power_on(state, tile, with_president=True)
    gain = activation.unasked_gain(state, tile, power)
    label = _arrival_label(kind, tile, via, power)
    waste = activation.waste(state, tile, power)
    return offer(
        kind,
        notation,
        label,
        {"yen": yen},
        gain,
        tile=tile,
        route=route,
        at_power=power,
        payments=payments,
        waste=waste,
    )


@cached_by_language(maxsize=4096)
def _arrival_label(kind: Kind, tile: str, via: tuple[str, ...], power: int) -> str:
    name = tile_name(tile)
    if kind is Kind.ENTER:
        # Translators: the President comes from the hand. The tile's name has its article, and no preposition.
        return _("Enter {tile} at power {power}").format(tile=name.the, power=power)
    if kind is Kind.JUMP:
        return _("Jump {to_tile} at power {power}").format(to_tile=name.to, power=power)
    if not via:
        return _("Walk {to_tile} at power {power}").format(to_tile=name.to, power=power)
    crossed = all_of(tile_name(each).the for each in via)
    return _("Walk {to_tile} via {tiles} at power {power}").format(to_tile=name.to, tiles=crossed, power=power)


def why_no_way(state: State) -> Iterator[Bar]:
    """Explains a refused walk or jump. It is too much work to do for every list of moves."""
    roads = Roads(state)
    if not roads.start:
        return
    yield from technologies.why_no_jump(state)
    yield Bar("move", "Y18", _("Name one tile of this city, such as: move bank."), key="unknown-tile")
    affordable_routes, all_routes = roads.walks(state.mover.yen), roads.walks(sum(roads.tolls.values()))
    for tile in state.tiles:
        words = f"move {tile}"
        if tile == roads.start:
            yield Bar(words, "Y18", _("Your President must walk to a different tile."), key="same-tile")
        elif tile in roads.no_stop:
            yield _no_stop(words, "Y21" if tile == CANAL else "Y20", tile)
        elif tile not in roads.staffed:
            yield _no_assistant(words, "Y19", tile)
        elif ways := [_walk(state, roads, route).notation for route in affordable_routes if route[-1] == tile]:
            reason = _("After via, name just the tiles where you pay. You can: {moves}.").format(moves=one_of(ways))
            yield Bar(words, "Y22", reason, key="wrong-via")
        elif fares := [_fees(roads, route[1:]) for route in all_routes if route[-1] == tile]:
            yen, payments = min(fares, key=lambda fare: fare[0])
            reason = _("The cheapest route there costs {cost}, and you have {held}.")
            reason = reason.format(cost=counted(yen, "yen"), held=state.mover.yen)
            yield Bar(words, "Y20" if payments else "Y21", reason, key="cannot-pay")
        else:
            reason = _("No chain of your assistants leads {to_tile}.").format(to_tile=tile_name(tile).to)
            yield Bar(words, "Y19", reason, key="no-route")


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
    yield done(_("Leave the other assistants where they are"))
    yield Bar("take back", "Y24", _("Name a tile that holds one of your assistants, or all."), key="no-assistant-there")
    if staffed := _staffed(state):
        yield offer(Kind.TAKE_BACK, "take back all", _("Take back all your assistants"))
    for tile in staffed:
        label = _("Take back an assistant {from_tile}").format(from_tile=tile_name(tile).from_)
        yield offer(Kind.TAKE_BACK, f"take back {tile}", label, tile=tile)


def take_back(draft: Draft, move: YokohamaMove) -> None:
    for tile in [move.tile] if move.tile else _staffed(draft.state):
        count = 1 if move.tile else draft.state.tiles[tile].assistants[draft.seat]
        draft.record(Shifts(draft.seat, tile, HAND, count))


PLACE = StepRules("Y18", main_action)
RECALL = StepRules("Y24", _recall_offers)
