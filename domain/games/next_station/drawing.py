"""Which tunnels a seat may draw (N5 to N13, T4), and which answers it may give (N23 to N32)."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import force_setattr, replace

from domain.game import LegalMove
from domain.games.next_station.board import Board, Tunnel, bits
from domain.games.next_station.events import Answer
from domain.games.next_station.network import Network
from domain.games.next_station.notation import write
from domain.games.next_station.pieces import DOUBLE_DRAW, DOUBLE_STATION, EXTENSION, JOKER, SWITCH
from domain.games.next_station.scoring import worth_doubling
from domain.games.next_station.sentences import label
from domain.games.next_station.views import NextStationMove, NextStationTunnel, NextStationTurn
from domain.language import ENGLISH, in_language

NEEDLESS, NO_POINTS, LAPSES = "needless", "no-points", "lapses"
"""The ways to waste a pencil's power."""


class Reach(msgspec.Struct, frozen=True):
    """What one tunnel must meet: the stations that it may leave and reach, and the guides that have no room."""

    starts: int
    targets: int
    taken: int


def switch_works(board: Board, turn: int) -> bool:
    """N13, R13."""
    return board.is_tokyo or turn > 2


def open_tunnels(board: Board, network: Network, reach: Reach) -> list[Tunnel]:
    targets, closed = reach.targets & ~network.served, reach.taken | network.crossed
    return [
        tunnel
        for start in bits(reach.starts)
        for tunnel in board.leaving[start]
        if tunnel.end_bit & targets and not tunnel.guide_bit & closed
    ]


class Decision(msgspec.Struct, frozen=True, eq=False, gc=False):
    """What one seat must answer. It lasts the whole turn, so its moves are listed once."""

    board: Board
    network: Network
    turn: NextStationTurn
    power: str | None
    """The power on offer: an unused pencil power, or the special station's."""
    _moves: tuple[LegalMove, ...] = ()
    """Empty until someone asks. A fold passes through many turns whose moves nobody needs."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Decision) and self._question() == other._question()

    def __hash__(self) -> int:
        return hash(self._question())

    def _question(self) -> tuple[object, ...]:
        return self.board, self.network, self.turn, self.power

    def first_reach(self, power: str | None) -> Reach:
        board, network, turn = self.board, self.network, self.turn
        branch = turn.may_branch or (power == SWITCH and switch_works(board, turn.number))
        starts = network.served if branch else network.ends
        if turn.symbol is None or power == JOKER:
            return Reach(starts, board.everywhere, network.full if board.is_tokyo else network.held)
        return Reach(starts, board.showing[turn.symbol], network.held)

    def second_reach(self, first: Tunnel, after: Network) -> Reach:
        board = self.board
        if self.power == EXTENSION:
            ahead = (t.end_bit for t in board.leaving[first.end_bit] if t.heading and t.heading == first.heading)
            return Reach(first.end_bit, sum(ahead), after.held)
        # R17: on a joker the first station sets the symbol, unless it is wild. R18: no second branch.
        targets = board.showing.get(self.turn.symbol or first.symbol, board.everywhere)
        return Reach(after.ends, targets, after.full if board.is_tokyo and self.turn.symbol is None else after.held)

    def doublable(self, tunnels: tuple[Tunnel, ...]) -> int:
        """N32 doubles the station reached. N26 and R14 double any that the line then serves."""
        reached = tunnels[0].end_bit if tunnels else 0
        return reached if self.turn.special_power else self.network.served | reached

    @property
    def moves(self) -> tuple[LegalMove, ...]:
        """`pass` comes first, then the tunnels that need no power."""
        if not self._moves:
            force_setattr(self, "_moves", self._list_moves())
        return self._moves

    def _list_moves(self) -> tuple[LegalMove, ...]:
        held = self.network.held
        plain = open_tunnels(self.board, self.network, self.first_reach(None))
        powered = list(self._power_moves(plain)) if self.power else []
        last_chance = self.turn.ends_round and self._spends_power and not all(map(_is_wasteful, powered))
        waste = LAPSES if last_chance else None
        drawn = [_move((tunnel,), held & tunnel.guide_bit, waste) for tunnel in plain]
        return (_move((), 0, waste), *drawn, *powered)

    @property
    def _spends_power(self) -> bool:
        """N22, N28: a special station's power comes back with its symbol, so it cannot be wasted."""
        return self.turn.special_power is None

    def _power_moves(self, plain: list[Tunnel]) -> Iterator[LegalMove]:
        board, network, power, held = self.board, self.network, self.power, self.network.held
        if power in (JOKER, SWITCH):
            for tunnel in open_tunnels(board, network, self.first_reach(power)):
                waste = NEEDLESS if self._spends_power and tunnel in plain else None
                yield _move((tunnel,), held & tunnel.guide_bit, waste, power)
        elif power in (DOUBLE_DRAW, EXTENSION):
            for first in plain:
                after = network.drawing(first)
                for second in open_tunnels(board, after, self.second_reach(first, after)):
                    yield _move((first, second), held & (first.guide_bit | second.guide_bit), None, power)
        elif power == DOUBLE_STATION:
            for tunnels in ((), *((tunnel,) for tunnel in plain)):
                beside = held & tunnels[0].guide_bit if tunnels else 0
                doublable = self.doublable(tunnels)
                gainful = worth_doubling(board, doublable) if self._spends_power else doublable
                for station in board.ids(doublable):
                    yield _move(tunnels, beside, None if board.bit[station] & gainful else NO_POINTS, power, station)

    def spelled_out(self, typed: Answer) -> Answer:
        """The answer with each tunnel leading away from the line, and with the station that N32 implies."""
        served, tunnels = self.network.served, []
        for start, end in typed.tunnels:
            start_bit, end_bit = self.board.bit.get(start, 0), self.board.bit.get(end, 0)
            tunnels.append((end, start) if end_bit & served and not start_bit & served else (start, end))
            served |= start_bit | end_bit
        implied = tunnels[0][1] if tunnels and typed.power == DOUBLE_STATION == self.turn.special_power else None
        return replace(typed, tunnels=tuple(tunnels), doubled=typed.doubled or implied)


@lru_cache(maxsize=4096)
def tunnel_view(start: str, end: str, double_track: bool) -> NextStationTunnel:
    return NextStationTunnel(start, end, double_track)


@lru_cache(maxsize=16384)
def _move(
    tunnels: tuple[Tunnel, ...], beside: int, waste: str | None, power: str | None = None, doubled: str | None = None
) -> LegalMove:
    """The same object for the same move, in every match on a sheet. `beside` holds its double tracks' guides."""
    answer = Answer(tuple((tunnel.start, tunnel.end) for tunnel in tunnels), power, doubled)
    drawn = tuple(tunnel_view(tunnel.start, tunnel.end, bool(tunnel.guide_bit & beside)) for tunnel in tunnels)
    details = NextStationMove(drawn, power, doubled, waste)
    # Readers of every language share this cache and the state's, so the label is English whoever asks first.
    return LegalMove(write(answer), in_language(ENGLISH, label, details), details)


def _is_wasteful(move: LegalMove) -> bool:
    assert isinstance(move.details, NextStationMove)
    return move.details.wasted_power is not None
