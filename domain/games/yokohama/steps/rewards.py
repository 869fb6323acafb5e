"""The choices inside a reward: goods, warehouse takes and assistant moves (Y34 to Y36, Y39)."""

from domain.games.yokohama import keys
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.pieces import Fetches, Shifts
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, bundle, done, offer
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.technologies import boosted
from domain.games.yokohama.terms import CANAL, GOODS, HAND, Kind, Piece, Step
from domain.games.yokohama.tile_names import tile_name
from domain.language import N_, _

_PICKS = {"copper": N_("Pick copper"), "silk": N_("Pick silk"), "tea": N_("Pick tea"), "fish": N_("Pick fish")}
_FETCHES = {
    Piece.ASSISTANT: N_("Bring an assistant from the warehouse"),
    Piece.SHOP: N_("Bring a shop from the warehouse"),
    Piece.TRADING_HOUSE: N_("Bring a trading house from the warehouse"),
}
_NONE_LEFT = {
    Piece.ASSISTANT: N_("Your warehouse has no assistant left."),
    Piece.SHOP: N_("Your warehouse has no shop left."),
    Piece.TRADING_HOUSE: N_("Your warehouse has no trading house left."),
}


def _goods_offers(state: State) -> Offers:
    yield Bar("pick", "Y34", _("Pick copper, silk, tea or fish."), key="unknown-good")
    for good in GOODS:
        # R22: the whole reward is one gain, so only the first pick of a good is boosted.
        gain = {good: 1} if good in state.task.chosen else boosted(state, {good: 1})
        yield offer(Kind.PICK, f"pick {good}", _(_PICKS[good]), gain=gain)


def pick(draft: Draft, move: YokohamaMove) -> None:
    draft.spend(*bundle(move.gain))
    draft.settle(move)


def _warehouse_offers(state: State) -> Offers:
    player, prices = state.mover, state.data.prices
    yield done(_("Take nothing more from the warehouse"))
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
            label = _(_FETCHES[piece])
            yield affordable(player, offer(Kind.FETCH, notation, label, {"yen": price}, piece=piece), "Y35")
        else:
            yield Bar(notation, "Y35", _(_NONE_LEFT[piece]), key="none-in-warehouse")


def fetch(draft: Draft, move: YokohamaMove) -> None:
    assert move.piece
    draft.record(Fetches(draft.seat, move.piece))
    draft.pay(move)
    draft.spend()


def _lift_offers(state: State) -> Offers:
    yield done(_("Move no more assistants"))
    yield Bar(
        "lift",
        "Y36",
        _("Name a tile that holds one of your assistants, or your hand if it holds one."),
        key="no-assistant-there",
    )
    if state.mover.assistants:
        yield offer(Kind.LIFT, "lift hand", _("Move an assistant from your hand"))
    for tile in state.tiles.values():
        if tile.assistants[state.turn.seat]:
            label = _("Move an assistant {from_tile}").format(from_tile=tile_name(tile.id).from_)
            yield offer(Kind.LIFT, f"lift {tile.id}", label, tile=tile.id)


def lift(draft: Draft, move: YokohamaMove) -> None:
    """The assistant stays where it is until it is dropped."""
    draft.say(keys.LIFTS_FROM_TILE.format(keys.spelt(move.tile)) if move.tile else keys.LIFTS_FROM_HAND)
    draft.spend()
    draft.push(Task(Step.DROP, chosen=(move.tile or HAND,)))


def _drop_offers(state: State) -> Offers:
    yield Bar("drop", "Y36", _("The assistant goes to a different tile, and never to the Canal."), key="bad-drop-tile")
    for tile in state.tiles:
        if tile != CANAL and tile not in state.task.chosen:
            yield offer(Kind.DROP, f"drop {tile}", _("Put it {on_tile}").format(on_tile=tile_name(tile).on), tile=tile)


def drop(draft: Draft, move: YokohamaMove) -> None:
    assert move.tile
    draft.record(Shifts(draft.seat, draft.state.task.chosen[0], move.tile))
    draft.become()


GOODS_CHOICE = StepRules("Y34", _goods_offers)
WAREHOUSE = StepRules("Y35", _warehouse_offers)
LIFT = StepRules("Y36", _lift_offers)
DROP = StepRules("Y36", _drop_offers)
