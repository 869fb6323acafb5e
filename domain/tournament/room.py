"""A search for tables with the fewest repeat meetings, then the closest scores.

It counts steps, never time, and uses whole numbers, so every machine finds the same tables.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from domain.tournament.designs import Tables

Met = Sequence[Mapping[int, int]]
"""For each player, what it costs to meet each earlier opponent again."""

_LOOK_AHEAD = 64
_REPAIR_REACH = 24
_TIDY_REACH = 6
_PATIENCE = 400
_MOST_STEPS = 6000


def fill(players: Sequence[int], sizes: Sequence[int], met: Met) -> Tables:
    """From the top down, give each table the next players who are new to it."""
    waiting, tables = list(players), []
    for size in sizes:
        table = [waiting.pop(0)]
        while len(table) < size:
            costs = []
            for player in waiting[:_LOOK_AHEAD]:
                costs.append(_cost(met[player], table))
                if not costs[-1]:
                    break
            table.append(waiting.pop(costs.index(min(costs))))
        tables.append(table)
    return tables


def _cost(met: Mapping[int, int], table: Sequence[int]) -> int:
    return sum([met[other] for other in table if other in met])


class Room:
    """Tables that improve as pairs of players change places."""

    def __init__(self, tables: Tables, met: Met, points: Sequence[int]) -> None:
        self._met, self._points = met, points
        self._sit(tables)

    def _sit(self, tables: Tables) -> None:
        self.tables = tables
        self._place = {player: place for place, table in enumerate(tables) for player in table}
        self._own = {player: _cost(self._met[player], table) for table in tables for player in table}
        self._totals = [sum(self._points[player] for player in table) for table in tables]
        self.repeats = sum(self._own.values()) // 2

    def part_repeats(self, random: Random) -> None:
        """A tabu search: take the best swap of someone in a repeat, even a bad one, and keep the best room seen."""
        best, fewest, improved = [table.copy() for table in self.tables], self.repeats, 0
        resting: dict[int, int] = {}
        for step in range(1, _MOST_STEPS):
            if not self.repeats or step - improved > _PATIENCE:
                break
            repeating = [player for player, cost in self._own.items() if cost]
            one = repeating[int(random.random() * len(repeating))]
            swaps = [
                (change, abs(self._points[one] - self._points[other]) * (step - improved < 8), random.random(), other)
                for other in self._near(one, _REPAIR_REACH)
                if self.repeats + (change := self._added_repeats(one, other)) < fewest or resting.get(other, 0) < step
            ]
            if not swaps:
                continue
            other = min(swaps)[-1]
            self._swap(one, other)
            resting[one] = resting[other] = step + 1 + int(random.random() * 3)
            if self.repeats < fewest:
                best, fewest, improved = [table.copy() for table in self.tables], self.repeats, step
        self._sit(best)

    def group_by_points(self) -> None:
        """Make every nearby swap that brings scores closer and adds no repeat."""
        swapped = any(self._points)
        while swapped:
            swapped = False
            for one in self._place:
                for other in self._near(one, _TIDY_REACH):
                    if self._brings_closer(one, other) and self._added_repeats(one, other) <= 0:
                        self._swap(one, other)
                        swapped = True
                        break

    def _near(self, player: int, reach: int) -> Iterator[int]:
        here = self._place[player]
        for table in self.tables[max(0, here - reach) : here] + self.tables[here + 1 : here + 1 + reach]:
            yield from table

    def _added_repeats(self, one: int, other: int) -> int:
        here, there = self.tables[self._place[one]], self.tables[self._place[other]]
        after = _cost(self._met[one], there) + _cost(self._met[other], here) - 2 * self._met[one].get(other, 0)
        return after - self._own[one] - self._own[other]

    def _brings_closer(self, one: int, other: int) -> bool:
        """Whether the squared distances from each table's mean would sum to less."""
        moved = self._points[other] - self._points[one]
        if not moved:
            return False
        here, there = self._place[one], self._place[other]
        gain = moved * (2 * self._totals[here] + moved) * len(self.tables[there])
        return gain > moved * (2 * self._totals[there] - moved) * len(self.tables[here])

    def _swap(self, one: int, other: int) -> None:
        self.repeats += self._added_repeats(one, other)
        here, there = self._place[one], self._place[other]
        for place, leaves, comes in ((here, one, other), (there, other, one)):
            table = self.tables[place]
            table[table.index(leaves)] = comes
            self._place[comes] = place
            self._totals[place] += self._points[comes] - self._points[leaves]
            for player in table:
                self._own[player] = _cost(self._met[player], table)
