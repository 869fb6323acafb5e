"""The bot's main action: the best activation in reach this turn, and the placements that lead to it."""

from collections import deque

from domain.games.yokohama.bot.worth import Worth
from domain.games.yokohama.shapes import YokohamaTile
from domain.games.yokohama.terms import CANAL

_SPREAD = 3
_HELD_BACK = 2
"""Assistants kept in hand for the next turn's pair."""


def _power(tile: YokohamaTile, seat: int, added: int) -> int:
    plots = (*tile.site.shops, tile.site.trading_house) if tile.site else ()
    pieces = 1 + added + tile.assistants[seat] + tile.station + sum(plot.owner == seat for plot in plots)
    return min(pieces, len(tile.by_power))


def _gaps(worth: Worth) -> dict[str, tuple[str, ...]]:
    """For each tile in reach, the fewest tiles on the way that still need an assistant. It avoids rivals."""
    seat, start = worth.seat, worth.me.president
    tiles = {tile.key: tile for tile in worth.view.tiles if not tile.presidents or tile.key == start}
    if start is None:
        return dict.fromkeys(tiles, ())
    gaps: dict[str, tuple[str, ...]] = {start: ()}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        needed = gaps[here] if here in (start, CANAL) or tiles[here].assistants[seat] else (*gaps[here], here)
        for tile in tiles[here].neighbours:
            passable = tile in tiles and (tile != CANAL or worth.me.yen > 0)
            if passable and (tile not in gaps or len(needed) < len(gaps[tile])):
                gaps[tile] = needed
                queue.append(tile)
    del gaps[start]
    return gaps


def placements(worth: Worth) -> dict[str, float]:
    """Tiles to place on next, each with the worth of the best activation that it leads to."""
    assert worth.view.turn
    placed, hand, gaps = worth.view.turn.chosen, worth.me.hand.assistants, _gaps(worth)
    best: dict[str, float] = {}
    for tile in worth.view.tiles:
        if tile.key == CANAL or tile.key not in gaps:
            continue
        for added in range(0 if tile.assistants[worth.seat] else 1, 3):
            plan = (*gaps[tile.key], *(tile.key,) * added)
            whole = (*placed, *plan)
            if 0 < len(plan) <= hand and (len(set(whole)) == len(whole) <= _SPREAD or len(whole) == 2):
                value = worth.activation(tile, _power(tile, worth.seat, added)) - 0.2 * len(plan)
                best[plan[0]] = max(value, best.get(plan[0], value))
    return best


def prospect(worth: Worth, tile: YokohamaTile) -> float:
    """How good a spare assistant is here, for a later turn."""
    power = _power(tile, worth.seat, 2)
    if power == len(tile.by_power) or tile.presidents:
        return 0
    return worth.activation(tile, power + 1) + tile.assistants[worth.seat]


def has_spare(worth: Worth) -> bool:
    return worth.me.hand.assistants > _HELD_BACK and not worth.final_turn
