"""Runs one step of a game, and notes what it asked of chance."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from domain.chance import Chance, Script
from domain.game import Event, Game
from services.authoring.checks.faults import Broken

_MOST_FACES_NOTED = 100


class Source(StrEnum):
    DECK = "a deck"
    DICE = "dice"
    BAG = "a bag"


class Use(NamedTuple):
    """One call on chance."""

    source: Source
    label: str
    possible: frozenset[str]
    outcomes: tuple[str, ...]


class TracedChance(Chance):
    """Chance that lists its uses, and stops at a deck with duplicates."""

    def __init__(self, seed: str, entropy: Iterable[str] = (), script: Script | None = None) -> None:
        super().__init__(seed, entropy, script)
        self.uses: list[Use] = []

    def draw(self, deck: str, unseen: Iterable[str]) -> str:
        cards = _distinct(deck, unseen)
        card = super().draw(deck, cards)
        self.uses.append(Use(Source.DECK, deck, cards, (card,)))
        return card

    def deal(self, deck: str, unseen: Iterable[str], count: int) -> tuple[str, ...]:
        return super().deal(deck, _distinct(deck, unseen), count)

    def roll(self, label: str, sides: int, count: int = 1) -> tuple[int, ...]:
        faces = super().roll(label, sides, count)
        possible = frozenset(str(face) for face in range(1, min(sides, _MOST_FACES_NOTED) + 1))
        self.uses.append(Use(Source.DICE, label, possible, tuple(map(str, faces))))
        return faces

    def draw_from_bag(self, label: str, bag: Iterable[str] | Mapping[str, int], count: int = 1) -> tuple[str, ...]:
        contents = Counter(bag)
        tokens = super().draw_from_bag(label, contents, count)
        self.uses.append(Use(Source.BAG, label, frozenset(+contents), tokens))
        return tokens


def _distinct(deck: str, unseen: Iterable[str]) -> frozenset[str]:
    counts = Counter(iter(unseen))
    # A mapping from each card to a number is most likely a bag's contents.
    if isinstance(unseen, Mapping) and all(type(value) is int for value in unseen.values()):
        counts = Counter(unseen)
    for card, count in counts.items():
        if count > 1:
            raise Broken(
                "duplicates",
                f"The deck {deck!r} was given the card {card!r} {count} times, and a deck counts each card once. "
                "Give each copy an id of its own, or use `chance.draw_from_bag`.",
            )
    return frozenset(counts)


class Action(NamedTuple):
    """A move. With no move it is a resignation, and with no seat either it is the setup."""

    seat: int | None = None
    move: str | None = None

    def __str__(self) -> str:
        if self.seat is None:
            return "the setup"
        return f"seat {self.seat}'s resignation" if self.move is None else f"seat {self.seat}'s move {self.move!r}"

    def events(self, game: Game[Any], state: Any, chance: Chance) -> tuple[Event, ...]:
        if self.seat is None:
            return tuple(game.setup(state, chance))
        if self.move is None:
            return tuple(game.resign(state, self.seat, chance))
        return tuple(game.decide(state, self.seat, self.move, chance))


class Step(NamedTuple):
    """An action with all that came of it."""

    action: Action
    before: Any
    events: tuple[Event, ...]
    after: Any
    uses: tuple[Use, ...]
    drawn: dict[str, list[str]]

    @property
    def reveals(self) -> bool:
        return any(event.reveals for event in self.events)


def take_step(game: Game[Any], state: Any, action: Action, chance: TracedChance) -> Step:
    events = action.events(game, state, chance)
    after = state
    for event in events:
        after = game.evolve(after, event)
    return Step(action=action, before=state, events=events, after=after, uses=tuple(chance.uses), drawn=chance.drawn)
