"""The whole position, secrets included. Nothing here applies a rule, and nothing is changed in place."""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from domain.game import Result
from domain.games.yokohama.components import Components, Table, parse
from domain.games.yokohama.terms import Ending, Nation, Step, Variant

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Player(msgspec.Struct, frozen=True):
    assistants: int
    shops: int
    stored_assistants: int
    stored_shops: int
    stored_trading_houses: int
    trading_houses: int = 0
    points: int = 0
    yen: int = 0
    imports: int = 0
    copper: int = 0
    silk: int = 0
    tea: int = 0
    fish: int = 0
    president: str | None = None
    dealt: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    orders: tuple[str, ...] = ()
    fulfilled: tuple[str, ...] = ()
    technologies: tuple[str, ...] = ()
    tokens: tuple[str, ...] = ()
    agents: tuple[Nation, ...] = ()
    agents_used: int = 0

    def count(self, item: str) -> int:
        held: int = getattr(self, item)
        return held


class Tile(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    id: str
    slot: str
    neighbours: tuple[str, ...]
    assistants: tuple[int, ...]
    site: str | None = None
    token: str | None = None
    shops: tuple[int | None, ...] = ()
    trading_house: int | None = None


class Task(msgspec.Struct, frozen=True, omit_defaults=True):
    """A step to come, with how many times it may still be taken and what was chosen in it so far."""

    step: Step
    left: int = 0
    chosen: tuple[str, ...] = ()


class Turn(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whose turn it is and what remains of it. The first task of the agenda awaits a decision."""

    seat: int
    round: int
    agenda: tuple[Task, ...]
    tile: str = ""
    power: int = 0
    used: tuple[str, ...] = ()
    """The once-a-turn bonus actions that are spent."""


class Deck(msgspec.Struct, frozen=True):
    """`unseen` also holds the cards removed at setup, so nothing tells them from those in the deck (Y96)."""

    unseen: frozenset[str]
    size: int

    def without(self, cards: tuple[str, ...]) -> "Deck":
        return Deck(self.unseen.difference(cards), self.size - len(cards))


class State(msgspec.Struct, frozen=True):
    components: bytes
    variant: Variant
    max_rounds: int
    first: int | None
    players: tuple[Player, ...]
    orders: Deck
    technologies: Deck
    turn: Turn = Turn(0, 0, (Task(Step.KEEP),))
    tiles: dict[str, Tile] = {}
    boards: dict[str, tuple[str | None, ...]] = {}
    """The cards beside each tile that has a board."""
    achievements: tuple[str, ...] = ()
    posts: dict[str, tuple[int, ...]] = {}
    """The seats with an assistant on each Church space, Customs space and achievement, in order of arrival."""
    station: str | None = None
    resigned: tuple[int, ...] = ()
    ending: Ending | None = None
    last_round: int | None = None
    result: Result | None = None

    @property
    def data(self) -> Components:
        return parse(self.components)

    @property
    def table(self) -> Table:
        return self.data.table(len(self.players))

    @property
    def task(self) -> Task:
        return self.turn.agenda[0]

    @property
    def mover(self) -> Player:
        return self.players[self.turn.seat]

    @property
    def here(self) -> Tile:
        """The tile being activated."""
        return self.tiles[self.turn.tile]

    @property
    def rulebook(self) -> bool:
        return self.variant is Variant.RULEBOOK

    def with_player(self, seat: int, **changes: Any) -> "State":
        return replace(self, players=put(self.players, seat, replace(self.players[seat], **changes)))

    def with_tile(self, tile: str, **changes: Any) -> "State":
        return replace(self, tiles={**self.tiles, tile: replace(self.tiles[tile], **changes)})

    def with_board(self, board: str, cards: tuple[str | None, ...]) -> "State":
        return replace(self, boards={**self.boards, board: cards})
