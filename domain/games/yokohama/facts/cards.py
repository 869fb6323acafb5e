"""Facts about cards, tokens and foreign agents."""

from domain.games.yokohama.facts.base import Fact, add
from domain.games.yokohama.state import State, put
from domain.games.yokohama.terms import (
    Nation,
)


class TakesToken(Fact, frozen=True):
    tile: str
    token: str

    def apply(self, state: State) -> State:
        tokens = (*state.players[self.seat].tokens, self.token)
        return state.with_player(self.seat, tokens=tokens).with_tile(self.tile, token=None)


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


class Slides(Fact, frozen=True):
    board: str
    cards: tuple[str | None, ...]

    def apply(self, state: State) -> State:
        return state.with_board(self.board, self.cards)


class Fulfils(Fact, frozen=True):
    order: str

    def apply(self, state: State) -> State:
        player = state.players[self.seat]
        held = tuple(order for order in player.orders if order != self.order)
        return state.with_player(self.seat, orders=held, fulfilled=(*player.fulfilled, self.order))


class GainsAgent(Fact, frozen=True):
    nation: Nation

    def apply(self, state: State) -> State:
        return state.with_player(self.seat, agents=(*state.players[self.seat].agents, self.nation))


class SendsAgent(Fact, frozen=True):
    def apply(self, state: State) -> State:
        return add(state, self.seat, {"agents_used": 1})
