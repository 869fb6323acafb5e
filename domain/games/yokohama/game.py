"""Yokohama behind the Game protocol."""

from collections.abc import Iterator, Sequence
from random import Random

from domain.chance import Chance, Script
from domain.game import Event, EventPayload, Game, LegalMove, Result, Shown, Viewer
from domain.games.yokohama import engine, forms, opening, sentences, wording
from domain.games.yokohama.bot.choice import strong_move
from domain.games.yokohama.components import published
from domain.games.yokohama.events import EVENT_TYPES, Outcome
from domain.games.yokohama.moves import YokohamaMove, details
from domain.games.yokohama.payloads.build import payload
from domain.games.yokohama.payloads.shapes import PAYLOAD_TYPES
from domain.games.yokohama.shapes import YokohamaView
from domain.games.yokohama.state import State
from domain.games.yokohama.terms import Kind
from domain.games.yokohama.view import view

_QUICKEST = (Kind.END_TURN, Kind.DONE, Kind.RECALL, Kind.ENTER, Kind.MOVE, Kind.JUMP, Kind.OCCUPY)


class Yokohama(Game[State]):
    id = "yokohama"
    name = "Yokohama"
    min_seats = 2
    max_seats = 4
    event_types = EVENT_TYPES
    view_type = YokohamaView
    details_type = YokohamaMove
    payload_types = PAYLOAD_TYPES
    options_type = forms.YokohamaOptions
    deal_type = forms.YokohamaDeal

    def components(self, options: forms.YokohamaOptions) -> bytes:
        return published()

    def initial(
        self, seats: int, options: forms.YokohamaOptions, components: bytes, first_seat: int | None = None
    ) -> State:
        return opening.initial(seats, options.variant, options.max_rounds, components, first_seat)

    def script(self, state: State, deal: forms.YokohamaDeal) -> Script:
        return forms.script(state, deal)

    def setup(self, state: State, chance: Chance) -> Sequence[Event]:
        return opening.setup(state, chance)

    def to_act(self, state: State) -> tuple[int, ...]:
        return engine.to_act(state)

    def legal_moves(self, state: State, seat: int) -> Sequence[LegalMove]:
        return engine.legal_moves(state, seat)

    def canonical(self, state: State, seat: int, move: str) -> str:
        return engine.find(state, seat, move).notation

    def decide(self, state: State, seat: int, move: str, chance: Chance) -> Sequence[Event]:
        return engine.decide(state, seat, move, chance)

    def resign(self, state: State, seat: int, chance: Chance) -> Sequence[Event]:
        return engine.resign(state, seat, chance)

    def evolve(self, state: State, event: Outcome) -> State:
        return event.apply(state)

    def view(self, state: State, viewer: Viewer) -> YokohamaView:
        return view(state, viewer)

    def view_event(self, event: Outcome, viewer: Viewer) -> Shown:
        return sentences.shown(event, viewer)

    def payload(self, data: Outcome, earlier: Iterator[Outcome]) -> EventPayload:
        return payload(data, earlier)

    def scores(self, state: State) -> tuple[int, ...]:
        if state.result:
            return tuple(each.score for each in sorted(state.result.standings, key=lambda each: each.seat))
        return tuple(player.points for player in state.players)

    def result(self, state: State) -> Result | None:
        return state.result

    def score_line_name(self, key: str) -> str:
        return wording.score_line(key)

    def progress_text(self, view: YokohamaView) -> str:
        return wording.progress(view.round, view.last_round)

    def default_move(self, state: State, seat: int) -> str:
        """The quickest way to the end of the turn. It never plays a bonus action, so it tells nothing of the hand."""
        moves = self.legal_moves(state, seat)
        return next((move for kind in _QUICKEST for move in moves if details(move).kind is kind), moves[0]).notation

    @staticmethod
    def strong_move(view: YokohamaView, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
        return strong_move(view, seat, moves, random)
