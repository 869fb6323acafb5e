"""The assets that an activation would leave, if each of its choices is made well."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from domain.games.yokohama.bot import weights
from domain.games.yokohama.bot.assets import Assets, buildings, strength
from domain.games.yokohama.bot.chinatown import Chinatown
from domain.games.yokohama.bot.outlook import open_spaces
from domain.games.yokohama.bot.worth import Worth
from domain.games.yokohama.shapes import YokohamaSpace, YokohamaTechnology, YokohamaTile
from domain.games.yokohama.terms import GOODS, Area, Piece, technology_of

# The rules that the view gives only in words.
FULL_POWER = 5
_BUILDING_POWER = 4
_FULL_POWER_POINTS = 3
_EXPOSITION_POINTS = 10
_ORDERS_IN_HAND = 3
_TECHNOLOGIES_WITHOUT_FEE = 3
_PRODUCTS = {
    Area.COPPER_MINE: "copper",
    Area.SILK_MILL: "silk",
    Area.TEA_PLANTATION: "tea",
    Area.FISHING_GROUND: "fish",
    Area.BANK: "yen",
    Area.EMPLOYMENT_AGENCY: "warehouse_takes",
}


class Outcomes:
    """Each method takes assets, and gives those that follow."""

    def __init__(self, worth: Worth) -> None:
        self.worth, self.view, self.seat = worth, worth.view, worth.seat
        self.owned = {technology_of(card.key) for card in self.view.players[self.seat].technologies}
        self._slots = {board.tile: board.slots for board in self.view.boards}
        self.chinatown = Chinatown(worth)
        self._next_take = cache(self._best_take)

    def _best(self, options: Iterable[Assets]) -> Assets:
        return max(options, key=self.worth.of)

    def activate(self, assets: Assets, tile: YokohamaTile, power: int) -> Assets:
        """The area's action, the token and the best building."""
        assets = self.choose(self._area(assets, tile, power))
        if power == FULL_POWER and tile.token:
            assets = assets.trade(tile.token.reward).add(tokens=1)
        if power >= _BUILDING_POWER:
            assets = self._best((assets, *map(self.choose, self._buildings(assets, tile))))
        return assets

    def _area(self, assets: Assets, tile: YokohamaTile, power: int) -> Assets:
        figure = tile.by_power[power - 1]
        if product := _PRODUCTS.get(tile.area):
            mined = figure > 0 and product == "copper" and "mining-technology" in self.owned
            return assets.add(**{product: figure + mined})
        match tile.area:
            case Area.CHINATOWN:
                return self.chinatown.exchange(assets, figure)
            case Area.CHURCH:
                return self._best((assets, *self.church_spaces(assets, figure, ())))
            case Area.CUSTOMS:
                return self._best((assets, *self._customs_spaces(assets, figure)))
            case Area.PORT | Area.DOCK:
                assets = assets.add(points=_FULL_POWER_POINTS * (power == FULL_POWER))
                first = self._best((assets, *self._orders(assets, tile.key, figure)))
                return assets if first is assets else self.second_order(first, tile.key, figure)
        return self._best((assets, *self._technologies(assets, tile.key, figure)))

    def choose(self, assets: Assets) -> Assets:
        """Pick the goods and make the warehouse takes that are due."""
        while assets.any_goods:
            assets = self._best(assets.add(any_goods=-1, **{good: 1}) for good in GOODS)
        if takes := assets.warehouse_takes:
            assets = replace(assets, warehouse_takes=0)
            for _ in range(takes):
                assets = self._next_take(assets)
        return assets

    def _best_take(self, assets: Assets) -> Assets:
        prices, options = self.view.reference.warehouse_prices, [assets]
        if assets.stored_assistants:
            options.append(fetch(assets, Piece.ASSISTANT))
        if assets.stored_shops:
            options.append(fetch(assets, Piece.SHOP).add(yen=-prices.shop))
        if assets.stored_houses:
            options.append(fetch(assets, Piece.TRADING_HOUSE).add(yen=-prices.trading_houses[-assets.stored_houses]))
        return self._best(option for option in options if option.yen >= 0)

    def _buildings(self, assets: Assets, tile: YokohamaTile) -> Iterator[Assets]:
        assert tile.site
        if assets.shops and all(plot.owner != self.seat for plot in tile.site.shops):
            with_shop = self.build(assets, tile, Piece.SHOP)
            yield from (with_shop.trade(plot.reward) for plot in tile.site.shops if plot.owner is None and plot.reward)
        if assets.houses and tile.site.trading_house.owner is None:
            yield self.build(assets, tile, Piece.TRADING_HOUSE).trade(tile.site.trading_house.reward)

    def build(self, assets: Assets, tile: YokohamaTile, piece: Piece) -> Assets:
        is_new = not buildings(tile, self.seat)
        return assets.add(
            points=weights.BUILDING * self.worth.long_term,
            shops=-(piece is Piece.SHOP),
            houses=-(piece is Piece.TRADING_HOUSE),
            production_tiles=is_new and tile.production,
            commercial_tiles=is_new and not tile.production,
        )

    def church_spaces(self, assets: Assets, faith: int, given: tuple[str, ...]) -> Iterator[Assets]:
        """Each space in reach, with the cheapest donations that reach it."""
        gifts = [(gift,) for gift in self.view.reference.donations if gift.item.lower() not in given]
        gifts = sorted(filter(assets.can_pay, gifts), key=lambda gift: -self.worth.of(assets.trade((), gift)))
        for space in open_spaces(self.view.church):
            lacking = max(0, space.needs - faith)
            if lacking <= len(gifts):
                yield self.occupy(assets.trade(space.reward, sum(gifts[:lacking], ())), space)

    def _customs_spaces(self, assets: Assets, most: int) -> Iterator[Assets]:
        for space in open_spaces(self.view.customs):
            if space.needs <= min(most, assets.imports):
                yield self.choose(self.occupy(assets.trade(space.reward).add(imports=-space.needs), space))

    def occupy(self, assets: Assets, space: YokohamaSpace) -> Assets:
        name, board = ("church", self.view.church) if space in self.view.church else ("customs", self.view.customs)
        held = [each for each in board if each.owner == self.seat]
        return replace(assets, assistants=assets.assistants - 1, **{name: strength(board, [*held, space])})

    def _orders(self, assets: Assets, board: str, reach: int) -> Iterator[Assets]:
        if len(assets.orders) < _ORDERS_IN_HAND:
            for slot in self._slots[board][:reach]:
                if slot.order and slot.order.key not in assets.orders:
                    yield take_order(assets, slot.order.key)

    def second_order(self, assets: Assets, board: str, reach: int) -> Assets:
        paid = self._pay(assets, 1)
        return self._best((assets, *self._orders(paid, board, reach))) if paid else assets

    def _technologies(self, assets: Assets, board: str, industry: int) -> Iterator[Assets]:
        fee = assets.technologies >= _TECHNOLOGIES_WITHOUT_FEE
        for slot in self._slots[board]:
            card = slot.technology
            if not card or technology_of(card.key) in self.owned:
                continue
            if paid := self._pay(assets, max(0, card.cost + slot.surcharge - industry) + fee):
                at_once = _EXPOSITION_POINTS * (technology_of(card.key) == "exposition")
                yield self.learn(paid, card).add(points=at_once)

    def learn(self, assets: Assets, card: YokohamaTechnology) -> Assets:
        effect = weights.TECHNOLOGIES.get(technology_of(card.key), 0) * self.worth.turns
        return self.worth.with_flag(assets, card.nation).add(points=effect, technologies=1, research=card.cost)

    def _pay(self, assets: Assets, units: int) -> Assets | None:
        """Pay for a card in yen, and in imports for the rest. None if they do not suffice."""
        rate = self.view.reference.yen_per_import
        in_yen = min(units, assets.yen // rate)
        if units - in_yen > assets.imports:
            return None
        return assets.add(yen=-in_yen * rate, imports=in_yen - units)

    def fulfil(self, assets: Assets, key: str) -> Assets:
        """Like `build`, `occupy` and `learn`, it leaves the cost and the reward to the caller."""
        assets = replace(assets, orders=tuple(order for order in assets.orders if order != key))
        return self.worth.with_flag(assets, self.worth.orders[key].nation).add(fulfilled_orders=1)


def take_order(assets: Assets, key: str) -> Assets:
    return replace(assets, orders=(*assets.orders, key))


def fetch(assets: Assets, piece: Piece) -> Assets:
    if piece is Piece.ASSISTANT:
        return assets.add(assistants=1, stored_assistants=-1)
    return assets.add(shops=1, stored_shops=-1) if piece is Piece.SHOP else assets.add(houses=1, stored_houses=-1)
