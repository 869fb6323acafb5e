"""The bot's exchanges in Chinatown."""

from collections.abc import Iterator
from functools import cache

from domain.games.yokohama.bot.assets import Assets
from domain.games.yokohama.bot.worth import Worth
from domain.games.yokohama.terms import Item


class Chinatown:
    def __init__(self, worth: Worth) -> None:
        self._worth, self._rates = worth, worth.view.reference.exchanges
        self._next = cache(self._best_single)
        self._buy = cache(self._buy_all)

    def exchange(self, assets: Assets, times: int) -> Assets:
        """The best assets that it finds within so many exchanges."""
        options = []
        for wanted in self._shopping_lists(assets):
            if len(wanted) <= times and (bought := self._buy(assets, wanted)):
                after, used = bought
                if used <= times:
                    for _ in range(times - used):
                        after = self._next(after)
                    options.append(after)
        return max(options, key=self._worth.of)

    def _shopping_lists(self, assets: Assets) -> Iterator[tuple[Item, ...]]:
        """Purchases that may pay only as a whole, or only after a sale: an import, or all that an order lacks."""
        yield ()
        yield (Item.IMPORTS,)
        for key in assets.orders:
            cost = self._worth.orders[key].cost
            yield tuple(each.item for each in cost for _ in range(each.count - assets.count(each.item)))

    def _buy_all(self, assets: Assets, wanted: tuple[Item, ...]) -> tuple[Assets, int] | None:
        """Buy on credit, and sell what is missed least to pay. Gives the exchanges used, or None if goods run out."""
        for item in wanted:
            rate = next(rate for rate in self._rates if rate.reward[0].item is item)
            assets = assets.trade(rate.reward, rate.cost)
        used, debt = len(wanted), max(0, -assets.yen)
        assets = assets.add(yen=debt)
        while assets.yen < debt:
            sales = [option for option in self._options(assets) if option.yen > assets.yen]
            if not sales:
                return None
            assets, used = max(sales, key=self._worth.of), used + 1
        return assets.add(yen=-debt), used

    def _best_single(self, assets: Assets) -> Assets:
        return max((assets, *self._options(assets)), key=self._worth.of)

    def _options(self, assets: Assets) -> Iterator[Assets]:
        return (assets.trade(rate.reward, rate.cost) for rate in self._rates if assets.can_pay(rate.cost))
