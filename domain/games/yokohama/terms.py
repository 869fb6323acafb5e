"""The game's closed vocabularies, and what its ids tell."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache

Bundle = Mapping[str, int]
"""A cost or a reward: counts by the lower-case name of an item."""

GOODS = ("copper", "silk", "tea", "fish")
CANAL = "canal"
HAND = "hand"
AGENT = "agent"


class _Named(StrEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return name


class YokohamaVariant(_Named):
    """STANDARD has three alternative turns. RULEBOOK always places first, and differs in a few details."""

    STANDARD = auto()
    RULEBOOK = auto()


class YokohamaItem(_Named):
    """Something paid or gained. The last three are choices that the player then makes."""

    POINTS = auto()
    YEN = auto()
    IMPORTS = auto()
    COPPER = auto()
    SILK = auto()
    TEA = auto()
    FISH = auto()
    ANY_GOODS = auto()
    WAREHOUSE_TAKES = auto()
    ASSISTANT_MOVES = auto()


class YokohamaNation(_Named):
    """The flag on an order, a technology or a foreign agent."""

    BRITAIN = auto()
    USA = auto()
    FRANCE = auto()
    GERMANY = auto()
    NETHERLANDS = auto()


class YokohamaPiece(_Named):
    """A piece that can wait in a warehouse."""

    ASSISTANT = auto()
    SHOP = auto()
    TRADING_HOUSE = auto()


class YokohamaMeasure(_Named):
    """What an achievement counts. TOKENS includes foreign agents, and the last two count tiles with own buildings."""

    YEN = auto()
    COPPER = auto()
    SILK = auto()
    TEA = auto()
    FISH = auto()
    TOKENS = auto()
    FULFILLED_ORDERS = auto()
    TECHNOLOGIES = auto()
    PRODUCTION_TILES = auto()
    COMMERCIAL_TILES = auto()


class YokohamaArea(_Named):
    """The kind of a tile."""

    COPPER_MINE = auto()
    SILK_MILL = auto()
    TEA_PLANTATION = auto()
    FISHING_GROUND = auto()
    BANK = auto()
    EMPLOYMENT_AGENCY = auto()
    CHINATOWN = auto()
    PORT = auto()
    DOCK = auto()
    LABORATORY = auto()
    RESEARCH_CENTER = auto()
    CHURCH = auto()
    CUSTOMS = auto()
    CANAL = auto()


class YokohamaStep(_Named):
    """A step of the game. PRODUCE, REFILL and INCOME need no decision, so a view never stops at them."""

    KEEP = auto()
    START = auto()
    PLACE = auto()
    RECALL = auto()
    PRODUCE = auto()
    EXCHANGE = auto()
    ORDERS = auto()
    TECHNOLOGY = auto()
    STATION = auto()
    CHURCH = auto()
    CUSTOMS = auto()
    REFILL = auto()
    INCOME = auto()
    TOKEN = auto()
    BUILD = auto()
    RECOVER = auto()
    GOODS = auto()
    WAREHOUSE = auto()
    LIFT = auto()
    DROP = auto()
    END = auto()
    OVER = auto()


class YokohamaMoveKind(_Named):
    """What a move does. Each kind is named after the first word of its notation, or what it takes."""

    KEEP = auto()
    PLACE = auto()
    ENTER = auto()
    MOVE = auto()
    JUMP = auto()
    RECALL = auto()
    TAKE_BACK = auto()
    EXCHANGE = auto()
    TAKE_ORDER = auto()
    TAKE_TECHNOLOGY = auto()
    STATION = auto()
    DONATE = auto()
    OCCUPY = auto()
    TAKE_TOKEN = auto()
    BUILD = auto()
    LEAVE = auto()
    PICK = auto()
    FETCH = auto()
    LIFT = auto()
    DROP = auto()
    FULFIL = auto()
    CLAIM = auto()
    SEND_AGENT = auto()
    USE = auto()
    DONE = auto()
    END_TURN = auto()


class YokohamaWaste(_Named):
    """Why an area's own action will give nothing. A token or a building may still follow."""

    LOW_POWER = auto()
    FULL_HAND = auto()
    NO_IMPORTS = auto()


class YokohamaEnding(_Named):
    """Why the game ends. The first five are the triggers of the rules."""

    SHOPS = auto()
    TRADING_HOUSES = auto()
    ORDERS = auto()
    CHURCH = auto()
    CUSTOMS = auto()
    MAX_ROUNDS = auto()
    RESIGNATION = auto()


class YokohamaCardKind(_Named):
    """The two kinds of card. Each has its own deck."""

    ORDER = auto()
    TECHNOLOGY = auto()


class YokohamaZone(_Named):
    """A kind of place for an assistant or a building."""

    HAND = auto()
    WAREHOUSE = auto()
    TILE = auto()
    SHOP_SPACE = auto()
    TRADING_HOUSE_SPACE = auto()
    CHURCH_SPACE = auto()
    CUSTOMS_SPACE = auto()
    ACHIEVEMENT = auto()


class YokohamaReason(_Named):
    """Why something is paid or gained. A seat pays for the first nine, and both pays and gains for the next two."""

    PLACING_FEE = auto()
    PRESIDENT_TOLL = auto()
    CANAL_TOLL = auto()
    SECOND_ORDER = auto()
    TECHNOLOGY_PRICE = auto()
    DONATION = auto()
    CUSTOMS_SALE = auto()
    WAREHOUSE_PRICE = auto()
    ORDER_COST = auto()
    EXCHANGE = auto()
    TECHNOLOGY_USE = auto()
    PRODUCTION = auto()
    FULL_POWER = auto()
    TRADING_HOUSE_INCOME = auto()
    TOKEN_REWARD = auto()
    SHOP_REWARD = auto()
    TRADING_HOUSE_REWARD = auto()
    CHURCH_REWARD = auto()
    CUSTOMS_REWARD = auto()
    ORDER_REWARD = auto()
    ACHIEVEMENT_REWARD = auto()
    TECHNOLOGY_REWARD = auto()
    PICKED_GOOD = auto()
    STOCK_MARKET = auto()
    TECHNOLOGY_BONUS = auto()


# The long names are the type names of the API.
Variant = YokohamaVariant
Item = YokohamaItem
Nation = YokohamaNation
Piece = YokohamaPiece
Measure = YokohamaMeasure
Area = YokohamaArea
Step = YokohamaStep
Kind = YokohamaMoveKind
Waste = YokohamaWaste
Ending = YokohamaEnding
CardKind = YokohamaCardKind
Zone = YokohamaZone
Reason = YokohamaReason


def is_order(card: str) -> bool:
    return card.startswith("order-")


def technology_of(card: str) -> str:
    """A technology card's id without its copy number."""
    return card.rpartition("-")[0]


def zone_of_post(post: str) -> Zone:
    """A post is where an assistant stays for good: a Church space, a Customs space or an achievement."""
    if post.startswith("church-"):
        return Zone.CHURCH_SPACE
    return Zone.CUSTOMS_SPACE if post.startswith("customs-") else Zone.ACHIEVEMENT


@lru_cache(maxsize=512)
def title(name: str) -> str:
    """`silk-mill-2` as `Silk Mill 2`. People read it only for an id that has no translated name."""
    return name.replace("-", " ").replace("_", " ").title().replace("Usa", "USA")


_ITEM_ORDER = [item.lower() for item in YokohamaItem]


def in_item_order(bundle: Bundle) -> list[tuple[str, int]]:
    """What a bundle holds, in the items' own order, since a stored event does not keep the order of its keys."""
    return [(item, bundle[item]) for item in _ITEM_ORDER if bundle.get(item)]
