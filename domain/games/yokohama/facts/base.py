"""What all facts share, and the facts about stock and the course of the game."""

import msgspec
from msgspec.structs import replace

from domain.games.yokohama.state import State
from domain.games.yokohama.terms import (
    Bundle,
    Ending,
)


class Fact(msgspec.Struct, frozen=True, tag=True, tag_field="fact", rename="camel", omit_defaults=True):
    seat: int

    def apply(self, state: State) -> State:
        return state


def add(state: State, seat: int, amounts: Bundle, sign: int = 1) -> State:
    player = state.players[seat]
    return state.with_player(seat, **{item: getattr(player, item) + sign * count for item, count in amounts.items()})


class Gains(Fact, frozen=True):
    amounts: dict[str, int]

    def apply(self, state: State) -> State:
        return add(state, self.seat, self.amounts)


class Pays(Fact, frozen=True):
    amounts: dict[str, int]
    to: int | None = None

    def apply(self, state: State) -> State:
        state = add(state, self.seat, self.amounts, -1)
        return state if self.to is None else add(state, self.to, self.amounts)


class Activates(Fact, frozen=True):
    tile: str
    power: int


class Triggers(Fact, frozen=True):
    ending: Ending
    last_round: int

    def apply(self, state: State) -> State:
        return replace(state, ending=self.ending, last_round=self.last_round)


class Resigns(Fact, frozen=True):
    def apply(self, state: State) -> State:
        player = state.players[self.seat]
        state = state.with_player(self.seat, president=None, dealt=(), discarded=player.discarded + player.dealt)
        return replace(state, resigned=(*state.resigned, self.seat))


class Says(Fact, frozen=True):
    """Something that moves only the turn along."""

    words: str
    """A key from `keys`."""
