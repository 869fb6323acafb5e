"""A match's state, and the fold of events into it.

The state holds the public parts of the view ready made. A part that an event leaves alone stays the same object.
Its words are English, also when a preview folds events in another language. translation.py words them for a reader.
"""

from functools import lru_cache, reduce
from operator import attrgetter, or_

import msgspec
from msgspec.structs import replace

from domain.game import Event, Result, ScoreLine, score_key
from domain.games.next_station import events, keys, wording
from domain.games.next_station.board import Board, bits
from domain.games.next_station.drawing import Decision, tunnel_view
from domain.games.next_station.events import Answer, Bonuses, Drawing, Tally
from domain.games.next_station.network import Network
from domain.games.next_station.notation import write
from domain.games.next_station.pieces import CARDS, OBJECTIVES, PENCIL_POWERS, SPECIAL_POWERS
from domain.games.next_station.scoring import LOOP_PENALTY, interchange_points, interchanges, unserved_loop
from domain.games.next_station.setup import NextStationOptions
from domain.games.next_station.translation import worded_turn
from domain.games.next_station.views import (
    NextStationAnswer,
    NextStationInterchange,
    NextStationLine,
    NextStationObjective,
    NextStationPenalty,
    NextStationPencilPower,
    NextStationSeat,
    NextStationSpecialStation,
    NextStationTurn,
)
from domain.language import ENGLISH, in_language
from domain.results import StoredResult, as_result

_interchange = lru_cache(maxsize=2048)(NextStationInterchange)
_station_ids = lru_cache(maxsize=4096)(Board.ids)


@lru_cache(maxsize=1024)
def _penalties(board: Board, stations: int) -> tuple[NextStationPenalty, ...]:
    return tuple([NextStationPenalty(station, -LOOP_PENALTY) for station in board.ids(stations)])


@lru_cache(maxsize=2048)
def _score_line(key: str, points: int) -> ScoreLine:
    return ScoreLine(in_language(ENGLISH, wording.score_line_name, key), points, score_key(key))


@lru_cache(maxsize=1024)
def _pencil_line(pencil: str, points: int) -> ScoreLine:
    return _score_line(keys.line(pencil), points)


@lru_cache(maxsize=2048)
def _bonus_lines(bonuses: Bonuses) -> tuple[ScoreLine, ...]:
    return tuple([_score_line(key, points) for key, points in bonuses])


@lru_cache(maxsize=2048)
def _guides(board: Board, answer: Answer) -> int:
    return sum({board.tunnels[each].guide_bit for each in answer.tunnels})


# It can meet a seat that nothing has checked yet, and True must not come to stand for 1.
@lru_cache(maxsize=4096, typed=True)
def _answer_view(board: Board, seat: int, answer: Answer, beside: int) -> NextStationAnswer:
    """`beside` holds the guides of its double tracks."""
    tunnels = [tunnel_view(*each, bool(board.tunnels[each].guide_bit & beside)) for each in answer.tunnels]
    return NextStationAnswer(seat, write(answer), tuple(tunnels), answer.power, answer.doubled)


@lru_cache(maxsize=2048)
def _turn(event: events.TurnRevealed) -> NextStationTurn:
    wordless = NextStationTurn(
        number=event.turn,
        cards=event.cards,
        symbol=event.symbol,
        may_branch=event.may_branch,
        special_power=event.special_power,
        ends_round=event.ends_round,
        prompt="",
        card_names=(),
    )
    return in_language(ENGLISH, worded_turn, wordless)


def _objective(city: str, key: str) -> NextStationObjective:
    name = in_language(ENGLISH, wording.objective_name, key)
    return NextStationObjective(id=key, key=key, description=OBJECTIVES[city][key], name=name)


def _pencil_power(pencil: str, power: str) -> NextStationPencilPower:
    name = in_language(ENGLISH, wording.power_name, power)
    return NextStationPencilPower(pencil, power, description=PENCIL_POWERS[power], name=name)


def _special_station(round: int, dealt: events.SpecialStation) -> NextStationSpecialStation:
    name = in_language(ENGLISH, wording.power_name, dealt.power)
    return NextStationSpecialStation(round, dealt.symbol, dealt.power, SPECIAL_POWERS[dealt.power], name)


class State(msgspec.Struct, frozen=True, gc=False):
    board: Board
    options: NextStationOptions
    seats: tuple[NextStationSeat, ...]
    networks: tuple[Network, ...]
    decisions: tuple[Decision | None, ...]
    """For each seat, what it has yet to answer."""
    bonuses: tuple[Bonuses, ...]
    """For each seat, those of its last tally. The view has them in words, and a result needs their keys."""
    sealed: tuple[NextStationAnswer, ...] = ()
    """The only secret. In seat order, whatever order the answers came in."""
    resigned: tuple[int, ...] = ()
    """In order of leaving."""
    objectives: tuple[NextStationObjective, ...] = ()
    pencil_powers: tuple[NextStationPencilPower, ...] = ()
    special_stations: tuple[NextStationSpecialStation, ...] = ()
    round: int = 0
    turn: NextStationTurn | None = None
    revealed: tuple[str, ...] = ()
    unseen: tuple[str, ...] = CARDS
    """A set, sorted by id. The deck's order is nowhere in the state."""
    result: Result | None = None
    solo_rank: int | None = None


@lru_cache(maxsize=256)
def initial(board: Board, seats: int, options: NextStationOptions) -> State:
    blank = tuple(NextStationSeat(index, (), (), (), (), 0, (), 0, (), False, ()) for index in range(seats))
    return State(board, options, blank, (Network.blank(board),) * seats, (None,) * seats, ((),) * seats)


def with_answer(board: Board, network: Network, answer: Answer) -> Network:
    for stations in answer.tunnels:
        network = network.drawing(board.tunnels[stations])
    return network.doubling(board.bit[answer.doubled]) if answer.doubled else network


def evolve(state: State, event: Event) -> State:
    match event:
        case events.AnswerSealed(seat, answer):
            sealed = _shown_answer(state, seat, answer)
            return replace(
                state,
                sealed=tuple(sorted((*state.sealed, sealed), key=attrgetter("seat"))),
                decisions=_without_decision(state, seat),
            )
        case events.TurnResolved(drawings):
            return replace(_drawn(state, drawings), sealed=())
        case events.TurnRevealed():
            return _turn_revealed(state, event)
        case events.RoundStarted():
            return _round_started(state, event)
        case events.TableDealt():
            return _table_dealt(state, event)
        case events.AnswerPreviewed(drawing):
            return replace(_drawn(state, (drawing,)), decisions=_without_decision(state, drawing.seat))
        case events.SheetAbandoned(seat):
            return replace(
                state,
                seats=tuple(replace(each, resigned=True) if each.index == seat else each for each in state.seats),
                decisions=_without_decision(state, seat),
                sealed=tuple(each for each in state.sealed if each.seat != seat),
                resigned=(*state.resigned, seat),
            )
        case events.GameScored(standings, solo_rank):
            nobody = (None,) * len(state.seats)
            result = as_result(StoredResult(standings))
            return replace(state, decisions=nobody, sealed=(), turn=None, result=result, solo_rank=solo_rank)
    return state


def _without_decision(state: State, seat: int) -> tuple[Decision | None, ...]:
    return (*state.decisions[:seat], None, *state.decisions[seat + 1 :])


def _table_dealt(state: State, event: events.TableDealt) -> State:
    return replace(
        state,
        seats=tuple(replace(seat, pencils=event.pencils[seat.index]) for seat in state.seats),
        objectives=tuple(_objective(state.board.sheet.city, each) for each in event.objectives),
        pencil_powers=tuple(_pencil_power(pencil, power) for pencil, power in event.powers),
    )


def _round_started(state: State, event: events.RoundStarted) -> State:
    board, seats, networks = state.board, list(state.seats), list(state.networks)
    bonuses = list(state.bonuses)
    for departure in event.departures:
        bonuses[departure.seat] = departure.tally.bonuses
        seat, station = seats[departure.seat], board.departures[departure.pencil]
        network = networks[seat.index] = networks[seat.index].departing(board.bit[station])
        line = NextStationLine(departure.pencil, station, (), (station,), (), False, 0, 0, 0, 0)
        seats[seat.index] = _tallied(_surveyed(board, network, seat), seat.lines, line, departure.tally)
    specials = state.special_stations
    if event.special_station:
        specials += (_special_station(event.round, event.special_station),)
    return replace(
        state,
        seats=tuple(seats),
        networks=tuple(networks),
        bonuses=tuple(bonuses),
        special_stations=specials,
        round=event.round,
        turn=None,
        revealed=(),
        unseen=CARDS,
    )


def _turn_revealed(state: State, event: events.TurnRevealed) -> State:
    turn = _turn(event)
    powers = {each.pencil: each.power for each in state.pencil_powers}

    def decision(seat: NextStationSeat) -> Decision:
        line = seat.lines[-1]
        unused = None if line.power_used else powers.get(line.pencil)
        return Decision(state.board, state.networks[seat.index], turn, turn.special_power or unused)

    return replace(
        state,
        turn=turn,
        revealed=state.revealed + event.cards,
        unseen=tuple([card for card in state.unseen if card not in event.cards]),
        decisions=tuple([None if seat.resigned else decision(seat) for seat in state.seats]),
    )


def _shown_answer(state: State, seat: int, answer: Answer) -> NextStationAnswer:
    return _answer_view(state.board, seat, answer, state.networks[seat].held & _guides(state.board, answer))


def _drawn(state: State, drawings: tuple[Drawing, ...]) -> State:
    board, seats, networks = state.board, list(state.seats), list(state.networks)
    bonuses = list(state.bonuses)
    for drawing in drawings:
        if drawing.tally is None:
            continue
        bonuses[drawing.seat] = drawing.tally.bonuses
        answer, seat, before = drawing.answer, seats[drawing.seat], networks[drawing.seat]
        network = networks[seat.index] = with_answer(board, before, answer)
        line = seat.lines[-1]
        line = replace(
            line,
            tunnels=line.tunnels + _shown_answer(state, seat.index, answer).tunnels,
            ends=_station_ids(board, network.ends),
            doubled=(*line.doubled, answer.doubled) if answer.doubled else line.doubled,
            power_used=line.power_used or answer.power is not None,
        )
        # Only a station of the loop or of an earlier line can change an interchange or a penalty.
        if network.served & ~before.served & reduce(or_, network.earlier, board.loop_stations):
            seat = _surveyed(board, network, seat)
        seats[seat.index] = _tallied(seat, seat.lines[:-1], line, drawing.tally)
    return replace(state, seats=tuple(seats), networks=tuple(networks), bonuses=tuple(bonuses))


def _surveyed(board: Board, network: Network, seat: NextStationSeat) -> NextStationSeat:
    """The seat with the interchanges and the penalties of this network."""
    by_size, worth = interchanges(board, network), interchange_points(board)
    shared = sorted([(bit, size) for size, stations in by_size.items() if stations for bit in bits(stations)])
    return replace(
        seat,
        interchanges=tuple([_interchange(board.id[bit], size, worth[size]) for bit, size in shared]),
        penalties=_penalties(board, unserved_loop(board, network)),
    )


def _tallied(
    seat: NextStationSeat, finished: tuple[NextStationLine, ...], line: NextStationLine, tally: Tally
) -> NextStationSeat:
    """The seat with these lines, and with the tally's points."""
    score = tally.line
    line = replace(
        line,
        districts=score.districts,
        busiest=score.busiest,
        river_crossings=score.river_crossings,
        score=score.points,
    )
    earlier = seat.breakdown[: len(finished)]
    return replace(
        seat,
        lines=(*finished, line),
        stamps=tally.stamps,
        tourist_visits=tally.tourist_visits,
        objectives_met=tally.objectives_met,
        score=tally.total,
        breakdown=(*earlier, _pencil_line(line.pencil, score.points), *_bonus_lines(tally.bonuses)),
    )
