"""The two bonus windows of a turn (Y55 to Y61)."""

from domain.games.yokohama import keys, technologies
from domain.games.yokohama.components import face
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.cards import Fulfils, SendsAgent
from domain.games.yokohama.facts.pieces import Fetches, Occupies
from domain.games.yokohama.flags import check_for_agent
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, offer
from domain.games.yokohama.names import card_name
from domain.games.yokohama.state import State
from domain.games.yokohama.steps import activation, president
from domain.games.yokohama.technologies import Occasion, boosted
from domain.games.yokohama.terms import AGENT, HAND, Kind, technology_of
from domain.games.yokohama.tile_names import tile_name
from domain.language import _, cached_by_language


@cached_by_language(maxsize=256)
def _fulfilling(card: str) -> str:
    return _("Fulfil {order}").format(order=card_name(card))


def _orders(state: State) -> Offers:
    yield Bar("fulfil", "Y56", _("No order in your hand has that id."), key="order-not-in-hand")
    for card in state.mover.orders:
        order = state.data.orders[card]
        gain = boosted(state, order.reward, Occasion.ORDER)
        move = offer(Kind.FULFIL, f"fulfil {card}", _fulfilling(card), order.cost, gain, card=card)
        yield affordable(state.mover, move, "Y56")


def fulfil(draft: Draft, move: YokohamaMove) -> None:
    assert move.card
    draft.record(Fulfils(draft.seat, move.card))
    draft.settle(move)
    check_for_agent(draft, draft.state.data.orders[move.card].nation)


def _measure(state: State, what: str) -> int:
    """Y58"""
    player, seat = state.mover, state.turn.seat
    match what:
        case "tokens":
            return len(player.tokens) + len(player.agents)
        case "fulfilled_orders":
            return len(player.fulfilled)
        case "technologies":
            return len(player.technologies)
        case "production_tiles" | "commercial_tiles":
            built = [tile.id for tile in state.tiles.values() if seat in tile.shops or tile.trading_house == seat]
            return sum(face(state.data, tile).production == (what == "production_tiles") for tile in built)
    return player.count(what)


@cached_by_language(maxsize=128)
def _not_met(description: str) -> str:
    return _("You do not meet its condition now. {condition}").format(condition=_(description))


def _achievements(state: State) -> Offers:
    yield Bar("claim", "Y57", _("No achievement in this game has that id."), key="unknown-achievement")
    for card in state.achievements:
        achievement, claimers, notation = state.data.achievements[card], state.posts.get(card, ()), f"claim {card}"
        if state.turn.seat in claimers:
            yield Bar(notation, "Y57", _("You have claimed that achievement already."), key="already-claimed")
        elif any(_measure(state, what) < least for what, least in achievement.at_least.items()):
            yield Bar(notation, "Y57", _not_met(achievement.description), key="condition-not-met")
        elif not state.mover.assistants:
            yield Bar(notation, "Y57", _("You have no assistant in hand to put on it."), key="no-assistant-in-hand")
        else:
            gain = {"points": achievement.later if claimers else achievement.first}
            label = _("Claim: {condition}").format(condition=_(achievement.description).removesuffix("."))
            yield offer(Kind.CLAIM, notation, label, gain=gain, card=card)


def claim(draft: Draft, move: YokohamaMove) -> None:
    assert move.card
    draft.record(Occupies(draft.seat, move.card, HAND))
    draft.settle(move)


@cached_by_language(maxsize=512)
def _sending(tile: str, power: int) -> str:
    return _("Send a foreign agent {to_tile} at power {power}").format(to_tile=tile_name(tile).to, power=power)


def _agents(state: State) -> Offers:
    player = state.mover
    if AGENT in state.turn.used:
        yield Bar("send", "Y60", _("You have used a foreign agent this turn."), key="agent-already-sent")
    elif player.agents_used == len(player.agents):
        yield Bar("send", "Y60", _("You have no unused foreign agent."), key="no-unused-agent")
    else:
        yield Bar(
            "send",
            "Y60",
            _("A foreign agent goes to a tile with one of your assistants and without your President."),
            key="bad-agent-tile",
        )
        for tile in state.tiles.values():
            if tile.assistants[state.turn.seat] and tile.id != player.president:
                power = activation.power_on(state, tile.id, with_president=False)
                gain = activation.unasked_gain(state, tile.id, power)
                notation, label = f"send agent {tile.id}", _sending(tile.id, power)
                waste = activation.waste(state, tile.id, power)
                yield offer(Kind.SEND_AGENT, notation, label, gain=gain, tile=tile.id, at_power=power, waste=waste)


def send_agent(draft: Draft, move: YokohamaMove) -> None:
    draft.record(SendsAgent(draft.seat))
    draft.set_turn(used=(*draft.state.turn.used, AGENT))
    activation.begin(draft, move)


def use(draft: Draft, move: YokohamaMove) -> None:
    assert move.card
    technology = technology_of(move.card)
    draft.say(keys.USES_TECHNOLOGY.format(keys.spelt(technology)))
    draft.set_turn(used=(*draft.state.turn.used, move.card))
    draft.settle(move)
    if move.piece:
        draft.record(Fetches(draft.seat, move.piece))


def _window(state: State) -> Offers:
    yield from _orders(state)
    yield from _achievements(state)
    yield from _agents(state)
    yield Bar(
        "use", "Y55", _("You own no technology of that name that gives a bonus action."), key="no-bonus-technology"
    )
    yield from technologies.bonus_actions(state)


def _first_window(state: State) -> Offers:
    """It closes with the first move of the main action."""
    yield from president.main_action(state)
    yield from _window(state)
    yield Bar("end", "Y13", _("The main action is compulsory."), key="main-action-is-due")


def _second_window(state: State) -> Offers:
    """Y100: it always waits for `end turn`, so it tells nothing of the hand."""
    yield offer(Kind.END_TURN, "end turn", _("End your turn"))
    yield from _window(state)


START = StepRules("Y13", _first_window)
END = StepRules("Y12", _second_window)
