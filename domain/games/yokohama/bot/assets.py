"""All that the bot's seat owns, in a form that is cheap to change and compare."""

import msgspec
from msgspec.structs import replace

from domain.games.yokohama.moves import Amounts
from domain.games.yokohama.shapes import YokohamaSpace, YokohamaTile, YokohamaView
from domain.games.yokohama.terms import Item

_FIELDS = {item: item.lower() for item in Item}


class Assets(msgspec.Struct, frozen=True, kw_only=True):
    """Each Item and each Measure of an achievement is a field, under its name in lower case."""

    points: float = 0
    """Those gained since the view, with guesses for lasting effects."""
    yen: int
    imports: int
    copper: int
    silk: int
    tea: int
    fish: int
    any_goods: int = 0
    warehouse_takes: int = 0
    assistant_moves: int = 0
    assistants: int
    """In hand or in the city."""
    shops: int
    houses: int
    stored_assistants: int
    stored_shops: int
    stored_houses: int
    orders: tuple[str, ...]
    fulfilled_orders: int
    technologies: int
    research: int
    """The sum of the technologies' costs."""
    flags: tuple[int, ...]
    agents: int
    tokens: int
    production_tiles: int
    commercial_tiles: int
    church: float
    customs: float

    def add(self, **counts: float) -> "Assets":
        for name in counts:
            counts[name] += getattr(self, name)
        return replace(self, **counts)

    def trade(self, gain: Amounts, cost: Amounts = ()) -> "Assets":
        counts = {_FIELDS[each.item]: each.count for each in gain}
        for each in cost:
            name = _FIELDS[each.item]
            counts[name] = counts.get(name, 0) - each.count
        return self.add(**counts)

    def count(self, item: Item) -> int:
        held: int = getattr(self, _FIELDS[item])
        return held

    def can_pay(self, cost: Amounts) -> bool:
        return all(self.count(each.item) >= each.count for each in cost)


def buildings(tile: YokohamaTile, seat: int) -> int:
    return [plot.owner for plot in (*tile.site.shops, tile.site.trading_house)].count(seat) if tile.site else 0


def strength(spaces: tuple[YokohamaSpace, ...], held: list[YokohamaSpace]) -> float:
    """A seat's standing on a board: its assistants there, with a fraction for the rightmost, which breaks ties."""
    return len(held) + max(map(spaces.index, held), default=0) / (2 * len(spaces))


def assets_of(view: YokohamaView, seat: int) -> Assets:
    me = view.players[seat]
    built_on = [tile.production for tile in view.tiles if buildings(tile, seat)]
    return Assets(
        yen=me.yen,
        imports=me.imports,
        copper=me.copper,
        silk=me.silk,
        tea=me.tea,
        fish=me.fish,
        assistants=me.hand.assistants + sum(tile.assistants[seat] for tile in view.tiles),
        shops=me.hand.shops,
        houses=me.hand.trading_houses,
        stored_assistants=me.warehouse.assistants,
        stored_shops=me.warehouse.shops,
        stored_houses=me.warehouse.trading_houses,
        orders=tuple(order.key for order in me.secrets.orders) if me.secrets else (),
        fulfilled_orders=len(me.fulfilled),
        technologies=len(me.technologies),
        research=sum(card.cost for card in me.technologies),
        flags=tuple(each.count for each in me.flags),
        agents=len(me.agents) - me.agents_used,
        tokens=len(me.tokens) + len(me.agents),
        production_tiles=built_on.count(True),
        commercial_tiles=built_on.count(False),
        church=strength(view.church, [space for space in view.church if space.owner == seat]),
        customs=strength(view.customs, [space for space in view.customs if space.owner == seat]),
    )
