"""Who starts each table of a round robin, so that all start equally often."""

from collections import Counter, deque
from collections.abc import Sequence


def even_out(tables: Sequence[Sequence[str]], wanted: Sequence[str | None], had: Counter[str]) -> list[str]:
    """A starter for each table, such that no other choice leaves the numbers of starts closer together.

    `had` counts the starts so far. A table keeps its `wanted` starter, unless a change makes the numbers more even.
    """
    counts, starters = had.copy(), []
    for index, (table, player) in enumerate(zip(tables, wanted, strict=True)):
        # A tie goes to another seat at each table. A schedule takes its seats from groups that later play among
        # themselves, where no group can pass its surplus of starts to another.
        first = index % len(table)
        starters.append(player or min((*table[first:], *table[:first]), key=counts.__getitem__))
        counts[starters[-1]] += 1
    while chain := _chain(tables, starters, counts):
        for index, player in chain:
            counts[starters[index]] -= 1
            counts[player] += 1
            starters[index] = player
    return starters


def _chain(tables: Sequence[Sequence[str]], starters: list[str], counts: Counter[str]) -> list[tuple[int, str]]:
    """Tables, each with a new starter, that pass a start from one player to another who has at least two fewer."""
    started: dict[str, list[int]] = {}
    for index, player in enumerate(starters):
        started.setdefault(player, []).append(index)
    # Whoever a player with more starts could not pass one through is of no use to a player with fewer.
    seen: set[str] = set()
    for giver in sorted(started, key=lambda player: -counts[player]):
        seen.add(giver)
        queue: deque[tuple[str, list[tuple[int, str]]]] = deque([(giver, [])])
        while queue:
            player, chain = queue.popleft()
            if counts[player] <= counts[giver] - 2:
                return chain
            for index in started.get(player, ()):
                queue.extend((other, [*chain, (index, other)]) for other in tables[index] if other not in seen)
                seen.update(tables[index])
    return []
