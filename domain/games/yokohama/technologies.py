"""What each of the twenty technologies does (Y62 to Y83). No other module asks who owns one."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache

from domain.game import LegalMove
from domain.games.yokohama.components import Components
from domain.games.yokohama.moves import Bar, Offers, affordable, offer
from domain.games.yokohama.names import card_name
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.terms import CANAL, Bundle, Kind, Piece, Step
from domain.language import _


class Occasion(Enum):
    ORDER = auto()
    CUSTOMS = auto()
    CHURCH = auto()
    SHOP = auto()
    TRADING_HOUSE = auto()
    TECHNOLOGY = auto()


_EXTRAS = {
    "ball": (Occasion.ORDER, "points"),  # Y63
    "brickyard": (Occasion.CUSTOMS, "points"),  # Y64
    "electrical-light": (Occasion.TRADING_HOUSE, "points"),  # Y65
    "gaslight": (Occasion.SHOP, "points"),  # Y67
    "language-school": (Occasion.ORDER, "yen"),  # Y68
    "letterpress-printing": (Occasion.TECHNOLOGY, "yen"),  # Y69
    "patent-system": (Occasion.TECHNOLOGY, "points"),  # Y72
    "winery": (Occasion.CHURCH, "points"),  # Y83
}


@lru_cache(maxsize=4096)
def _amounts(data: Components, cards: tuple[str, ...]) -> Mapping[str, int]:
    return {data.technology_cards[card]: data.technology(card).amount for card in cards}


def owned(state: State) -> Mapping[str, int]:
    """The mover's technologies, each with the figure of its effect."""
    return _amounts(state.data, state.mover.technologies)


def boosted(state: State, reward: Bundle, occasion: Occasion | None = None) -> Bundle:
    """One gain, with all that the mover's technologies add to it."""
    total = dict(reward)
    for name, amount in owned(state).items():
        if name in _EXTRAS and _EXTRAS[name][0] is occasion:
            item = _EXTRAS[name][1]
            total[item] = total.get(item, 0) + amount
        elif name == "mining-technology" and reward.get("copper"):  # Y70
            total["copper"] += amount
    return total


def may_be_boosted(gain: Bundle, occasion: Occasion | None) -> bool:
    """Whether any technology could have added to a gain that is complete."""
    return occasion is not None or gain.get("copper", 0) > 1


def boosts_within(
    data: Components, cards: Iterable[str], gain: Bundle, occasion: Occasion | None
) -> Iterator[tuple[str, str, int]]:
    """The inverse of `boosted`: each of the owner's cards that added to the gain, with the item and the count."""
    for card in cards:
        name, amount = data.technology_cards[card], data.technology(card).amount
        if name in _EXTRAS and _EXTRAS[name][0] is occasion:
            yield card, _EXTRAS[name][1], amount
        elif name == "mining-technology" and gain.get("copper", 0) > amount:
            yield card, "copper", amount


def reward_for_taking(state: State, card: str) -> Bundle:
    """Y66: the Exposition scores at once. The card is not owned yet, so it never boosts itself."""
    at_once = {"points": state.data.technology(card).amount} if _is(state, card, "exposition") else {}
    return boosted(state, at_once, Occasion.TECHNOLOGY)


def tasks_for_taking(state: State, card: str) -> tuple[Task, ...]:
    """Y75: the Station is placed as it is taken."""
    return (Task(Step.STATION),) if _is(state, card, "station") else ()


def _is(state: State, card: str, name: str) -> bool:
    return state.data.technology_cards[card] == name


def station_power(state: State, tile: str) -> int:
    """Y75: it works for every player."""
    return state.data.technologies["station"].amount if state.station == tile else 0


def spread_limit(state: State) -> int:
    """Y71"""
    return owned(state).get("newspaper", state.data.limits.spread)


def may_follow_a_pair(state: State) -> bool:
    """Y78"""
    return "telegram" in owned(state)


def may_join_presidents(state: State) -> bool:
    """Y73"""
    return "postal-system" in owned(state)


def president_fee(state: State) -> int:
    """Y74: what the President pays for each rival President on its way."""
    return 0 if "stagecoach" in owned(state) else state.data.prices.passing


def jumps(state: State) -> Iterator[tuple[str, bool]]:
    """Y76, Y81: each tile that the President can jump to, and whether it needs an assistant there."""
    start, mine = state.mover.president, owned(state)
    if "tram" in mine:
        taken = {CANAL, *(player.president for player in state.players)}
        yield from ((tile, False) for tile in state.tiles if tile not in taken)
    if "station" in mine and state.station not in (None, start):
        yield state.station or "", True


def why_no_jump(state: State) -> Iterator[Bar]:
    mine = owned(state)
    if "station" in mine and state.station:
        reason = _("The Station needs your assistant on its tile, and your President on another.")
        yield Bar(f"jump {state.station}", "Y76", reason, key="station-out-of-reach")
    if "tram" in mine:
        yield Bar(
            "jump",
            "Y81",
            _("The Tram goes to another tile that has no President and is not the Canal."),
            key="bad-tram-tile",
        )
    elif "station" in mine:
        yield Bar("jump", "Y76", _("The Station lets you jump only to its own tile."), key="not-the-station-tile")
    else:
        yield Bar(
            "jump",
            "Y18",
            _("You own neither the Tram nor the Station, so your President must walk."),
            key="cannot-jump",
        )


def turn_start_yen(state: State) -> int:
    """Y77"""
    return max(0, owned(state).get("stock-market", 0) - state.mover.yen)


def may_leave_an_assistant(state: State) -> bool:
    """Y79"""
    return "telephone" in owned(state)


def bonus_actions(state: State) -> Offers:
    """Y80, Y82: each works once a turn."""
    for card in state.mover.technologies:
        amount = state.data.technology(card).amount
        if _is(state, card, "textile-mill"):
            notation, label = "use textile-mill", _("Use the Textile Mill")
            yield _once(state, "Y80", card, offer(Kind.USE, notation, label, {"silk": 1}, {"yen": amount}, card=card))
        elif _is(state, card, "university") and state.mover.stored_assistants:
            notation, label = "use university", _("Hire an assistant with the University")
            move = offer(Kind.USE, notation, label, {"yen": amount}, card=card, piece=Piece.ASSISTANT)
            yield _once(state, "Y82", card, move)
        elif _is(state, card, "university"):
            yield Bar("use university", "Y82", _("Your warehouse has no assistant left."), key="none-in-warehouse")


def _once(state: State, rule: str, card: str, move: LegalMove) -> LegalMove | Bar:
    if card in state.turn.used:
        reason = _("You have used the {technology} this turn.").format(technology=card_name(card))
        return Bar(move.notation, rule, reason, key="technology-already-used")
    return affordable(state.mover, move, rule)
