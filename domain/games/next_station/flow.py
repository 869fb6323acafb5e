"""The course of a game: the deal, rounds, turns, answers and the end. Each step returns events."""

from collections.abc import Sequence

from domain.chance import Chance
from domain.game import Event
from domain.games.next_station import events, setup
from domain.games.next_station.drawing import switch_works
from domain.games.next_station.events import Answer, Departure, Drawing, SpecialStation, Tally
from domain.games.next_station.faults import faults
from domain.games.next_station.network import Network
from domain.games.next_station.notation import parse, write
from domain.games.next_station.pieces import (
    JOKER,
    METRO_CARDS,
    OBJECTIVES,
    PENCIL_POWERS,
    ROUNDS,
    SPECIAL_POWERS,
    SWITCH_CARD,
    SYMBOLS,
    face,
)
from domain.games.next_station.scoring import solo_rank, stored_standings, tally
from domain.games.next_station.setup import NextStationPowers
from domain.games.next_station.state import State, evolve, with_answer
from domain.games.next_station.views import NextStationLine
from domain.language import _
from domain.refusal import Code, Refusal, illegal, wrong_status


def deal_table(state: State, chance: Chance) -> list[Event]:
    """N15, N16, N19, N22."""
    sheet, options, seats = state.board.sheet, state.options, len(state.seats)
    order = chance.deal(setup.PENCIL_DECK, sheet.pencils, ROUNDS)
    stride = 0 if options.same_pencils else 2 if seats == 2 else 1
    pencils = tuple(order[seat * stride :] + order[: seat * stride] for seat in range(seats))
    objectives = chance.deal(setup.OBJECTIVE_DECK, OBJECTIVES[sheet.city], 2) if options.objectives else ()
    powers: list[tuple[str, str]] = []
    if options.powers is NextStationPowers.PENCILS:
        # Both sides are shuffled, so that a deal can fix any pencil's power and leave the others to chance.
        holders = chance.deal(setup.POWER_HOLDER_DECK, sheet.pencils, ROUNDS)
        powers = sorted(zip(holders, chance.deal(setup.PENCIL_POWER_DECK, PENCIL_POWERS, ROUNDS), strict=True))
    dealt = events.TableDealt(pencils, objectives, tuple(powers))
    return [dealt, *_start_round(evolve(state, dealt), chance)]


def legal_notation(state: State, seat: int, move: str) -> str:
    """The notation of the listed move that the text stands for, or a refusal."""
    decision = state.decisions[seat]
    if decision is None:
        raise Refusal(Code.NOT_YOUR_TURN, _("This seat has nothing to answer now."), "N14", key="nothing-to-answer")
    # Programs send a move just as it is listed.
    for listed in decision.moves:
        if listed.notation == move:
            return move
    answer = decision.spelled_out(parse(move))
    notation = write(answer)
    if any(listed.notation == notation for listed in decision.moves):
        return notation
    unexplained = illegal("N4", _("{move} is not a legal answer.").format(move=notation), key="illegal-answer")
    raise next(faults(decision, answer, state.options.powers), unexplained)


def seal(state: State, seat: int, move: str, chance: Chance) -> list[Event]:
    """N14."""
    sealed = events.AnswerSealed(seat, parse(legal_notation(state, seat, move)))
    if len(state.sealed) + len(state.resigned) + 1 < len(state.seats):
        return [sealed]
    return [sealed, *_resolve(evolve(state, sealed), chance)]


def resign(state: State, seat: int, chance: Chance) -> list[Event]:
    if state.result or seat in state.resigned:
        raise wrong_status(_("This seat is no longer playing."), key="seat-not-playing")
    abandoned = events.SheetAbandoned(seat)
    state = evolve(state, abandoned)
    staying = len(state.seats) - len(state.resigned)
    if staying <= 1:
        return [abandoned, events.GameScored(stored_standings(state.seats, state.bonuses, state.resigned))]
    return [abandoned, *_resolve(state, chance)] if len(state.sealed) == staying else [abandoned]


def drawing(state: State, seat: int, answer: Answer) -> Drawing:
    if not answer.tunnels and not answer.power:
        return Drawing(seat, answer)
    network = with_answer(state.board, state.networks[seat], answer)
    return Drawing(seat, answer, _tally(state, network, state.seats[seat].lines[:-1]))


def _tally(state: State, network: Network, finished: Sequence[NextStationLine]) -> Tally:
    objectives = [objective.key for objective in state.objectives]
    return tally(state.board, network, sum([line.score for line in finished]), objectives)


def _resolve(state: State, chance: Chance) -> list[Event]:
    resolved = events.TurnResolved(tuple([drawing(state, each.seat, parse(each.notation)) for each in state.sealed]))
    if state.turn and not state.turn.ends_round:
        return [resolved, _reveal(state, chance)]
    state = evolve(state, resolved)
    if state.round < ROUNDS:
        return [resolved, *_start_round(state, chance)]
    return [
        resolved,
        events.GameScored(stored_standings(state.seats, state.bonuses, state.resigned), _solo_rank(state)),
    ]


def _solo_rank(state: State) -> int | None:
    """L9, R29."""
    if state.board.is_tokyo or len(state.seats) > 1:
        return None
    options = state.options
    return solo_rank(state.seats[0].score, options.objectives + (options.powers is not NextStationPowers.NONE))


def _start_round(state: State, chance: Chance) -> list[Event]:
    """N2, N27, R4."""
    board, departures, special = state.board, [], None
    for seat, network in zip(state.seats, state.networks, strict=True):
        if not seat.resigned:
            pencil = seat.pencils[state.round]
            begun = network.departing(board.bit[board.departures[pencil]])
            departures.append(Departure(seat.index, pencil, _tally(state, begun, seat.lines)))
    if state.options.powers is NextStationPowers.SPECIAL_STATIONS:
        seen = state.special_stations
        special = SpecialStation(
            chance.draw(setup.SPECIAL_SYMBOL_DECK, set(SYMBOLS) - {each.symbol for each in seen}),
            chance.draw(setup.SPECIAL_POWER_DECK, set(SPECIAL_POWERS) - {each.power for each in seen}),
        )
    started = events.RoundStarted(state.round + 1, tuple(departures), special)
    return [started, _reveal(evolve(state, started), chance)]


def _reveal(state: State, chance: Chance) -> events.TurnRevealed:
    """N4, N13, N28."""
    deck, unseen = setup.round_deck(state.round), set(state.unseen)
    cards = [chance.draw(deck, unseen)]
    if cards[0] == SWITCH_CARD:
        cards.append(chance.draw(deck, unseen - {SWITCH_CARD}))
    number, shown = state.turn.number + 1 if state.turn else 1, face(cards[-1])
    special = state.special_stations[-1] if state.special_stations else None
    return events.TurnRevealed(
        round=state.round,
        turn=number,
        cards=tuple(cards),
        symbol=None if shown == JOKER else shown,
        may_branch=cards[0] == SWITCH_CARD and switch_works(state.board, number),
        special_power=special.power if special and special.symbol == shown else None,
        ends_round=METRO_CARDS.isdisjoint(unseen.difference(cards)),
    )
