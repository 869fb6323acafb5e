"""The choices inside a reward: goods, warehouse takes and assistant moves (Y34 to Y36, Y39)."""

from domain.games.yokohama import keys
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.pieces import Fetches, Shifts
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, bundle, done, offer
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.technologies import boosted
from domain.games.yokohama.terms import CANAL, GOODS, HAND, Kind, Piece, Step, piece_name, title


def _goods_offers(state: State) -> Offers:
    yield Bar("pick", "Y34", "Pick copper, silk, tea or fish.")
    for good in GOODS:
        # R22: the whole reward is one gain, so only the first pick of a good is boosted.
        gain = {good: 1} if good in state.task.chosen else boosted(state, {good: 1})
        yield offer(Kind.PICK, f"pick {good}", f"Pick {good}", gain=gain)


def pick(draft: Draft, move: YokohamaMove) -> None:
    draft.spend(*bundle(move.gain))
    draft.settle(move)


def _warehouse_offers(state: State) -> Offers:
    player, prices = state.mover, state.data.prices
    yield done("Take nothing more from the warehouse")
    for piece, notation, stored, price in (
        (Piece.ASSISTANT, "hire assistant", player.stored_assistants, 0),
        (Piece.SHOP, "buy shop", player.stored_shops, prices.shop),
        (
            Piece.TRADING_HOUSE,
            "buy trading-house",
            player.stored_trading_houses,
            prices.trading_houses[-player.stored_trading_houses],
        ),
    ):
        if stored:
            label = f"Bring {piece_name(piece)} from the warehouse"
            yield affordable(player, offer(Kind.FETCH, notation, label, {"yen": price}, piece=piece), "Y35")
        else:
            yield Bar(notation, "Y35", f"Your warehouse has no {title(piece).lower()} left.")


def fetch(draft: Draft, move: YokohamaMove) -> None:
    assert move.piece
    draft.record(Fetches(draft.seat, move.piece))
    draft.pay(move)
    draft.spend()


def _lift_offers(state: State) -> Offers:
    yield done("Move no more assistants")
    yield Bar("lift", "Y36", "Name a tile that holds one of your assistants, or your hand if it holds one.")
    if state.mover.assistants:
        yield offer(Kind.LIFT, "lift hand", "Move an assistant from your hand")
    for tile in state.tiles.values():
        if tile.assistants[state.turn.seat]:
            yield offer(Kind.LIFT, f"lift {tile.id}", f"Move an assistant from {title(tile.id)}", tile=tile.id)


def lift(draft: Draft, move: YokohamaMove) -> None:
    """The assistant stays where it is until it is dropped."""
    draft.say(keys.LIFTS_FROM_TILE.format(keys.spelt(move.tile)) if move.tile else keys.LIFTS_FROM_HAND)
    draft.spend()
    draft.push(Task(Step.DROP, chosen=(move.tile or HAND,)))


def _drop_offers(state: State) -> Offers:
    yield Bar("drop", "Y36", "The assistant goes to a different tile, and never to the Canal.")
    for tile in state.tiles:
        if tile != CANAL and tile not in state.task.chosen:
            yield offer(Kind.DROP, f"drop {tile}", f"Put it on {title(tile)}", tile=tile)


def drop(draft: Draft, move: YokohamaMove) -> None:
    assert move.tile
    draft.record(Shifts(draft.seat, draft.state.task.chosen[0], move.tile))
    draft.become()


GOODS_CHOICE = StepRules("Y34", _goods_offers)
WAREHOUSE = StepRules("Y35", _warehouse_offers)
LIFT = StepRules("Y36", _lift_offers)
DROP = StepRules("Y36", _drop_offers)
