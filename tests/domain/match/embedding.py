"""A game from outside whose last event embeds the API's Result, as the first release's own games did."""

from domain.game import Event, Result
from tests.services.authoring.sticks import State, Sticks, SticksWon


class Scored(Event, frozen=True):
    topic = "Scored"
    seat: int
    result: Result


class EmbeddingSticks(Sticks):
    event_types = (*Sticks.event_types, Scored)

    def decide(self, state, seat, move, chance):
        events = super().decide(state, seat, move, chance)
        if isinstance(events[-1], SticksWon):
            events[-1] = Scored(seat, self.result(State(turn=seat, winner=seat)))
        return events
