"""Next Station behind the Game protocol."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from random import Random

import msgspec

from domain.chance import Chance, Script
from domain.game import Event, EventPayload, Game, LegalMove, Result, Shown, Viewer
from domain.games.next_station import bot, flow, narration, payloads, wording
from domain.games.next_station.board import Board, board_of
from domain.games.next_station.events import EVENT_TYPES, AnswerPreviewed
from domain.games.next_station.notation import PASS, parse
from domain.games.next_station.payload_shapes import PAYLOAD_TYPES
from domain.games.next_station.pieces import LONDON, TOKYO
from domain.games.next_station.setup import NextStationDeal, NextStationOptions, script
from domain.games.next_station.sheet import Sheet
from domain.games.next_station.sheet_file import read_sheet
from domain.games.next_station.state import State, evolve, initial
from domain.games.next_station.translation import translated_moves, translated_view
from domain.games.next_station.views import NextStationMove, NextStationView
from domain.language import ENGLISH, current_language
from domain.refusal import invalid, quoted


class NextStation(Game[State]):
    """One city's rules, and the sheets on which they can be played."""

    min_seats = 1
    max_seats = 4
    event_types = EVENT_TYPES
    view_type = NextStationView
    details_type = NextStationMove
    payload_types = PAYLOAD_TYPES
    options_type = NextStationOptions
    deal_type = NextStationDeal

    def __init__(self, city: str, sheets: Iterable[Sheet]) -> None:
        self.id = f"next-station-{city}"
        self.name = f"Next Station {city.title()}"
        self.daily_options = {"samePencils": True}
        self._city = city
        self._sheets = {sheet.id: msgspec.json.encode(sheet) for sheet in sheets if sheet.city == city}

    def choices(self, option: str) -> Sequence[str]:
        return tuple(self._sheets) if option == "sheet" else ()

    def components(self, options: NextStationOptions) -> bytes:
        sheet = options.sheet or self._city
        if sheet not in self._sheets:
            raise invalid(
                f"{self.name} has no `sheet` {quoted(sheet)} here. Choose from {', '.join(self._sheets)}.",
                key="unknown-sheet",
            )
        return self._sheets[sheet]

    def initial(
        self, seats: int, options: NextStationOptions, components: bytes, first_seat: int | None = None
    ) -> State:
        """All seats answer at once, so `first_seat` changes nothing."""
        if not self.min_seats <= seats <= self.max_seats:
            raise invalid(
                f"{self.name} is for {self.min_seats} to {self.max_seats} seats, not {seats}.", key="bad-seat-count"
            )
        board = _pinned_board(components)
        if board.sheet.city != self._city:
            raise invalid(f"The sheet {quoted(board.sheet.id)} is not for {self.name}.", key="sheet-of-other-city")
        return initial(board, seats, options)

    def script(self, state: State, deal: NextStationDeal) -> Script:
        return script(self._city, state.options, deal)

    def setup(self, state: State, chance: Chance) -> Sequence[Event]:
        return flow.deal_table(state, chance)

    def to_act(self, state: State) -> tuple[int, ...]:
        return tuple([seat for seat, decision in enumerate(state.decisions) if decision is not None])

    def legal_moves(self, state: State, seat: int) -> Sequence[LegalMove]:
        decision = state.decisions[seat]
        if decision is None:
            return ()
        return decision.moves if current_language() == ENGLISH else translated_moves(decision.moves)

    def canonical(self, state: State, seat: int, move: str) -> str:
        return flow.legal_notation(state, seat, move)

    def decide(self, state: State, seat: int, move: str, chance: Chance) -> Sequence[Event]:
        return flow.seal(state, seat, move, chance)

    def resign(self, state: State, seat: int, chance: Chance) -> Sequence[Event]:
        return flow.resign(state, seat, chance)

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def view(self, state: State, viewer: Viewer) -> NextStationView:
        answered, known = [], []
        for answer in state.sealed:
            answered.append(answer.seat)
            if viewer.knows(answer.seat):
                known.append(answer)
        view = NextStationView(
            sheet=state.board.sheet_view,
            round=state.round,
            turn=state.turn,
            cards_revealed=state.revealed,
            cards_to_come=state.unseen,
            objectives=state.objectives,
            pencil_powers=state.pencil_powers,
            special_stations=state.special_stations,
            seats=state.seats,
            answered=tuple(answered),
            sealed_answers=tuple(known),
            solo_rank=state.solo_rank,
        )
        return view if current_language() == ENGLISH else translated_view(view, state.board)

    def view_event(self, event: Event, viewer: Viewer) -> Shown:
        return narration.show(event, viewer)

    def payload(self, data: Event, earlier: Iterator[Event]) -> EventPayload | None:
        return payloads.payload(data, earlier)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple([seat.score for seat in state.seats])

    def result(self, state: State) -> Result | None:
        return state.result

    def score_line_name(self, key: str) -> str:
        return wording.score_line_name(key)

    def progress_text(self, view: NextStationView) -> str | None:
        return wording.progress(view.round) if view.round else None

    def preview(self, state: State, seat: int, move: str) -> Sequence[Event]:
        answer = parse(flow.legal_notation(state, seat, move))
        return [AnswerPreviewed(flow.drawing(state, seat, answer))]

    def default_move(self, state: State, seat: int) -> str:
        return PASS

    @staticmethod
    def strong_move(view: NextStationView, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
        return bot.strong_move(view, seat, moves, random)


def next_station_games(sheets: Iterable[Sheet] = ()) -> tuple[NextStation, NextStation]:
    """Tokyo and London, each with its own sheet and those of the host's that are made for it."""
    known = {city: _shipped_sheet(city) for city in (TOKYO, LONDON)}
    for sheet in sheets:
        if sheet.id in known:
            shipped = ", and one comes with kifu" if sheet.id in (TOKYO, LONDON) else ""
            raise invalid(
                f"Two sheets have the `id` {quoted(sheet.id)}{shipped}. Give this one another.", key="repeated-sheet"
            )
        known[sheet.id] = sheet
    return NextStation(TOKYO, known.values()), NextStation(LONDON, known.values())


@cache
def _shipped_sheet(city: str) -> Sheet:
    return read_sheet(files(__package__).joinpath(f"{city}.json").read_bytes())


@lru_cache(maxsize=32)
def _pinned_board(components: bytes) -> Board:
    return board_of(read_sheet(components))
