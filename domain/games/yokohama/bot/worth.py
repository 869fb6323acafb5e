"""What a seat's assets are worth: a guess, in points, at what they will have scored by the end."""

from functools import cache
from itertools import pairwise
from math import ceil, sqrt

from msgspec.structs import replace

from domain.games.yokohama.bot import outlook, weights
from domain.games.yokohama.bot.assets import Assets, assets_of
from domain.games.yokohama.moves import bundle
from domain.games.yokohama.shapes import YokohamaView
from domain.games.yokohama.state import put
from domain.games.yokohama.terms import GOODS, Nation

_Goods = tuple[int, ...]
_NATIONS = list(Nation)


def _tapering(count: int, first: float, share: float) -> float:
    """The worth of so many, when each is worth a share of the one before."""
    return first * (1 - share**count) / (1 - share)


class Worth:
    """Judges assets in the position of one view. Only the difference between two worths means anything."""

    def __init__(self, view: YokohamaView, seat: int) -> None:
        self.view, self.seat, self.now = view, seat, assets_of(view, seat)
        self.turns = outlook.turns_left(view)
        self.time = min(1, self.turns / weights.TURNS_TO_SPEND)
        """From 1 while there is time to spend stock, down to 0 in the last turn."""
        self.long_term = self.turns / weights.LONGEST_OUTLOOK
        """From 1 at the start of the game, down to 0 in the last turn."""
        self._scoring = view.reference.final_scoring
        self._prices = [weights.MISSING_GOOD[good] for good in GOODS]
        self._majorities = outlook.majorities(view, seat, self.turns)
        self._achievements = [
            (
                card.points_later if card.claimed_by else card.points_first,
                [(each.measure.lower(), each.at_least) for each in card.conditions],
            )
            for card in view.achievements
            if seat not in card.claimed_by
        ]
        needs = sorted((space.needs for space in outlook.open_spaces(view.customs)), reverse=True)
        self._imports_wanted = sum(needs[: ceil(self.turns / weights.TURNS_TO_SPEND)])
        secrets = view.players[seat].secrets
        cards = [slot.order for board in view.boards for slot in board.slots if slot.order]
        self.orders = {card.key: card for card in (*cards, *((*secrets.orders, *secrets.dealt) if secrets else ()))}
        # One decision weighs hundreds of assets, which mostly share their parts.
        self.of = cache(self._of)
        self._goods = cache(self._goods_and_orders)
        self._order = cache(self._cost_and_reward)
        self._pieces = cache(self._pieces_in_play)
        self._standing = cache(self._flags_and_majorities)

    def with_flag(self, assets: Assets, nation: Nation) -> Assets:
        """With one more flag, and the agent that it may bring."""
        index = _NATIONS.index(nation)
        count = assets.flags[index] + 1
        agent = count % 2 == 0 and self.view.agent_supply[index].count > 0
        return replace(assets, flags=put(assets.flags, index, count)).add(agents=agent, tokens=agent)

    def _of(self, assets: Assets) -> float:
        goods = (assets.copper, assets.silk, assets.tea, assets.fish)
        room = weights.ORDER_SLOT * self.long_term * len(assets.orders)
        return self._goods(goods, assets.orders) - room + self._apart_from_goods(assets)

    def _apart_from_goods(self, assets: Assets) -> float:
        scoring = self._scoring
        final = assets.yen / scoring.yen_per_point + assets.imports * scoring.per_import
        to_spend = (
            _tapering(assets.yen, weights.YEN, weights.YEN_TAPER)
            + weights.IMPORT * min(assets.imports, self._imports_wanted)
            + weights.CHOICE * (assets.any_goods + assets.warehouse_takes + assets.assistant_moves)
        )
        return (
            assets.points
            + final
            + self.time * to_spend
            + self._pieces(assets.assistants, assets.shops, assets.houses, assets.agents)
            + self._standing(assets.flags, assets.church, assets.customs, assets.research)
            + self._progress(assets)
        )

    def _pieces_in_play(self, assistants: int, shops: int, houses: int, agents: int) -> float:
        beyond = assistants - weights.FEWEST_ASSISTANTS
        staff = weights.ASSISTANT * min(0, beyond)
        staff += _tapering(max(0, beyond), weights.ASSISTANT, weights.ASSISTANT_TAPER)
        # A turn builds once at most, and sends one agent at most.
        houses = min(houses, int(self.turns))
        shops = min(shops, int(self.turns) - houses)
        to_build = _tapering(shops, weights.SHOP, weights.SHOP_TAPER)
        to_build += _tapering(houses, weights.HOUSE, weights.HOUSE_TAPER)
        to_send = _tapering(min(agents, int(self.turns)), weights.AGENT, weights.AGENT_TAPER)
        return (
            staff * sqrt(self.long_term)
            + (to_build + to_send) * sqrt(self.time)
            + agents * self._scoring.per_unused_agent
        )

    def _flags_and_majorities(self, flags: tuple[int, ...], *strengths: float) -> float:
        counts = [*sorted(flags, reverse=True), 0]
        sets_by_size = (more - fewer for more, fewer in pairwise(counts))
        sets = sum(points * count for points, count in zip(self._scoring.flag_sets, sets_by_size, strict=True))
        odd = sum(count % 2 for count, left in zip(flags, self.view.agent_supply, strict=True) if left.count)
        hopes = odd * weights.ODD_FLAG + sum(flags) * weights.FLAG
        prizes = sum(race.prize(own) for race, own in zip(self._majorities, strengths, strict=True))
        return sets + hopes * sqrt(self.long_term) + prizes

    def _progress(self, assets: Assets) -> float:
        """An achievement that is met counts in full, since the turn can still claim it."""
        total = 0.0
        for points, conditions in self._achievements:
            met = needed = 0
            for measure, least in conditions:
                met += min(getattr(assets, measure), least)
                needed += least
            if met == needed:
                total += points
            else:
                total += points * weights.PROGRESS * self.time * met / needed
        return total

    def _cost_and_reward(self, key: str) -> tuple[_Goods, float]:
        order = self.orders[key]
        cost = bundle(order.cost)
        after = self.with_flag(self.now.trade(order.reward), order.nation).add(fulfilled_orders=1)
        reward = self._apart_from_goods(after) - self._apart_from_goods(self.now)
        return tuple(cost.get(good, 0) for good in GOODS), reward

    def _goods_and_orders(self, goods: _Goods, orders: tuple[str, ...]) -> float:
        """The best way to share the goods among the orders."""
        if not orders:
            spare = sum(
                _tapering(count, price * weights.SPARE_GOOD, weights.SPARE_GOOD_TAPER)
                for count, price in zip(goods, self._prices, strict=True)
            )
            return sum(goods) / self._scoring.goods_per_point + spare * self.time**2
        best = 0.0
        for index, key in enumerate(orders):
            others = orders[:index] + orders[index + 1 :]
            cost, reward = self._order(key)
            left, trips = [], 0
            for held, needed, price in zip(goods, cost, self._prices, strict=True):
                left.append(held - needed if held > needed else 0)
                if held < needed:
                    trips += 1
                    reward -= (needed - held) * price + weights.TRIP
            if trips:
                share = weights.OPEN_ORDER * min(1, self.turns / (weights.TURNS_PER_TRIP * (trips + len(others))))
            else:
                share = weights.READY_ORDER
            best = max(best, share * reward + self._goods(tuple(left), others), self._goods(goods, others))
        return best
