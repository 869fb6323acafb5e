"""The bot's guesses, in points, of what things are worth to its seat."""

from collections import Counter

from domain.games.yokohama.moves import Amounts
from domain.games.yokohama.shapes import (
    YokohamaOrder,
    YokohamaPlot,
    YokohamaSpace,
    YokohamaTechnology,
    YokohamaTile,
    YokohamaView,
)
from domain.games.yokohama.terms import Area, Item, technology_of

_GOODS = {Item.COPPER: 2.6, Item.SILK: 2.0, Item.TEA: 1.4, Item.FISH: 1.4}
_PRODUCTS = {
    Area.COPPER_MINE: Item.COPPER,
    Area.SILK_MILL: Item.SILK,
    Area.TEA_PLANTATION: Item.TEA,
    Area.FISHING_GROUND: Item.FISH,
    Area.BANK: Item.YEN,
}
_COMFORTABLE_YEN = 6
_COMFORTABLE_ASSISTANTS = 11


class Worth:
    def __init__(self, view: YokohamaView, seat: int) -> None:
        self.view, self.seat, self.me = view, seat, view.players[seat]
        self.held = {item: getattr(self.me, item.lower()) for item in (*_GOODS, Item.YEN, Item.IMPORTS)}
        self.wanted = Counter({Item.YEN: _COMFORTABLE_YEN})
        for order in self.me.secrets.orders if self.me.secrets else ():
            self.wanted.update({amount.item: amount.count for amount in order.cost})
        self.assistants = self.me.hand.assistants + sum(tile.assistants[seat] for tile in view.tiles)
        self.short_of_assistants = self.assistants < _COMFORTABLE_ASSISTANTS
        self.final_turn = view.round == (view.last_round or view.max_rounds)
        self._activations: dict[tuple[str, int], float] = {}

    def change(self, item: Item, count: int) -> float:
        """Of gaining so many, or with a negative count of losing them. What is wanted counts for more."""
        if item in _GOODS or item is Item.YEN:
            wanted, held = self.wanted[item], self.held[item]
            dear = _GOODS.get(item, 1.1)
            useful = min(held + count, wanted) - min(held, wanted)
            return useful * dear + (count - useful) * dear * 0.3
        if item is Item.IMPORTS:
            return count * (3.5 if self._empty(self.view.customs) and not self.final_turn else 1.0)
        return count * {Item.ANY_GOODS: 1.6, Item.WAREHOUSE_TAKES: 1.5, Item.ASSISTANT_MOVES: 0.8}.get(item, 1.0)

    def trade(self, gain: Amounts, cost: Amounts = ()) -> float:
        return sum(self.change(each.item, sign * each.count) for sign, part in ((1, gain), (-1, cost)) for each in part)

    def order(self, order: YokohamaOrder) -> float:
        lacking = sum(max(0, each.count - self.held[each.item]) * _GOODS[each.item] for each in order.cost)
        return 2 + self.trade(order.reward) * 0.5 - lacking * (2 if self.final_turn else 0.4)

    def technology(self, card: YokohamaTechnology) -> float:
        return 3 + card.cost * 0.6

    def activation(self, tile: YokohamaTile, power: int) -> float:
        if (tile.key, power) not in self._activations:
            token = self.trade(tile.token.reward) + 0.5 if tile.token and power == len(tile.by_power) else 0
            building = self._building(tile) if power >= 4 else 0
            self._activations[tile.key, power] = self._area(tile, tile.by_power[power - 1]) + token + building
        return self._activations[tile.key, power]

    def _building(self, tile: YokohamaTile) -> float:
        site = tile.site
        plots: list[YokohamaPlot] = []
        if site and self.me.hand.shops and all(plot.owner != self.seat for plot in site.shops):
            plots += site.shops
        if site and self.me.hand.trading_houses:
            plots.append(site.trading_house)
        return max((self.trade(plot.reward) + 1.5 for plot in plots if plot.owner is None), default=0)

    def _area(self, tile: YokohamaTile, figure: int) -> float:
        me, view = self.me, self.view
        if tile.area in _PRODUCTS:
            return self.change(_PRODUCTS[tile.area], figure)
        if tile.area is Area.EMPLOYMENT_AGENCY:
            hires = min(figure, me.warehouse.assistants, max(0, _COMFORTABLE_ASSISTANTS - self.assistants))
            return 0 if self.final_turn else hires * 1.5 + min(figure, me.yen // 3, 2) * 1.5 * (not me.hand.shops)
        if tile.area is Area.CHURCH:
            return self._best_space(view.church, figure + sum(count > 1 for count in self.held.values()), -0.6)
        if tile.area is Area.CUSTOMS:
            return self._best_space(view.customs, min(figure, me.imports), -2.0)
        slots = [slot for board in view.boards if board.tile == tile.key for slot in board.slots]
        if orders := [self.order(slot.order) for slot in slots[:figure] if slot.order]:
            return max(orders) * (1.6, 1.0, 0.5, 0)[me.order_count]
        mine = {technology_of(card.key) for card in me.technologies}
        prices = (
            (card, 2 * (max(0, card.cost + slot.surcharge - figure) + (len(mine) >= 3)))
            for slot in slots
            if (card := slot.technology) and technology_of(card.key) not in mine
        )
        return max((self.technology(card) - yen for card, yen in prices if yen <= me.yen), default=0)

    def _best_space(self, spaces: tuple[YokohamaSpace, ...], reach: int, per_need: float) -> float:
        open_ones = (space for space in self._empty(spaces) if space.needs <= reach)
        return max((self.trade(space.reward) + 2 + space.needs * per_need for space in open_ones), default=0)

    @staticmethod
    def _empty(spaces: tuple[YokohamaSpace, ...]) -> list[YokohamaSpace]:
        return [space for space in spaces if space.owner is None and not space.dummy]
