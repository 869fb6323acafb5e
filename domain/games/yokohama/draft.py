"""A move while it is worked out: the facts so far, and the state that they lead to."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from domain.games.yokohama.facts import AnyFact
from domain.games.yokohama.facts.base import Gains, Pays, Says, Triggers
from domain.games.yokohama.moves import Offers, YokohamaMove, bundle
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.terms import Bundle, Ending, Step

_CHOICES = {"any_goods": Step.GOODS, "warehouse_takes": Step.WAREHOUSE, "assistant_moves": Step.LIFT}


class Refill(NamedTuple):
    board: str
    of_orders: bool
    cards: int


class Draft:
    """It cannot draw. It only notes the refill that is due, so no fact can depend on an unseen card."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.facts: list[AnyFact] = []
        self.refill: Refill | None = None

    @property
    def seat(self) -> int:
        return self.state.turn.seat

    def record(self, fact: AnyFact) -> None:
        self.facts.append(fact)
        self.state = fact.apply(self.state)

    def say(self, key: str) -> None:
        """Record one of the phrases of `keys`."""
        self.record(Says(self.seat, key))

    def set_turn(self, **changes: Any) -> None:
        self.state = replace(self.state, turn=replace(self.state.turn, **changes))

    def push(self, *tasks: Task) -> None:
        """Do these before the rest of the agenda."""
        self.set_turn(agenda=tasks + self.state.turn.agenda)

    def become(self, *tasks: Task) -> None:
        """Replace the current task. With no argument, it is finished."""
        self.set_turn(agenda=tasks + self.state.turn.agenda[1:])

    def spend(self, *chosen: str) -> None:
        """Use the current task once."""
        task = self.state.task
        if task.left > 1:
            self.become(Task(task.step, task.left - 1, task.chosen + chosen))
        else:
            self.become()

    def pay(self, move: YokohamaMove) -> None:
        cost = bundle(move.cost)
        for payment in move.payments:
            self.record(Pays(self.seat, {"yen": payment.yen}, payment.seat))
            cost["yen"] -= payment.yen
        if to_supply := {item: count for item, count in cost.items() if count}:
            self.record(Pays(self.seat, to_supply))

    def gain(self, reward: Bundle) -> None:
        """Y33: the fixed part comes at once, and its choices before anything else on the agenda."""
        if fixed := {item: count for item, count in reward.items() if count and item not in _CHOICES}:
            self.record(Gains(self.seat, fixed))
        if choices := [Task(step, reward[item]) for item, step in _CHOICES.items() if reward.get(item)]:
            self.push(*choices)

    def settle(self, move: YokohamaMove) -> None:
        """Pay and gain just what the move showed."""
        self.pay(move)
        self.gain(bundle(move.gain))

    def trigger(self, ending: Ending) -> None:
        """Y87: this round and one more. Later triggers change nothing."""
        state = self.state
        if state.ending is None and state.turn.round < state.max_rounds:
            self.record(Triggers(self.seat, ending, state.turn.round + 1))


def _no_offers(state: State) -> Offers:
    yield from ()


class StepRules(NamedTuple):
    """A step closes on `done`, or by itself when it offers nothing else. `close` then runs."""

    rule: str
    offers: Callable[[State], Offers] = _no_offers
    close: Callable[[Draft], None] | None = None
