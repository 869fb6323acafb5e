"""What the bot's assistants are worth where they stand, now and for later turns."""

from functools import cache

from domain.games.yokohama.bot import weights
from domain.games.yokohama.bot.assets import buildings
from domain.games.yokohama.bot.outcomes import FULL_POWER, Outcomes
from domain.games.yokohama.terms import CANAL


class City:
    """Each figure is a gain in points over the position of the view."""

    def __init__(self, outcomes: Outcomes) -> None:
        self._outcomes, self.worth = outcomes, outcomes.worth
        view, seat = outcomes.view, outcomes.seat
        self.tiles = {tile.key: tile for tile in view.tiles if tile.key != CANAL}
        self.staff = {key: tile.assistants[seat] for key, tile in self.tiles.items()}
        self.hand = view.players[seat].hand.assistants
        self._fixed_power = {key: buildings(tile, seat) + tile.station for key, tile in self.tiles.items()}
        self._future = min(1, self.worth.turns / weights.TURNS_TO_VISIT)
        self.activation = cache(self._activation)
        self.promise = cache(self._promise)
        self.errand = cache(self._errand)

    def power(self, tile: str, assistants: int) -> int:
        """With the President there."""
        return min(1 + assistants + self._fixed_power[tile], FULL_POWER)

    def _activation(self, tile: str, power: int, yen: int) -> float:
        """What it gains to pay the yen and then activate the tile."""
        worth = self.worth
        after = self._outcomes.activate(worth.now.add(yen=-yen), self.tiles[tile], power)
        return worth.of(after) - worth.of(worth.now) - yen * weights.RIVAL_YEN

    def _promise(self, tile: str, assistants: int) -> float:
        """The worth of so many assistants on the tile, for a later visit and as a road."""
        if not self._future:
            return 0
        now = self.power(tile, assistants)
        visit = max(
            self.activation(tile, power, 0) * weights.PER_MISSING_ASSISTANT ** (power - now)
            for power in range(max(now, weights.LEAST_POWER), FULL_POWER + 1)
        )
        road = weights.ROAD * len(self.tiles[tile].neighbours) * (assistants > 0)
        return self._future * (weights.LATER_VISIT * visit + road)

    def shift(self, tile: str, count: int) -> float:
        """What it gains to have so many more assistants on the tile, or with a negative count fewer."""
        return self.promise(tile, self.staff[tile] + count) - self.promise(tile, self.staff[tile])

    def in_hand(self, count: int) -> float:
        """What it gains to have so many more assistants in hand, or with a negative count fewer."""
        lack_now, lack_then = (max(0, weights.FULL_HAND - held) for held in (self.hand, self.hand + count))
        next_turn = weights.SHORT_HAND * (lack_now - lack_then) * min(1, self.worth.turns)
        return next_turn + weights.HELD * count * self._future

    def _errand(self, tile: str, assistants: int) -> float:
        """What it gains to send an agent to the tile, once it holds so many assistants."""
        worth = self.worth
        agent = worth.of(worth.now) - worth.of(worth.now.add(agents=-1))
        used_up = self.promise(tile, assistants) - self.promise(tile, 0)
        return self.activation(tile, self.power(tile, assistants - 1), 0) - used_up - agent
