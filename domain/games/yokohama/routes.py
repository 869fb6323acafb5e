"""Where the mover's President can go, and whom it pays on the way (Y18 to Y23)."""

from collections import deque
from collections.abc import Collection

from domain.games.yokohama import technologies
from domain.games.yokohama.state import State
from domain.games.yokohama.terms import CANAL

Route = tuple[str, ...]


class Roads:
    """The city as the mover sees it."""

    def __init__(self, state: State) -> None:
        seat = state.turn.seat
        self.tiles = state.tiles
        self.start = state.mover.president or ""
        self.staffed = {tile.id for tile in state.tiles.values() if tile.assistants[seat]}
        self.rivals: dict[str, tuple[int, ...]] = {}
        for rival, player in enumerate(state.players):
            if rival != seat and player.president:
                self.rivals[player.president] = (*self.rivals.get(player.president, ()), rival)
        prices = state.data.prices
        self.fee = technologies.president_fee(state)
        self.tolls = {tile: self.fee * len(seats) for tile, seats in self.rivals.items() if self.fee}
        self.tolls[CANAL] = prices.canal
        self.placing = {tile: prices.placing * len(seats) for tile, seats in self.rivals.items()}
        self.no_stop = {CANAL} if technologies.may_join_presidents(state) else {CANAL, *self.rivals}
        self.jumps = list(technologies.jumps(state))

    def walks(self, yen: int) -> list[Route]:
        """A shortest route for each goal and each set of tolls, start included. Other routes change nothing."""
        found: dict[tuple[str, frozenset[str]], Route] = {}
        nothing: frozenset[str] = frozenset()
        passable = self.staffed | {CANAL}
        queue: deque[tuple[Route, frozenset[str], frozenset[str], int]] = deque(
            [((self.start,), nothing, nothing, yen)]
        )
        while queue:
            route, paid, beside, left = queue.popleft()
            neighbours = self.tiles[route[-1]].neighbours
            for tile in neighbours:
                toll = self.tolls.get(tile, 0)
                # A tile beside an earlier one of this free stretch has a shorter route with the same tolls.
                if tile not in passable or tile in route or tile in beside or toll > left:
                    continue
                longer, tolls = (*route, tile), paid | {tile} if toll else paid
                queue.append((longer, tolls, nothing if toll else beside.union(neighbours), left - toll))
                if tile not in self.no_stop:
                    found.setdefault((tile, tolls), longer)
        return list(found.values())

    def can_move(self, placed: str, yen: int, spare: int, allowed: Collection[str]) -> bool:
        """Y23: is there a move after this placement, with up to `spare` more on the allowed tiles?"""

        def price(tile: str, spare: int) -> tuple[int, int] | None:
            if tile in (placed, CANAL) or tile in self.staffed:
                return 0, spare
            return (self.placing.get(tile, 0), spare - 1) if spare and tile in allowed else None

        def walk(route: Route, yen: int, spare: int) -> bool:
            for tile in self.tiles[route[-1]].neighbours:
                if tile not in route and (needs := price(tile, spare)):
                    left = yen - needs[0] - self.tolls.get(tile, 0)
                    if left >= 0 and (tile not in self.no_stop or walk((*route, tile), left, needs[1])):
                        return True
            return False

        for tile, needs_assistant in self.jumps:
            if not needs_assistant or ((needs := price(tile, spare)) and needs[0] <= yen):
                return True
        return walk((self.start,), yen, spare)
