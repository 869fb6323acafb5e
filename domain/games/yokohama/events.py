"""What the log stores. A move is one event: its facts in order, and what then remains of the turn."""

from msgspec.structs import replace

from domain.game import Event
from domain.games.yokohama.facts import AnyFact
from domain.games.yokohama.state import Deck, State, Tile, Turn
from domain.games.yokohama.terms import Ending
from domain.results import StoredResult, as_result


class Outcome(Event, frozen=True):
    def apply(self, state: State) -> State:
        raise NotImplementedError


class CityLaidOut(Outcome, frozen=True):
    topic = "CityLaidOut"
    reveals = True

    first: int
    tiles: tuple[Tile, ...]
    achievements: tuple[str, ...]
    boards: dict[str, tuple[str, ...]]
    order_deck: int
    technology_deck: int
    stocks: tuple[dict[str, int], ...]

    def apply(self, state: State) -> State:
        shown = [card for cards in self.boards.values() for card in cards]
        return replace(
            state,
            first=self.first,
            tiles={tile.id: tile for tile in self.tiles},
            achievements=self.achievements,
            boards=dict(self.boards),
            orders=Deck(state.orders.unseen.difference(shown), self.order_deck),
            technologies=Deck(state.technologies.unseen.difference(shown), self.technology_deck),
            players=tuple(replace(player, **stock) for player, stock in zip(state.players, self.stocks, strict=True)),
        )


class OrdersDealt(Outcome, frozen=True):
    topic = "OrdersDealt"
    reveals = True

    seat: int
    orders: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state.with_player(self.seat, dealt=self.orders), orders=state.orders.without(self.orders))


class OrderKept(Outcome, frozen=True):
    topic = "OrderKept"
    sealed = True

    seat: int
    kept: str
    discarded: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_player(self.seat, dealt=(), orders=(self.kept,), discarded=self.discarded)


class BoardRefilled(Outcome, frozen=True):
    """The drawn cards fill the board's empty slots from the left."""

    topic = "BoardRefilled"
    reveals = True

    board: str
    orders: tuple[str, ...] = ()
    technologies: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        drawn = iter(self.orders + self.technologies)
        state = state.with_board(self.board, tuple(card or next(drawn, None) for card in state.boards[self.board]))
        if self.orders:
            return replace(state, orders=state.orders.without(self.orders))
        return replace(state, technologies=state.technologies.without(self.technologies))


class GameScored(Outcome, frozen=True):
    topic = "GameScored"

    ending: Ending
    result: StoredResult

    def apply(self, state: State) -> State:
        return replace(state, ending=self.ending, result=as_result(self.result))


class Played(Outcome, frozen=True):
    """A public move with all that follows from it. Its subclasses differ only in topic."""

    seat: int
    facts: tuple[AnyFact, ...]
    turn: Turn

    def apply(self, state: State) -> State:
        for fact in self.facts:
            state = fact.apply(state)
        return replace(state, turn=self.turn)


class FirstTurnBegan(Played, frozen=True):
    topic = "FirstTurnBegan"


class AssistantPlaced(Played, frozen=True):
    topic = "AssistantPlaced"


class PresidentMoved(Played, frozen=True):
    topic = "PresidentMoved"


class PresidentRecalled(Played, frozen=True):
    topic = "PresidentRecalled"


class AssistantsTakenBack(Played, frozen=True):
    topic = "AssistantsTakenBack"


class ItemExchanged(Played, frozen=True):
    topic = "ItemExchanged"


class OrderTaken(Played, frozen=True):
    topic = "OrderTaken"


class TechnologyTaken(Played, frozen=True):
    topic = "TechnologyTaken"


class StationPlaced(Played, frozen=True):
    topic = "StationPlaced"


class DonationMade(Played, frozen=True):
    topic = "DonationMade"


class SpaceOccupied(Played, frozen=True):
    topic = "SpaceOccupied"


class TokenTaken(Played, frozen=True):
    topic = "TokenTaken"


class BuildingBuilt(Played, frozen=True):
    topic = "BuildingBuilt"


class AssistantLeft(Played, frozen=True):
    topic = "AssistantLeft"


class GoodPicked(Played, frozen=True):
    topic = "GoodPicked"


class PieceFetched(Played, frozen=True):
    topic = "PieceFetched"


class AssistantLifted(Played, frozen=True):
    topic = "AssistantLifted"


class AssistantDropped(Played, frozen=True):
    topic = "AssistantDropped"


class OrderFulfilled(Played, frozen=True):
    topic = "OrderFulfilled"


class AchievementClaimed(Played, frozen=True):
    topic = "AchievementClaimed"


class AgentSent(Played, frozen=True):
    topic = "AgentSent"


class TechnologyUsed(Played, frozen=True):
    topic = "TechnologyUsed"


class StepClosed(Played, frozen=True):
    topic = "StepClosed"


class TurnEnded(Played, frozen=True):
    topic = "TurnEnded"


class Resigned(Played, frozen=True):
    topic = "Resigned"


EVENT_TYPES: tuple[type[Event], ...] = (
    CityLaidOut,
    OrdersDealt,
    OrderKept,
    BoardRefilled,
    GameScored,
    *Played.__subclasses__(),
)
