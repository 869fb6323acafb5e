"""The boards, cards and figures of the game. A match pins them as bytes, and reads only those."""

from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from domain.games.yokohama.terms import Area, Bundle, Nation, Step


class _Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Start(_Data, frozen=True):
    first_yen: int
    other_yen: int
    goods: Bundle
    assistants: int
    shops: int
    stored_assistants: int
    stored_shops: int
    stored_trading_houses: int
    orders_dealt: int


class Limits(_Data, frozen=True):
    power: int
    building_power: int
    spread: int
    orders_in_hand: int
    board_slots: int
    technologies_without_fee: int
    flags_per_agent: int
    shops_to_end: int
    trading_houses_to_end: int


class Prices(_Data, frozen=True):
    placing: int
    passing: int
    canal: int
    income: int
    shop: int
    trading_houses: tuple[int, ...]
    yen_per_import: int
    """What stands in for one import, for a second order and for a technology."""
    surcharges: tuple[int, ...]


class Scoring(_Data, frozen=True):
    order_board_by_power: tuple[int, ...]
    church: tuple[int, ...]
    customs: tuple[int, ...]
    technology: tuple[int, ...]
    dummy_technology_halves: int
    flag_sets: tuple[int, ...]
    unused_agent: int
    per_import: int
    yen_per_point: int
    goods_per_point: int


class Action(_Data, frozen=True):
    step: Step | None
    by_power: tuple[int, ...]
    description: str
    item: str = ""


class TileFace(_Data, frozen=True):
    id: str
    area: Area
    production: bool
    min_seats: int


class Slot(_Data, frozen=True):
    id: str
    row: int
    x: int
    adjacent: tuple[str, ...]


class Table(_Data, frozen=True):
    """What depends on the number of players."""

    seats: int
    orders_removed: int
    assistants_to_end: int
    dummies: bool
    slots: tuple[Slot, ...]


class Exchange(_Data, frozen=True):
    cost: Bundle
    reward: Bundle


class Space(_Data, frozen=True):
    id: str
    needs: int
    reward: Bundle
    dummy: bool


class Order(_Data, frozen=True):
    nation: Nation
    cost: Bundle
    reward: Bundle


class Technology(_Data, frozen=True):
    nation: Nation
    cost: int
    amount: int
    description: str


class Achievement(_Data, frozen=True):
    group: str
    at_least: Bundle
    first: int
    later: int
    description: str


class Site(_Data, frozen=True):
    shops: tuple[Bundle, ...]
    trading_house: Bundle


class Components(_Data, frozen=True, eq=False):
    """Compared by identity, so that it is a cheap cache key."""

    start: Start
    limits: Limits
    prices: Prices
    scoring: Scoring
    agents: dict[Nation, int]
    donations: Bundle
    areas: dict[Area, Action]
    tiles: tuple[TileFace, ...]
    tables: tuple[Table, ...]
    exchanges: tuple[Exchange, ...]
    church: tuple[Space, ...]
    customs: tuple[Space, ...]
    orders: dict[str, Order]
    technologies: dict[str, Technology]
    technology_cards: dict[str, str]
    achievements: dict[str, Achievement]
    sites: dict[str, Site]
    tokens: dict[str, Bundle]

    __hash__ = object.__hash__

    def table(self, seats: int) -> Table:
        return next(table for table in self.tables if table.seats == seats)

    def technology(self, card: str) -> Technology:
        return self.technologies[self.technology_cards[card]]


@lru_cache(maxsize=512)
def face(data: Components, tile: str) -> TileFace:
    return next(each for each in data.tiles if each.id == tile)


def action(data: Components, tile: str) -> Action:
    return data.areas[face(data, tile).area]


@cache
def published() -> bytes:
    """The data file as canonical JSON: sorted keys and no spaces."""
    text = files(__package__).joinpath("components.json").read_bytes()
    return msgspec.json.encode(msgspec.json.decode(text), order="sorted")


@lru_cache(maxsize=8)
def parse(components: bytes) -> Components:
    return msgspec.json.decode(components, type=Components)
