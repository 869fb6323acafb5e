"""Facts about assistants, Presidents, buildings and the station."""

from msgspec.structs import replace

from domain.games.yokohama.facts.base import Fact, add
from domain.games.yokohama.state import State, put
from domain.games.yokohama.terms import (
    HAND,
    Piece,
)

_IN_HAND = {Piece.ASSISTANT: "assistants", Piece.SHOP: "shops", Piece.TRADING_HOUSE: "trading_houses"}


def _add_assistants(state: State, seat: int, place: str, count: int) -> State:
    if place == HAND:
        return state.with_player(seat, assistants=state.players[seat].assistants + count)
    standing = state.tiles[place].assistants
    return state.with_tile(place, assistants=put(standing, seat, standing[seat] + count))


class Shifts(Fact, frozen=True):
    """Assistants go between the hand and tiles."""

    source: str
    target: str
    count: int = 1

    def apply(self, state: State) -> State:
        state = _add_assistants(state, self.seat, self.source, -self.count)
        return _add_assistants(state, self.seat, self.target, self.count)


class Travels(Fact, frozen=True):
    """The President goes to a tile, or with no tile to the hand."""

    tile: str | None = None
    through: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_player(self.seat, president=self.tile)


class Fetches(Fact, frozen=True):
    piece: Piece

    def apply(self, state: State) -> State:
        return add(state, self.seat, {_IN_HAND[self.piece]: 1, f"stored_{_IN_HAND[self.piece]}": -1})


class Builds(Fact, frozen=True):
    """A shop on a space from 1, or with no space the trading house."""

    tile: str
    space: int | None = None

    def apply(self, state: State) -> State:
        if self.space is None:
            return add(state, self.seat, {"trading_houses": -1}).with_tile(self.tile, trading_house=self.seat)
        shops = put(state.tiles[self.tile].shops, self.space - 1, self.seat)
        return add(state, self.seat, {"shops": -1}).with_tile(self.tile, shops=shops)


class Occupies(Fact, frozen=True):
    """An assistant goes for good to a Church space, a Customs space or an achievement."""

    post: str
    source: str

    def apply(self, state: State) -> State:
        posts = {**state.posts, self.post: (*state.posts.get(self.post, ()), self.seat)}
        return replace(_add_assistants(state, self.seat, self.source, -1), posts=posts)


class PlacesStation(Fact, frozen=True):
    tile: str

    def apply(self, state: State) -> State:
        return replace(state, station=self.tile)
