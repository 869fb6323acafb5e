"""The outcomes that make up a move. Each changes the state without checking anything, and words itself.

They are stored inside events under their class names, so neither names nor fields may change.
"""

import msgspec
from msgspec.structs import replace

from domain.game import who
from domain.games.yokohama.state import State, put
from domain.games.yokohama.terms import (
    HAND,
    Bundle,
    Ending,
    Nation,
    Piece,
    card_title,
    counted,
    listed,
    piece_name,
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
_IN_HAND = {Piece.ASSISTANT: "assistants", Piece.SHOP: "shops", Piece.TRADING_HOUSE: "trading_houses"}


class Fact(msgspec.Struct, frozen=True, tag=True, tag_field="fact", rename="camel", omit_defaults=True):
    seat: int

    def apply(self, state: State) -> State:
        return state

    def phrase(self) -> str:
        """What the seat does, to follow its name. Empty when it goes without saying."""
        return ""


def _add(state: State, seat: int, amounts: Bundle, sign: int = 1) -> State:
    player = state.players[seat]
    return state.with_player(seat, **{item: getattr(player, item) + sign * count for item, count in amounts.items()})


def _add_assistants(state: State, seat: int, place: str, count: int) -> State:
    if place == HAND:
        return state.with_player(seat, assistants=state.players[seat].assistants + count)
    standing = state.tiles[place].assistants
    return state.with_tile(place, assistants=put(standing, seat, standing[seat] + count))


class Gains(Fact, frozen=True):
    amounts: dict[str, int]

    def apply(self, state: State) -> State:
        return _add(state, self.seat, self.amounts)

    def phrase(self) -> str:
        return f"gains {spoken(self.amounts)}"


class Pays(Fact, frozen=True):
    amounts: dict[str, int]
    to: int | None = None

    def apply(self, state: State) -> State:
        state = _add(state, self.seat, self.amounts, -1)
        return state if self.to is None else _add(state, self.to, self.amounts)

    def phrase(self) -> str:
        return f"pays {spoken(self.amounts)}" + ("" if self.to is None else f" to {who(self.to)}")


class Shifts(Fact, frozen=True):
    """Assistants go between the hand and tiles."""

    source: str
    target: str
    count: int = 1

    def apply(self, state: State) -> State:
        state = _add_assistants(state, self.seat, self.source, -self.count)
        return _add_assistants(state, self.seat, self.target, self.count)

    def phrase(self) -> str:
        if self.source == HAND:
            return f"places an assistant on {title(self.target)}"
        if self.target == HAND:
            return f"takes back {counted(self.count, 'assistants')} from {title(self.source)}"
        return f"moves an assistant from {title(self.source)} to {title(self.target)}"


class Travels(Fact, frozen=True):
    """The President goes to a tile, or with no tile to the hand."""

    tile: str | None = None
    through: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_player(self.seat, president=self.tile)

    def phrase(self) -> str:
        if self.tile is None:
            return "recalls the President"
        way = f" through {listed(map(title, self.through))}" if self.through else ""
        return f"takes the President{way} to {title(self.tile)}"


class Activates(Fact, frozen=True):
    tile: str
    power: int

    def phrase(self) -> str:
        return f"activates {title(self.tile)} at power {self.power}"


class Fetches(Fact, frozen=True):
    piece: Piece

    def apply(self, state: State) -> State:
        return _add(state, self.seat, {_IN_HAND[self.piece]: 1, f"stored_{_IN_HAND[self.piece]}": -1})

    def phrase(self) -> str:
        return f"brings {piece_name(self.piece)} from the warehouse"


class Builds(Fact, frozen=True):
    """A shop on a space from 1, or with no space the trading house."""

    tile: str
    space: int | None = None

    def apply(self, state: State) -> State:
        if self.space is None:
            return _add(state, self.seat, {"trading_houses": -1}).with_tile(self.tile, trading_house=self.seat)
        shops = put(state.tiles[self.tile].shops, self.space - 1, self.seat)
        return _add(state, self.seat, {"shops": -1}).with_tile(self.tile, shops=shops)

    def phrase(self) -> str:
        return f"builds a {'trading house' if self.space is None else 'shop'} on {title(self.tile)}"


class TakesToken(Fact, frozen=True):
    tile: str
    token: str

    def apply(self, state: State) -> State:
        tokens = (*state.players[self.seat].tokens, self.token)
        return state.with_player(self.seat, tokens=tokens).with_tile(self.tile, token=None)

    def phrase(self) -> str:
        return "takes the five-power token"


class TakesCard(Fact, frozen=True):
    board: str
    slot: int
    card: str

    def apply(self, state: State) -> State:
        player = state.players[self.seat]
        state = state.with_board(self.board, put(state.boards[self.board], self.slot - 1, None))
        if self.card in state.data.orders:
            return state.with_player(self.seat, orders=(*player.orders, self.card))
        return state.with_player(self.seat, technologies=(*player.technologies, self.card))

    def phrase(self) -> str:
        name = title(self.card) if self.card.startswith("order-") else card_title(self.card)
        return f"takes {name} from slot {self.slot}"


class Slides(Fact, frozen=True):
    board: str
    cards: tuple[str | None, ...]

    def apply(self, state: State) -> State:
        return state.with_board(self.board, self.cards)


class Occupies(Fact, frozen=True):
    """An assistant goes for good to a Church space, a Customs space or an achievement."""

    post: str
    source: str

    def apply(self, state: State) -> State:
        posts = {**state.posts, self.post: (*state.posts.get(self.post, ()), self.seat)}
        return replace(_add_assistants(state, self.seat, self.source, -1), posts=posts)

    def phrase(self) -> str:
        if self.post.startswith(("church", "customs")):
            return f"puts an assistant on {title(self.post)}"
        return f"claims the achievement {self.post}"


class Fulfils(Fact, frozen=True):
    order: str

    def apply(self, state: State) -> State:
        player = state.players[self.seat]
        held = tuple(order for order in player.orders if order != self.order)
        return state.with_player(self.seat, orders=held, fulfilled=(*player.fulfilled, self.order))

    def phrase(self) -> str:
        return f"fulfils {title(self.order)}"


class GainsAgent(Fact, frozen=True):
    nation: Nation

    def apply(self, state: State) -> State:
        return state.with_player(self.seat, agents=(*state.players[self.seat].agents, self.nation))

    def phrase(self) -> str:
        return f"gains a foreign agent ({title(self.nation)})"


class SendsAgent(Fact, frozen=True):
    def apply(self, state: State) -> State:
        return _add(state, self.seat, {"agents_used": 1})

    def phrase(self) -> str:
        return "sends a foreign agent"


class PlacesStation(Fact, frozen=True):
    tile: str

    def apply(self, state: State) -> State:
        return replace(state, station=self.tile)

    def phrase(self) -> str:
        return f"puts the station on {title(self.tile)}"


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

    def phrase(self) -> str:
        return self.words


AnyFact = (
    Gains | Pays | Shifts | Travels | Activates | Fetches | Builds | TakesToken | TakesCard | Slides | Occupies
    | Fulfils | GainsAgent | SendsAgent | PlacesStation | Triggers | Resigns | Says
)  # fmt: skip
