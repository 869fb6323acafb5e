"""The bot's main action: where to place assistants, for this turn's activation and for later ones."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from domain.games.yokohama.bot.city import City
from domain.games.yokohama.terms import CANAL

_Tiles = tuple[str, ...]
_SPREAD = 3


class _Route(NamedTuple):
    goal: str
    gaps: _Tiles
    """The tiles on it that still need an assistant."""
    tolls: int


class Planner:
    """It plans afresh at each move, from the placements that the turn has made so far."""

    def __init__(self, city: City, owned: set[str]) -> None:
        view, seat = city.worth.view, city.worth.seat
        assert view.turn
        self._city, self._owned, self._me, self._placed = city, owned, view.players[seat], view.turn.chosen
        self._neighbours = {tile.key: tile.neighbours for tile in view.tiles}
        self._rivals = {tile.key: len(tile.presidents) - (seat in tile.presidents) for tile in view.tiles}
        self._spread = _SPREAD + ("newspaper" in owned)
        self._has_agent = city.worth.now.agents > 0 and not view.turn.agent_sent
        self._wish_list = sorted(city.tiles, key=lambda tile: -self._wish(tile, 1))
        self._best_pair = max(city.tiles, key=lambda tile: self._wish(tile, 2))

    def _wish(self, tile: str, count: int) -> float:
        """How good it is to place so many on a tile that the President does not go to."""
        city = self._city
        errand = max(0, city.errand(tile, city.staff[tile] + count)) if self._has_agent else 0
        return city.shift(tile, count) + errand - count * self._rivals[tile]

    def placements(self) -> dict[str, float]:
        """Tiles to place on next, each with the worth of the best main action that goes on from there."""
        best: dict[str, float] = {}
        for route in self._routes():
            for plan in (*self._spreads(route), *self._pairs(route)):
                yen = route.tolls + sum(self._rivals[tile] for tile in plan)
                if plan and len(plan) <= self._city.hand and yen <= self._me.yen:
                    value = self.judge(plan, route.goal, yen)
                    best[plan[0]] = max(value, best.get(plan[0], value))
        return best

    def judge(self, plan: _Tiles, goal: str, yen: int) -> float:
        """The worth of placing on the plan's tiles and then activating the goal, for so many yen in all."""
        city = self._city
        there = city.staff[goal] + plan.count(goal)
        elsewhere = sum(city.shift(tile, plan.count(tile)) for tile in dict.fromkeys(plan) if tile != goal)
        if self._has_agent:
            staff = {tile: count + plan.count(tile) for tile, count in city.staff.items() if tile != goal}
            elsewhere += max([0, *(city.errand(tile, count) for tile, count in staff.items() if count)])
        visit = city.activation(goal, city.power(goal, there), yen) + city.shift(goal, -city.staff[goal])
        return visit + elsewhere + city.in_hand(there - len(plan))

    def _spreads(self, route: _Route) -> Iterator[_Tiles]:
        """Ways to finish a spread: the route's gaps, perhaps the goal, and then the best other tiles."""
        placed = self._placed
        if len(set(placed)) < len(placed):
            return
        starts = [route.gaps]
        if route.goal not in placed + route.gaps:
            starts.append((*route.gaps, route.goal))
        extras = tuple(tile for tile in self._wish_list if tile not in (route.goal, *placed, *route.gaps))
        for start in starts:
            room = self._spread - len(placed) - len(start)
            yield from (start + extras[:count] for count in range(room + 1))

    def _pairs(self, route: _Route) -> Iterator[_Tiles]:
        """Ways to finish a pair that fill the route's gaps, with the Telegram's third assistant."""
        placed, on_route = self._placed, (route.goal, *route.gaps)
        for tile in placed[:1] or dict.fromkeys((*on_route, self._best_pair)):
            wholes: list[_Tiles] = [(tile, tile)]
            if "telegram" in self._owned:
                wholes += [(tile, tile, third) for third in self._neighbours[tile] if third != CANAL]
            for whole in wholes:
                if whole[: len(placed)] == placed and set(route.gaps) <= set(whole):
                    yield whole[len(placed) :]

    def _routes(self) -> Iterator[_Route]:
        """The ways to enter, jump or walk to each tile where the President may stop."""
        city, start, owned = self._city, self._me.president, self._owned
        fee = int("stagecoach" not in owned)
        stops = [tile for tile in city.tiles if tile != start and ("postal-system" in owned or not self._rivals[tile])]
        for goal in stops:
            gap = () if city.staff[goal] else (goal,)
            if start is None:
                yield _Route(goal, gap, fee * self._rivals[goal])
            elif "tram" in owned and not self._rivals[goal]:
                yield _Route(goal, (), 0)
            elif "station" in owned and city.tiles[goal].station:
                yield _Route(goal, gap, 0)
        if start and "tram" not in owned:
            yield from (route for route in self._walks(start, fee) if route.goal in stops)

    def _walks(self, start: str, fee: int) -> list[_Route]:
        """The routes that no other beats in both gaps and tolls."""
        room = min(self._spread - len(self._placed), self._city.hand)
        found = {start: [_Route(start, (), 0)]}
        queue = deque(found[start])
        while queue:
            route = queue.popleft()
            for tile in self._neighbours[route.goal]:
                gaps = route.gaps if tile == CANAL or self._city.staff[tile] else (*route.gaps, tile)
                tolls = route.tolls + (tile == CANAL) + fee * self._rivals[tile]
                if len(gaps) > room or tolls > self._me.yen:
                    continue
                known = found.setdefault(tile, [])
                if not any(len(other.gaps) <= len(gaps) and other.tolls <= tolls for other in known):
                    known.append(_Route(tile, gaps, tolls))
                    queue.append(known[-1])
        return [route for routes in found.values() for route in routes]
