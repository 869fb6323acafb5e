"""Views and legal moves in the current language, made from the English ones that the state holds.

Each part is cached by its value, so a part that has not changed stays the same object and frames can share it.
"""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from domain.game import LegalMove, ScoreLine
from domain.games.next_station import sentences, wording
from domain.games.next_station.board import Board
from domain.games.next_station.pieces import LONDON, TOKYO
from domain.games.next_station.sheet_view import NextStationSheet
from domain.games.next_station.views import (
    NextStationMove,
    NextStationObjective,
    NextStationPencilPower,
    NextStationSeat,
    NextStationSpecialStation,
    NextStationTurn,
    NextStationView,
)
from domain.language import N_, _, cached_by_language, pgettext

Part = TypeVar("Part")
Power = TypeVar("Power", NextStationPencilPower, NextStationSpecialStation)

# The `origin` of tokyo.json and of london.json, for the catalogue.
N_("An original layout with the published sheet's structure. Station positions and symbols are not the published ones.")
N_(
    "The layout of the published Next Station London sheet (Matthew Dunstan, Blue Orange, 2022), as transcribed in the"
    " public repository smsxgz/next-station-London and checked against chenjunjie08/NextStationLondonSolver."
)


def translated_view(view: NextStationView, board: Board) -> NextStationView:
    return replace(
        view,
        sheet=_sheet(board),
        turn=view.turn and worded_turn(view.turn),
        objectives=_each(_objective, view.objectives),
        pencil_powers=_each(_power, view.pencil_powers),
        special_stations=_each(_power, view.special_stations),
        seats=_each(_seat, view.seats),
    )


def translated_moves(moves: tuple[LegalMove, ...]) -> tuple[LegalMove, ...]:
    return _each(_move, moves)


@cached_by_language(maxsize=2048)
def worded_turn(turn: NextStationTurn) -> NextStationTurn:
    """The turn with its prompt and the names of its cards."""
    return replace(turn, prompt=sentences.prompt(turn), card_names=tuple(map(wording.card_name, turn.cards)))


@cached_by_language(maxsize=4096)
def _each(translate: Callable[[Part], Part], parts: tuple[Part, ...]) -> tuple[Part, ...]:
    return tuple(map(translate, parts))


@cached_by_language(maxsize=64)
def _sheet(board: Board) -> NextStationSheet:
    """A host's own sheet keeps the words that the host gave it."""
    sheet = board.sheet_view
    shipped = {TOKYO: pgettext("sheet", "Tokyo"), LONDON: pgettext("sheet", "London")}
    return replace(sheet, name=shipped[sheet.key], origin=_(sheet.origin)) if sheet.key in shipped else sheet


@cached_by_language(maxsize=256)
def _objective(objective: NextStationObjective) -> NextStationObjective:
    return replace(objective, name=wording.objective_name(objective.key), description=_(objective.description))


def _power(holder: Power) -> Power:
    return replace(holder, name=wording.power_name(holder.power), description=_(holder.description))


@cached_by_language(maxsize=4096)
def _seat(seat: NextStationSeat) -> NextStationSeat:
    return replace(seat, breakdown=tuple(map(_score_line, seat.breakdown)))


@cached_by_language(maxsize=2048)
def _score_line(line: ScoreLine) -> ScoreLine:
    return replace(line, name=wording.name_of_shown_line(line))


@cached_by_language(maxsize=16384)
def _move(move: LegalMove) -> LegalMove:
    assert isinstance(move.details, NextStationMove)
    return replace(move, label=sentences.label(move.details))
