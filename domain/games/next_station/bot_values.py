"""The bot's guess at what a station or a tunnel adds to the final total, apart from its line's route."""

from domain.games.next_station.board import Board, Tunnel, bits
from domain.games.next_station.network import Network
from domain.games.next_station.pieces import ROUNDS
from domain.games.next_station.scoring import (
    LONDON_INTERCHANGES,
    LOOP_PENALTY,
    RIVER_POINTS,
    TOKYO_INTERCHANGES,
)
from domain.games.next_station.views import NextStationView

VISIT = 2.5
"""A tourist visit, at the part of the table that a good game reaches."""
RETURN_CHANCE = 0.2
"""How likely each later line is to reach a given station."""
OBJECTIVE_STEP = 1.5
BLOCKED_GUIDE = 0.05
"""The cost, to each later line, of a guide that a tunnel closes."""


def station_values(board: Board, network: Network, view: NextStationView) -> dict[int, float]:
    """For each station, the gain if the current line reaches it."""
    table = TOKYO_INTERCHANGES if board.is_tokyo else LONDON_INTERCHANGES
    later = RETURN_CHANCE * (ROUNDS - view.round)
    own = shared = 0
    for line in (*network.earlier, network.served):
        shared |= own & line
        own |= line
    values = {}
    for station in board.id:
        size = sum(bool(station & line) for line in (board.loop_stations, *network.earlier))
        now, then = (table.get(size + more, 0) - table.get(size + more - 1, 0) for more in (1, 2))
        values[station] = now + later * (then - now) + VISIT * bool(station & board.tourist_sites)
    for station in bits(board.loop_stations & ~own):
        values[station] += LOOP_PENALTY * (1 - later)
    for _, points, stations in board.stamps:
        for station in () if stations & shared else bits(stations):
            values[station] += points * (1 - later / 2 if station & own else later / 2)
    for objective in view.objectives:
        for station in bits(_helpful(board, objective.key, own, shared)):
            values[station] += OBJECTIVE_STEP
    return values


def tunnel_value(tunnel: Tunnel, network: Network, view: NextStationView) -> float:
    closed = (tunnel.crosses & ~network.crossed).bit_count()
    return RIVER_POINTS * tunnel.river - BLOCKED_GUIDE * closed * (ROUNDS - view.round)


def _helpful(board: Board, objective: str, own: int, shared: int) -> int:
    """The stations that bring an objective nearer. The other objectives ask for what scores well anyway."""
    return {
        "all-centre-stations": board.centre & ~own,
        "all-loop-stations": board.loop_stations & ~own,
        "all-tourist-sites": board.tourist_sites & ~own,
        "all-districts": sum(district for district in board.districts if not district & own),
        "eight-interchanges": own & ~shared if shared.bit_count() < 8 else 0,
    }.get(objective, 0)
