"""Points and places (N17 to N20, T6 to T11, L4 to L9)."""

from collections.abc import Callable, Sequence

import msgspec

from domain.game import Standing
from domain.games.next_station import keys
from domain.games.next_station.board import Board
from domain.games.next_station.events import Bonuses, LineScore, Tally
from domain.games.next_station.network import Network
from domain.games.next_station.views import NextStationSeat
from domain.results import StoredLine, StoredStanding

RIVER_POINTS = 2
LOOP_PENALTY = 3
OBJECTIVE_POINTS = 10
TOKYO_INTERCHANGES = {2: 0, 3: 5, 4: 15, 5: 30}
LONDON_INTERCHANGES = {2: 2, 3: 5, 4: 9}
TOURIST_POINTS = (0, 1, 2, 4, 6, 8, 11, 14, 17, 21, 25)
SOLO_RANK_FLOORS = (91, 106, 121, 136, 151)
BEST_SOLO_RANK = 1 + len(SOLO_RANK_FLOORS)
SOLO_OPTION_HANDICAP = 10


class Survey(msgspec.Struct, frozen=True):
    """What the objectives look at."""

    board: Board
    own: int
    """The stations that the seat's own lines serve."""
    by_size: dict[int, int]
    stamps: int
    river_crossings: int

    def serves(self, stations: int) -> bool:
        return self.own & stations == stations


MEETS: dict[str, Callable[[Survey], bool]] = {
    "all-centre-stations": lambda sheet: sheet.serves(sheet.board.centre),
    "all-districts": lambda sheet: all(sheet.own & district for district in sheet.board.districts),
    "all-loop-stations": lambda sheet: sheet.serves(sheet.board.loop_stations),
    "all-tourist-sites": lambda sheet: sheet.serves(sheet.board.tourist_sites),
    "eight-interchanges": lambda sheet: sum(sheet.by_size.values()).bit_count() >= 8,
    "four-line-interchange": lambda sheet: bool(sheet.by_size[4] | sheet.by_size[5]),
    "four-stamps": lambda sheet: sheet.stamps >= 4,
    "six-river-crossings": lambda sheet: sheet.river_crossings >= 6,
}


def line_score(board: Board, network: Network) -> LineScore:
    """N17, T6, L4. A doubled station adds to its district's count alone (R15)."""
    served, doubled = network.served, network.doubled
    counts = [(served & each).bit_count() + (doubled & each).bit_count() for each in board.districts if served & each]
    crossings = (network.line_guides & board.river_guides).bit_count()
    return LineScore(len(counts) * max(counts) + RIVER_POINTS * crossings, len(counts), max(counts), crossings)


def interchanges(board: Board, network: Network) -> dict[int, int]:
    """N18: for each size, the stations that exactly so many lines serve."""
    one, two, three, four, five = board.loop_stations, 0, 0, 0, 0
    for line in (*network.earlier, network.served):
        five |= four & line
        four |= three & line
        three |= two & line
        two |= one & line
        one |= line
    return {2: two ^ three, 3: three ^ four, 4: four ^ five, 5: five}


def interchange_points(board: Board) -> dict[int, int]:
    """T7, L6: by size."""
    return TOKYO_INTERCHANGES if board.is_tokyo else LONDON_INTERCHANGES


def unserved_loop(board: Board, network: Network) -> int:
    """T9: the loop stations on no own line."""
    stations = board.loop_stations & ~network.served
    for line in network.earlier:
        stations &= ~line
    return stations


def worth_doubling(board: Board, served: int) -> int:
    """The stations whose doubling raises the route of a line that has doubled none: those of its busiest districts."""
    busiest = max([(served & each).bit_count() for each in board.districts])
    return sum([served & each for each in board.districts if (served & each).bit_count() == busiest])


def tally(board: Board, network: Network, earlier_points: int, objectives: Sequence[str]) -> Tally:
    """T11, L8: the total if the game ended now, given the points of the finished lines."""
    own = visits = 0
    for stations in (*network.earlier, network.served):
        own |= stations
        visits += (stations & board.tourist_sites).bit_count()
    by_size = interchanges(board, network)
    shared = sum(by_size.values())
    stamps = {district: points for district, points, stations in board.stamps if stations & shared}
    table = interchange_points(board)
    bonuses = {keys.INTERCHANGES: sum([points * by_size[size].bit_count() for size, points in table.items()])}
    if board.is_tokyo:
        bonuses[keys.STAMPS] = sum(stamps.values())
        bonuses[keys.LOOP_PENALTY] = -LOOP_PENALTY * unserved_loop(board, network).bit_count()
    else:
        bonuses[keys.TOURIST_SITES] = TOURIST_POINTS[min(visits, len(TOURIST_POINTS) - 1)]
    met: tuple[str, ...] = ()
    if objectives:
        survey = Survey(board, own, by_size, len(stamps), (network.held & board.river_guides).bit_count())
        met = tuple([objective for objective in objectives if MEETS[objective](survey)])
        bonuses[keys.OBJECTIVES] = OBJECTIVE_POINTS * len(met)
    line = line_score(board, network)
    total = earlier_points + line.points + sum(bonuses.values())
    return Tally(total, line, tuple(bonuses.items()), tuple(stamps), visits, met)


def standings(seats: Sequence[NextStationSeat], resigned: Sequence[int]) -> tuple[Standing, ...]:
    """N20, R27. Whoever resigns ranks below all who stay or leave later."""

    def strength(seat: NextStationSeat) -> tuple[int, int, int]:
        stay = resigned.index(seat.index) if seat.resigned else len(resigned)
        return stay, seat.score, max((line.score for line in seat.lines), default=0)

    return tuple(
        Standing(seat.index, 1 + sum(strength(other) > strength(seat) for other in seats), seat.score, seat.breakdown)
        for seat in sorted(seats, key=strength, reverse=True)
    )


def stored_standings(
    seats: Sequence[NextStationSeat], bonuses: Sequence[Bonuses], resigned: Sequence[int]
) -> tuple[StoredStanding, ...]:
    """The standings for an event, whose score lines have keys in place of words."""

    def stored(standing: Standing) -> StoredStanding:
        lines = [StoredLine(keys.line(line.pencil), line.score) for line in seats[standing.seat].lines]
        lines += [StoredLine(key, points) for key, points in bonuses[standing.seat]]
        return StoredStanding(seat=standing.seat, rank=standing.rank, score=standing.score, breakdown=tuple(lines))

    return tuple(map(stored, standings(seats, resigned)))


def solo_rank(total: int, options_in_use: int) -> int:
    """L9."""
    return 1 + sum(total - SOLO_OPTION_HANDICAP * options_in_use >= floor for floor in SOLO_RANK_FLOORS)
