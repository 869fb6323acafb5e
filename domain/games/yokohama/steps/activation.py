"""An activation from power to recovery (Y25 to Y32), around the area's own action."""

from domain.games.yokohama import keys, technologies
from domain.games.yokohama.components import action
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.base import Activates, Gains
from domain.games.yokohama.facts.cards import TakesToken
from domain.games.yokohama.facts.pieces import Builds, Shifts
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, bundle, done, offer
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.technologies import Occasion, boosted
from domain.games.yokohama.terms import HAND, Bundle, Ending, Kind, Piece, Step, Waste
from domain.language import _

_AFTER_THE_AREA = (Task(Step.INCOME), Task(Step.TOKEN), Task(Step.BUILD), Task(Step.RECOVER))


def power_on(state: State, name: str, *, with_president: bool) -> int:
    """Y26"""
    seat, tile = state.turn.seat, state.tiles[name]
    pieces = with_president + tile.assistants[seat] + (seat in tile.shops) + (tile.trading_house == seat)
    return min(pieces + technologies.station_power(state, name), state.data.limits.power)


def unasked_gain(state: State, tile: str, power: int) -> Bundle:
    """Y38, Y43: what an area gives without a choice."""
    area = action(state.data, tile)
    if area.step is Step.PRODUCE:
        return boosted(state, {area.item: area.by_power[power - 1]})
    if area.step is Step.ORDERS and not state.rulebook:
        return {"points": state.data.scoring.order_board_by_power[power - 1]}
    return {}


def waste(state: State, tile: str, power: int) -> Waste | None:
    """Y38, Y42, Y52: the causes that are plain to see before the area is activated."""
    area = action(state.data, tile)
    if not area.by_power[power - 1]:
        return Waste.LOW_POWER
    if area.step is Step.ORDERS and len(state.mover.orders) >= state.data.limits.orders_in_hand:
        return Waste.FULL_HAND
    return Waste.NO_IMPORTS if area.step is Step.CUSTOMS and not state.mover.imports else None


def begin(draft: Draft, move: YokohamaMove) -> None:
    """Y25. The area's task holds the figure that its table gives for the power."""
    assert move.tile and move.at_power
    area = action(draft.state.data, move.tile)
    draft.record(Activates(draft.seat, move.tile, move.at_power))
    draft.set_turn(tile=move.tile, power=move.at_power)
    draft.push(*_AFTER_THE_AREA)
    if area.step and (figure := area.by_power[move.at_power - 1]):
        draft.push(Task(area.step, figure))
    draft.gain(bundle(move.gain))


def _pay_income(draft: Draft) -> None:
    state = draft.state
    owner = state.here.trading_house
    if owner is not None and owner != draft.seat and owner not in state.resigned:
        draft.record(Gains(owner, {"yen": state.data.prices.income}))


def _token_reward(state: State) -> Bundle | None:
    token = state.here.token
    return boosted(state, state.data.tokens[token]) if token and state.turn.power == state.data.limits.power else None


def _token_offers(state: State) -> Offers:
    """V8: only the RULEBOOK asks."""
    if state.rulebook and (reward := _token_reward(state)):
        yield done(_("Leave the five-power token"))
        yield offer(Kind.TAKE_TOKEN, "take token", _("Take the five-power token"), gain=reward, tile=state.turn.tile)


def _collect_token(draft: Draft) -> None:
    tile = draft.state.here
    if tile.token and (reward := _token_reward(draft.state)):
        draft.record(TakesToken(draft.seat, tile.id, tile.token))
        draft.gain(reward)


def _close_token(draft: Draft) -> None:
    if not draft.state.rulebook:
        _collect_token(draft)


def take_token(draft: Draft, move: YokohamaMove) -> None:
    draft.become()
    _collect_token(draft)


def _build_offers(state: State) -> Offers:
    tile, player = state.here, state.mover
    if state.turn.power < state.data.limits.building_power or not tile.site:
        return
    site = state.data.sites[tile.site]
    yield done(_("Build nothing"))
    yield Bar("build", "Y30", _("Build a shop on a numbered space, or a trading-house."), key="unknown-building")
    if not player.shops:
        yield Bar("build shop", "Y30", _("You have no shop in hand."), key="no-shop-in-hand")
    elif state.turn.seat in tile.shops:
        yield Bar("build shop", "Y31", _("You have a shop on this tile already."), key="shop-already-here")
    else:
        reason = _("Name an empty shop space, from 1 to {last}.").format(last=len(site.shops))
        yield Bar("build shop", "Y31", reason, key="bad-shop-space")
        for space, (owner, reward) in enumerate(zip(tile.shops, site.shops, strict=True), 1):
            if owner is None:
                gain = boosted(state, reward, Occasion.SHOP)
                label = _("Build a shop on space {number}").format(number=space)
                yield offer(
                    Kind.BUILD, f"build shop {space}", label, None, gain, tile=tile.id, slot=space, piece=Piece.SHOP
                )
    notation = "build trading-house"
    if not player.trading_houses:
        yield Bar(notation, "Y30", _("You have no trading house in hand."), key="no-trading-house-in-hand")
    elif tile.trading_house is not None:
        yield Bar(notation, "Y31", _("This tile has a trading house already."), key="trading-house-already-here")
    else:
        gain = boosted(state, site.trading_house, Occasion.TRADING_HOUSE)
        yield offer(
            Kind.BUILD, notation, _("Build a trading house"), None, gain, tile=tile.id, piece=Piece.TRADING_HOUSE
        )


def build(draft: Draft, move: YokohamaMove) -> None:
    draft.record(Builds(draft.seat, draft.state.turn.tile, move.slot))
    draft.become()
    draft.settle(move)
    tiles, limits = draft.state.tiles.values(), draft.state.data.limits
    # Y84
    if sum(draft.seat in tile.shops for tile in tiles) >= limits.shops_to_end:
        draft.trigger(Ending.SHOPS)
    if sum(tile.trading_house == draft.seat for tile in tiles) >= limits.trading_houses_to_end:
        draft.trigger(Ending.TRADING_HOUSES)


def _recovery_offers(state: State) -> Offers:
    if technologies.may_leave_an_assistant(state) and state.here.assistants[state.turn.seat]:
        yield done(_("Take back all your assistants here"))
        yield offer(Kind.LEAVE, "leave assistant", _("Leave one assistant here"), tile=state.turn.tile)


def _recover(draft: Draft, staying: int = 0) -> None:
    tile = draft.state.here
    if count := tile.assistants[draft.seat] - staying:
        draft.record(Shifts(draft.seat, tile.id, HAND, count))
    draft.set_turn(tile="", power=0)


def leave(draft: Draft, move: YokohamaMove) -> None:
    draft.say(keys.LEAVES_ASSISTANT)
    draft.become()
    _recover(draft, staying=1)


PRODUCE = StepRules("Y38")
INCOME = StepRules("Y28", close=_pay_income)
TOKEN = StepRules("Y29", _token_offers, _close_token)
BUILD = StepRules("Y30", _build_offers)
RECOVER = StepRules("Y32", _recovery_offers, _recover)
