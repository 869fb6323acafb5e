"""A game to play on in tests. With four seats, the default, the city is:

copper-mine-1  silk-mill-1  tea-plantation-1  fishing-ground-1  copper-mine-2  silk-mill-2
         bank        canal       employment-agency     chinatown     tea-plantation-2
               port         dock          laboratory        research-center
                     church       customs        fishing-ground-2
"""

import msgspec
import pytest
from msgspec.structs import replace

from domain.chance import Chance
from domain.game import SPECTATOR
from domain.games.yokohama import Yokohama
from domain.games.yokohama.state import put
from domain.refusal import Code, Refusal

GAME = Yokohama()
CITY = __doc__.partition(":")[2].split()
VARIANTS = ("STANDARD", "RULEBOOK")
both_variants = pytest.mark.parametrize("variant", VARIANTS)
STOCK = ("points", "yen", "imports", "copper", "silk", "tea", "fish")


def orders(*numbers):
    return tuple(f"order-{number:02}" for number in numbers)


class Match:
    """A game just after setup, with its log."""

    def __init__(self, seats=4, variant="STANDARD", seed="00", max_rounds=100, first_seat=None, **deal):
        options = msgspec.convert({"variant": variant, "maxRounds": max_rounds}, GAME.options_type)
        self.initial = self.state = GAME.initial(seats, options, GAME.components(options), first_seat)
        self.chance = Chance(seed, script=GAME.script(self.state, msgspec.convert(deal, GAME.deal_type)))
        self.log = []
        self.record(GAME.setup(self.state, self.chance))

    def record(self, events):
        self.last = events
        for event in events:
            self.log.append(event)
            self.state = GAME.evolve(self.state, event)

    @property
    def seat(self):
        return GAME.to_act(self.state)[0]

    @property
    def step(self):
        return self.state.task.step

    @property
    def players(self):
        return self.state.players

    @property
    def me(self):
        return self.players[0]

    def view(self, viewer=SPECTATOR):
        return GAME.view(self.state, viewer)

    def moves(self, start=""):
        return {move.notation for move in GAME.legal_moves(self.state, self.seat) if move.notation.startswith(start)}

    def details(self, notation):
        return next(move.details for move in GAME.legal_moves(self.state, self.seat) if move.notation == notation)

    def play(self, *moves, seat=None):
        for move in moves:
            self.record(GAME.decide(self.state, self.seat if seat is None else seat, move, self.chance))
        return self

    def resign(self, seat):
        self.record(GAME.resign(self.state, seat, self.chance))
        return self

    def refusal(self, move, seat=None):
        with pytest.raises(Refusal) as refused:
            GAME.decide(self.state, self.seat if seat is None else seat, move, self.chance)
        return refused.value

    def rule_against(self, move):
        refusal = self.refusal(move)
        assert refusal.code is Code.ILLEGAL_MOVE
        assert move not in self.moves()
        return refusal.rule

    def pass_turns(self, count=1):
        for _ in range(count):
            turn = (self.seat, self.state.turn.round)
            while GAME.to_act(self.state) and (self.seat, self.state.turn.round) == turn:
                self.play(GAME.default_move(self.state, self.seat))
        return self


class Table(Match):
    """Seat 0 is about to take the first turn. Its methods arrange a position, and skip the log."""

    def __init__(self, seats=4, variant="STANDARD", **deal):
        super().__init__(seats, variant, **{"firstPlayer": 0, "layout": CITY if seats == 4 else (), **deal})
        for _ in range(seats):
            self.play(min(self.moves()))
        self.give()

    def give(self, seat=0, **fields):
        self.state = self.state.with_player(seat, **fields)
        self.before = self.players
        return self

    def own(self, *names, seat=0):
        return self.give(seat, technologies=tuple(f"{name}-1" for name in names))

    def presidents(self, *tiles):
        for seat, tile in enumerate(tiles):
            self.give(seat, president=tile)
        return self

    def staff(self, *tiles, seat=0):
        for tile in tiles:
            self.tile(tile, assistants=put(self.state.tiles[tile].assistants, seat, self.on(tile, seat) + 1))
        return self

    def tile(self, tile, **fields):
        self.state = self.state.with_tile(tile, **fields)
        return self

    def board(self, tile, *cards):
        self.state = self.state.with_board(tile, (*cards, *self.state.boards[tile][len(cards) :]))
        return self

    def arrange(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    def on(self, tile, seat=0):
        return self.state.tiles[tile].assistants[seat]

    def activate(self, tile, power, token=None, site="site-01"):
        """The seat to act enters the tile, with assistants there that make up the power."""
        self.tile(tile, token=token, site=site).staff(*[tile] * (power - 1), seat=self.seat)
        return self.give(self.seat, president=None).play(f"enter {tile}")

    def gained(self, seat=0):
        """What changed in the seat's stock since the position was arranged."""
        changes = {item: self.players[seat].count(item) - self.before[seat].count(item) for item in STOCK}
        return {item: change for item, change in changes.items() if change}
