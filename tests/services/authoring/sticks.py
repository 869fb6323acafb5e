"""Sticks: two seats take 1 to 3 sticks from a heap of random size, and the last stick wins."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

from kifu.game import Event, Game, LegalMove, MoveDetails, Result, ScoreLine, Shown, Standing, View, doc, illegal, who


class State(msgspec.Struct, frozen=True):
    turn: int
    heap: int = 0
    winner: int | None = None


class HeapLaid(Event, frozen=True):
    topic = "HeapLaid"
    reveals = True
    sticks: int


class SticksTaken(Event, frozen=True):
    topic = "SticksTaken"
    seat: int
    sticks: int


class SticksWon(Event, frozen=True):
    topic = "SticksWon"
    seat: int


class SticksView(View, frozen=True):
    """A game of Sticks."""

    heap: Annotated[int, doc("The sticks that are left.")]


class SticksMove(MoveDetails, frozen=True):
    """A move in Sticks."""

    sticks: Annotated[int, doc("How many it takes.")]


class Sticks(Game[State]):
    id, name = "sticks", "Sticks"
    min_seats = max_seats = 2
    event_types = (HeapLaid, SticksTaken, SticksWon)
    view_type, details_type = SticksView, SticksMove

    def initial(self, seats, options, components, first_seat=None):
        return State(turn=first_seat or 0)

    def setup(self, state, chance):
        return [HeapLaid(int(chance.draw("heap", ["13", "14", "15", "16"])))]

    def to_act(self, state):
        return (state.turn,) if state.heap and state.winner is None else ()

    def legal_moves(self, state, seat):
        most = min(3, state.heap) if seat in self.to_act(state) else 0
        return [LegalMove(f"take {n}", f"Take {n}", SticksMove(n)) for n in range(1, most + 1)]

    def decide(self, state, seat, move, chance):
        for legal in self.legal_moves(state, seat):
            if legal.notation == self.canonical(state, seat, move):
                taken = SticksTaken(seat, legal.details.sticks)
                return [taken, SticksWon(seat)] if taken.sticks == state.heap else [taken]
        raise illegal("S1", "Take 1, 2 or 3 sticks, and no more than are left.")

    def resign(self, state, seat, chance):
        return [SticksWon(1 - seat)]

    def evolve(self, state, event):
        match event:
            case HeapLaid():
                return replace(state, heap=event.sticks)
            case SticksTaken():
                return replace(state, heap=state.heap - event.sticks, turn=1 - event.seat)
        return replace(state, winner=event.seat)

    def view(self, state, viewer):
        return SticksView(state.heap)

    def view_event(self, event, viewer):
        match event:
            case HeapLaid():
                return Shown(f"The heap has {event.sticks} sticks.", data=event)
            case SticksTaken():
                return Shown(f"{who(event.seat)} takes {event.sticks}.", event.seat, event)
        return Shown(f"{who(event.seat)} wins.", event.seat, event)

    def scores(self, state):
        return tuple(int(seat == state.winner) for seat in (0, 1))

    def result(self, state):
        if state.winner is None:
            return None
        return Result((Standing(state.winner, 1, 1, (ScoreLine("Win", 1),)), Standing(1 - state.winner, 2, 0, ())))

    @staticmethod
    def strong_move(view, seat, moves, random):
        """Leave a multiple of four."""
        return f"take {view.heap % 4 or 1}"
