"""Which events the setup, a launch and a resignation cause. README.md numbers the rules."""

from functools import reduce

from high_tide import events
from high_tide.state import State, evolve
from kifu.game import Chance, Event

HAND = 3
DICE = 2
SIDES = 6


def deck_label(shuffle: int) -> str:
    return f"deck-{shuffle}"


def tide_label(throw: int) -> str:
    return f"tide-{throw}"


def depth(boat: str) -> int:
    return int(boat.rpartition("-")[2])


def points(boat: str, dice: tuple[int, ...]) -> int:
    """T4."""
    if depth(boat) > max(dice):
        return 0
    return 2 * depth(boat) if depth(boat) in dice else depth(boat)


def deal(state: State, chance: Chance) -> list[Event]:
    """T1."""
    seats = range(len(state.players))
    boats = chance.deal(deck_label(state.shuffles), state.deck, HAND * len(seats))
    hands = [events.BoatsDrawn(seat, boats[HAND * seat : HAND * (seat + 1)]) for seat in seats]
    return [*hands, _throw(state, state.turn, chance)]


def launch(state: State, seat: int, boat: str, chance: Chance) -> list[Event]:
    """T3 to T5."""
    happened: list[Event] = [events.BoatLaunched(seat, boat, points(boat, state.dice))]
    if not state.deck:
        happened.append(events.BoatsReshuffled())
    state = reduce(evolve, happened, state)
    drawn = events.BoatsDrawn(seat, (chance.draw(deck_label(state.shuffles), state.deck),))
    return [*happened, drawn, _pass_turn(state, chance)]


def leave(state: State, seat: int, chance: Chance) -> list[Event]:
    left = events.HarbourLeft(seat)
    state = evolve(state, left)
    if len(state.resigned) == len(state.players) - 1:
        return [left, _close(state)]
    return [left, _pass_turn(state, chance)] if seat == state.turn else [left]


def _pass_turn(state: State, chance: Chance) -> Event:
    """T6."""
    seats = len(state.players)
    for distance in range(1, seats + 1):
        seat = (state.turn + distance) % seats
        if seat not in state.resigned and state.players[seat].turns < state.rounds:
            return _throw(state, seat, chance)
    return _close(state)


def _throw(state: State, seat: int, chance: Chance) -> Event:
    """T2."""
    return events.TideRolled(seat, chance.roll(tide_label(state.throws + 1), SIDES, DICE))


def _close(state: State) -> Event:
    """Whoever stayed ranks by score, above those who left. Among those, the first to leave is last."""
    stayed = len(state.players)
    merits = [
        (state.resigned.index(seat) if seat in state.resigned else stayed, player.score)
        for seat, player in enumerate(state.players)
    ]
    return events.HarbourClosed(tuple(1 + sum(other > merit for other in merits) for merit in merits))
