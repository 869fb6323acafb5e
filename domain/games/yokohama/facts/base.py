"""What all facts share, and the facts about stock and the course of the game."""

import msgspec
from msgspec.structs import replace

from domain.game import who
from domain.games.yokohama import wording
from domain.games.yokohama.state import State
from domain.games.yokohama.terms import (
    Bundle,
    Ending,
    spoken,
    title,
)

ENDINGS = {
    Ending.SHOPS: "every shop of one player is built",
    Ending.TRADING_HOUSES: "every trading house of one player is built",
    Ending.ORDERS: "the orders have run out",
    Ending.CHURCH: "the Church board has filled up",
    Ending.CUSTOMS: "the Customs board has filled up",
    Ending.MAX_ROUNDS: "the round limit is reached",
    Ending.RESIGNATION: "one player is left",
}


class Fact(msgspec.Struct, frozen=True, tag=True, tag_field="fact", rename="camel", omit_defaults=True):
    seat: int

    def apply(self, state: State) -> State:
        return state

    def phrase(self) -> str:
        """What the seat does, to follow its name. Empty when it goes without saying."""
        return ""


def add(state: State, seat: int, amounts: Bundle, sign: int = 1) -> State:
    player = state.players[seat]
    return state.with_player(seat, **{item: getattr(player, item) + sign * count for item, count in amounts.items()})


class Gains(Fact, frozen=True):
    amounts: dict[str, int]

    def apply(self, state: State) -> State:
        return add(state, self.seat, self.amounts)

    def phrase(self) -> str:
        return f"gains {spoken(self.amounts)}"


class Pays(Fact, frozen=True):
    amounts: dict[str, int]
    to: int | None = None

    def apply(self, state: State) -> State:
        state = add(state, self.seat, self.amounts, -1)
        return state if self.to is None else add(state, self.to, self.amounts)

    def phrase(self) -> str:
        return f"pays {spoken(self.amounts)}" + ("" if self.to is None else f" to {who(self.to)}")


class Activates(Fact, frozen=True):
    tile: str
    power: int

    def phrase(self) -> str:
        return f"activates {title(self.tile)} at power {self.power}"


class Triggers(Fact, frozen=True):
    ending: Ending
    last_round: int

    def apply(self, state: State) -> State:
        return replace(state, ending=self.ending, last_round=self.last_round)

    def phrase(self) -> str:
        return f"makes round {self.last_round} the last ({ENDINGS[self.ending]})"


class Resigns(Fact, frozen=True):
    def apply(self, state: State) -> State:
        player = state.players[self.seat]
        state = state.with_player(self.seat, president=None, dealt=(), discarded=player.discarded + player.dealt)
        return replace(state, resigned=(*state.resigned, self.seat))

    def phrase(self) -> str:
        return "resigns"


class Says(Fact, frozen=True):
    """Something that moves only the turn along."""

    words: str
    """A key from `keys`."""

    def phrase(self) -> str:
        return wording.phrase(self.words)
